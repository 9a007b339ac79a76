import { join } from "node:path";
import { expect, it } from "vitest";
import { buildBranch, buildLine, buildPlugin, buildQuest, buildTopic } from "../../../scripts/builder/index.js";
import { describeBrowser } from "../../support/browser.js";
import { runCli } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { pollUntil, openExample, openExplorer } from "./page.js";

const DENIAL_TEXT = "What's a lantern?";

describeBrowser("conversations in the explorer", (newPage, browserName) => {
  it("changes a verdict from maybe to yes when a fact is set, and back when it is removed", async () => {
    const { getLine, getButton, getVerdict, whyPane } = await openExample(newPage, "Conversations");
    await pollUntil(() => getVerdict(DENIAL_TEXT)).toBe("maybe");
    await getLine(DENIAL_TEXT).click();
    await getButton("Set GetStage(LostLantern)").click();
    await pollUntil(() => getVerdict(DENIAL_TEXT)).toBe("yes");
    expect(await getVerdict("Bless you")).toBe("no");
    await whyPane.getByText("This line can play").waitFor();
    await getButton("Remove GetStage(LostLantern)=10").click();
    await pollUntil(() => getVerdict(DENIAL_TEXT)).toBe("maybe");
  });

  it("evaluates every line for the selected speaker and stage", async () => {
    const { page, getVerdict } = await openExample(newPage, "Conversations");
    await page.getByLabel("Speaker").fill("Odile Tallow");
    await page.keyboard.press("Enter");
    await page.getByRole("combobox", { name: "Stage" }).selectOption("0");
    const getVerdicts = () =>
      Promise.all(["A bowl of eel soup", "I'll see that my sister", "Bless you"].map(getVerdict));
    await pollUntil(getVerdicts).toEqual(["no", "yes", "yes"]);
  });

  it("suggests the correct name for a misspelt speaker or fact", async () => {
    const { page, whyPane } = await openExample(newPage, "Conversations");
    await page.getByLabel("New fact").fill("GetStage(LostLantren)=10");
    await page.keyboard.press("Enter");
    expect(await whyPane.getByRole("alert").textContent()).toContain("LostLantern");
    await page.getByLabel("Speaker").fill("Odille");
    await page.keyboard.press("Enter");
    expect(await page.getByRole("region", { name: "Quest", exact: true }).getByRole("alert").textContent()).toContain(
      "Odile",
    );
  });

  it("shows the failed gate of the example's broken line", async () => {
    const { getLine, whyPane } = await openExample(newPage, "Conversations");
    await getLine("only a little frog").click();
    expect(await whyPane.getByRole("region", { name: "Failed" }).textContent()).toMatch(
      /Line conditions.*GetIsID\(Odile\).*set the OR flag/s,
    );
  });

  it.runIf(browserName === "Chromium")("saves and loads state files in the CLI's format", async () => {
    const { page, downloadFile, chooseFiles, getVerdict } = await openExample(newPage, "Conversations");
    await page.getByRole("combobox", { name: "Stage" }).selectOption("10");
    await pollUntil(() => getVerdict(DENIAL_TEXT)).toBe("yes");
    const savedPath = await downloadFile("Save as a state file");
    expect(runCli("why", "dist/example/Data", "LanternDenial", "--state", savedPath, "--json").json().verdict).toBe(
      "yes",
    );

    const directory = createTemporaryDirectory({
      "late.json": '\uFEFF{ "quests": { "LostLantern": { "stage": 20 } } }',
      "bad.json": "{",
    });
    await chooseFiles("Load a state file", join(directory, "late.json"));
    await pollUntil(() => getVerdict(DENIAL_TEXT)).toBe("no");
    await chooseFiles("Load a state file", join(directory, "bad.json"));
    expect(await page.getByRole("alert").textContent()).toMatch(/^bad\.json: It is not valid JSON/);
    expect(await page.getByRole("combobox", { name: "Stage" }).inputValue()).toBe("=20");
  });

  it("shows a scene as a table of phases and actors", async () => {
    const { page } = await openExample(newPage, "Conversations");
    await page.getByRole("link", { name: /^Scenes/ }).click();
    await pollUntil(() => page.locator("th, td").allTextContents()).toEqual([
      ...["Phase", "ElderSister", "YoungerSister"],
      ...["1 ", expect.stringContaining("the last to polish it"), ""],
      ...["2 ", "", expect.stringContaining("I'm thorough")],
    ]);
  });

  it("pans by dragging without selecting, zooms, and follows links by keyboard", async () => {
    const { page, getLine } = await openExample(newPage, "Conversations");
    const storyLine = getLine("That's for our lantern");
    const initialBox = await storyLine.boundingBox();
    await storyLine.hover();
    await page.mouse.down();
    await page.mouse.move(initialBox.x + initialBox.width / 2 + 60, initialBox.y + initialBox.height / 2 + 40, {
      steps: 3,
    });
    await page.mouse.up();
    await pollUntil(async () => Math.round((await storyLine.boundingBox()).x - initialBox.x)).toBe(60);
    expect(await storyLine.getAttribute("aria-selected")).toBe("false");

    await page.keyboard.press("+");
    await pollUntil(async () => (await storyLine.boundingBox()).width / initialBox.width).toBeCloseTo(1.25);
    for (const [key, text] of [
      ["Home", "That's for our lantern"],
      ["ArrowRight", "Bless you"],
      ["ArrowLeft", "That's for our lantern"],
    ]) {
      await page.keyboard.press(key);
      await pollUntil(() => getLine(text).getAttribute("aria-selected")).toBe("true");
    }
  });

  it("renders only the visible lines of a chain of 3,000 topics and a topic of 3,000 lines", async () => {
    const indexes = Array.from({ length: 3000 }, (_, index) => index);
    const largePlugin = buildPlugin("Huge.esp", [
      buildQuest("Saga", { startGameEnabled: true }),
      buildBranch("Telling", { quest: "Saga", start: "Part0" }),
      ...indexes.map((index) =>
        buildTopic(`Part${index}`, { quest: "Saga", branch: "Telling" }, [
          buildLine(`Verse${index}`, { text: `Verse ${index}.`, links: [`Part${(index + 1) % 3000}`] }),
        ]),
      ),
      buildTopic(
        "Hellos",
        { quest: "Saga", subtype: "HELO" },
        indexes.map((index) => buildLine(`Hello${index}`, { text: `Hello ${index}.`, random: true })),
      ),
    ]);
    const explorer = await openExplorer(newPage);
    const { page } = explorer;
    await explorer.openPath(createTemporaryDirectory(largePlugin.files));
    await explorer.openView("Conversations");
    for (const [section, word] of [
      ["Branches", "Verse"],
      ["Barks", "Hello"],
    ]) {
      await page.getByRole("link", { name: section }).click();
      await explorer.getLine(`${word} 0.`).click();
      await page.keyboard.press("End");
      await pollUntil(() => explorer.getVerdict(`${word} 2999.`)).toBe("yes");
      expect(await explorer.getLine(word).count()).toBeLessThan(50);
    }
  });
});
