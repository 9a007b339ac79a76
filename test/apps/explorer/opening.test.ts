import { copyFileSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { lostLantern, wickmere } from "../../../scripts/example/index.js";
import {
  buildBranch,
  buildLine,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildRecord,
  encodeSubrecord,
  buildTopic,
} from "../../../scripts/builder/index.js";
import { describeBrowser, serveDirectory } from "../../support/browser.js";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { pollUntil, openExample, openExplorer } from "./page.js";

const buildModWithText = (text, questEditorId = "Errand") =>
  buildPlugin("Mod.esp", [
    buildNpc("Bram", { name: text }),
    buildQuest(questEditorId, { name: text, startGameEnabled: true, stages: [10] }),
    buildBranch("Asking", { quest: questEditorId, start: "Ask" }),
    buildTopic("Ask", { quest: questEditorId, branch: "Asking", prompt: text }, [
      buildLine("Answer", { text, conditions: [`GetStage(${questEditorId}) >= 10`] }),
    ]),
  ]);

/** Also advances the modification time, by which browsers detect changes, since two fast writes can share one. */
function overwriteFile(path, data) {
  writeFileSync(path, data);
  const modifiedAt = new Date(Date.now() + 5000 + data.length * 1000);
  utimesSync(path, modifiedAt, modifiedAt);
}

describeBrowser("opening files in the explorer", (newPage, browserName) => {
  // WebDriver has no command that drops a file.
  const itWithDrop = it.runIf(browserName === "Chromium");

  it("shows the example's load order, records and scan time", async () => {
    const { page } = await openExample(newPage, "Overview");
    const order = page.getByRole("region", { name: "Load order" }).getByRole("link");
    await pollUntil(() => order.allTextContents()).toEqual([
      expect.stringMatching(/^00Wickmere\.esm/),
      expect.stringMatching(/^01LostLantern\.esp/),
    ]);
    expect(await page.getByRole("link", { name: /^NPC_/ }).textContent()).toBe("NPC_Actor5");
    expect(await page.getByRole("main").textContent()).toMatch(/Scan time[\d.]+ m?s/);
  });

  it("reports a missing master, and loads it when it is added", async () => {
    const directory = createTemporaryDirectory({ ...wickmere.files, ...lostLantern.files });
    const { page, chooseFiles } = await openExplorer(newPage);
    await chooseFiles("Choose plugins", join(directory, "LostLantern.esp"));
    await page.getByText("1 master is missing: Wickmere.esm.").waitFor();
    await chooseFiles("Add masters", join(directory, "Wickmere.esm"));
    await page.getByRole("link", { name: /00 Wickmere\.esm/ }).waitFor();
    expect(await page.getByText("is missing").count()).toBe(0);
  });

  itWithDrop("adds a file dropped on the right half to the open directory, and keeps its audio", async () => {
    const { page, chooseFiles, dropPath, openView } = await openExplorer(newPage);
    await chooseFiles("Choose a directory", createTemporaryDirectory(lostLantern.files));
    await page.getByText("1 master is missing").waitFor();
    await dropPath(join(createTemporaryDirectory(wickmere.files), "Wickmere.esm"), 1200);
    await page.getByRole("link", { name: /00 Wickmere\.esm/ }).waitFor();
    await openView("Voices");
    const missing = page.getByRole("region", { name: "Missing" }).getByRole("link");
    await pollUntil(() => missing.allTextContents()).toEqual([expect.stringContaining("forty cabbages")]);
  });

  itWithDrop("reads a dropped directory when served over HTTP", async () => {
    const siteDirectory = createTemporaryDirectory();
    copyFileSync("dist/explorer.html", join(siteDirectory, "index.html"));
    const explorer = await openExplorer(newPage, await serveDirectory(siteDirectory));
    const localized = buildPlugin(
      "Mod.esp",
      [buildQuest("Talk"), buildTopic("Hi", { quest: "Talk" }, [buildLine("Hello", { text: "From the strings" })])],
      { localized: true },
    );
    await explorer.dropPath(createTemporaryDirectory(localized.files));
    await explorer.openView("Conversations");
    await explorer.getLine("From the strings").waitFor();
  });

  itWithDrop.each([
    ["Notes.esp", "Dear diary, today I wrote no plugin at all.", /Notes\.esp could not be opened.*TES4/s],
    ["Photo.jpg", "JFIF", /Photo\.jpg could not be opened.*No \.esm, \.esp or \.esl file/s],
  ])("rejects %s with the cause, and keeps the current session", async (name, contents, message) => {
    const { page, dropPath, getHeading } = await openExample(newPage, "Overview");
    await dropPath(join(createTemporaryDirectory({ [name]: contents }), name));
    expect(await page.getByRole("alert").textContent()).toMatch(message);
    expect(await getHeading()).toBe("Example");
  });

  it("decodes text in the selected language", async () => {
    const { page, openPath, openView } = await openExplorer(newPage);
    const name = encodeSubrecord("FULL", Uint8Array.of(0xcb, 0xe8, 0xe4, 0xe8, 0xff, 0));
    await openPath(createTemporaryDirectory(buildPlugin("Mod.esp", [buildRecord("NPC_", "Lydia", [name])]).files));
    await page.getByRole("combobox", { name: "Language" }).selectOption("russian");
    await openView("Records");
    await page.getByRole("option", { name: "Лидия" }).waitFor();
  });

  it("lists the problems of a truncated plugin", async () => {
    const { page, openPath } = await openExplorer(newPage);
    await openPath(createTemporaryDirectory({ "Wickmere.esm": wickmere.data.subarray(0, -40) }));
    expect(await page.getByRole("region", { name: "Problems" }).textContent()).toMatch(/Wickmere\.esm at byte \d+/);
  });

  it("shows markup from a plugin as text in every view", async () => {
    const markup = `<img src="https://example.invalid/a.png" onerror="document.title='run'">`;
    const { page, openPath, openView, getLine, whyPane } = await openExplorer(newPage);
    const expectMarkupAsText = async (container) => {
      await container.getByText(markup).first().waitFor();
      expect(await page.locator("img").count()).toBe(0);
    };
    await openPath(createTemporaryDirectory(buildModWithText(markup).files));
    await openView("Conversations");
    await getLine(markup).click();
    await expectMarkupAsText(whyPane);
    await whyPane.getByRole("link", { name: "Record" }).click();
    await expectMarkupAsText(page.getByRole("region", { name: "Fields" }));
    // The voice audit needs a directory, which only Chromium's driver can select.
    if (browserName === "Chromium") {
      await openView("Voices");
      await expectMarkupAsText(page.getByRole("region", { name: "Missing" }));
    }
    expect(await page.title()).toBe("tes5 explorer");
  });

  it("blocks network requests with its Content Security Policy", async () => {
    const url = await serveDirectory(createTemporaryDirectory({ "index.html": "" }));
    const { page, unexpectedEvents } = await openExplorer(newPage);
    await expect(page.evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => {}), url)).rejects.toThrow();
    // Firefox does not report the violation to WebDriver. The request would otherwise succeed.
    if (browserName === "Chromium") expect(unexpectedEvents.splice(0).join()).toMatch(/Content Security Policy/);
  });

  it("includes the licences of the bundled libraries", async () => {
    const { page, getButton } = await openExplorer(newPage);
    await getButton("Licences").click();
    const text = await page.getByRole("dialog").textContent();
    expect(text).toContain(readFileSync("LICENSE", "utf8").trim());
    for (const name of ["preact", "comlink", "@dagrejs/dagre", "@assemblyscript/loader"])
      expect(text).toMatch(new RegExp(`^${name} \\d`, "m"));
  });

  async function openModAndSetFact(openFile) {
    const path = join(createTemporaryDirectory(buildModWithText("First draft").files), "Mod.esp");
    const explorer = await openExplorer(newPage);
    await openFile(explorer, path);
    await explorer.openView("Conversations");
    await explorer.getLine("First draft").click();
    await explorer.getButton("Set GetStage(Errand)").click();
    await pollUntil(() => explorer.getVerdict("First draft")).toBe("yes");
    return { ...explorer, path };
  }

  async function expectViewAndStateKept({ getLine, getVerdict, whyPane }) {
    await pollUntil(() => getVerdict("Second draft")).toBe("yes");
    expect(await getLine("Second draft").getAttribute("aria-selected")).toBe("true");
    await whyPane.getByText("Second draft").first().waitFor();
  }

  itWithDrop("reopens a dropped file that changes on disk, even after reading a partial write", async () => {
    const explorer = await openModAndSetFact(({ dropPath }, path) => dropPath(path));
    overwriteFile(explorer.path, buildModWithText("Second draft").data.subarray(0, 10));
    await explorer.page.getByText("Mod.esp could not be opened").waitFor();
    overwriteFile(explorer.path, buildModWithText("Second draft").data);
    await explorer.page.getByText("Mod.esp changed on disk").waitFor();
    await expectViewAndStateKept(explorer);
  });

  itWithDrop("marks a fact about a removed record as invalid, and evaluates without it", async () => {
    const { path, whyPane, getVerdict } = await openModAndSetFact(({ dropPath }, path) => dropPath(path));
    overwriteFile(path, buildModWithText("Second draft", "Renamed").data);
    await whyPane.getByText("invalid", { exact: true }).waitFor();
    await pollUntil(() => getVerdict("Second draft")).toBe("maybe");
  });

  it("prompts for a file from the file dialog again when it changes on disk", async () => {
    const explorer = await openModAndSetFact(({ chooseFiles }, path) => chooseFiles("Choose plugins", path));
    overwriteFile(explorer.path, buildModWithText("Second draft").data);
    await explorer.page.getByText("Mod.esp changed on disk").waitFor();
    await explorer.chooseFiles("Choose it again", explorer.path);
    await expectViewAndStateKept(explorer);
  });

  describeCorpus("a real mod without its masters", () => {
    it("lists the missing masters, and shows the mod's lines with verdicts", async () => {
      const { page, openPath, openView, getVerdict } = await openExplorer(newPage);
      await openPath(getCorpusPath("markekraus__SentientChairsSkyrimSEMod"));
      await page.getByText(/masters are missing: Skyrim\.esm, Update\.esm/).waitFor();
      await openView("Conversations");
      await page.getByLabel("Find a quest or line").fill("what can I do for you, sweet");
      await page
        .getByRole("region", { name: "Quests" })
        .getByRole("option", { name: /sweet meat/ })
        .first()
        .click();
      await pollUntil(() => getVerdict("What can I do for you, sweet meat?")).toBe("yes");
    });
  });
});
