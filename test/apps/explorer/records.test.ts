import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { lostLantern, wickmere } from "../../../scripts/example/index.js";
import { GROUP, buildGroup, buildPlugin } from "../../../scripts/builder/index.js";
import { describeBrowser } from "../../support/browser.js";
import { runCli } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { pollUntil, openExample, openExplorer } from "./page.js";

const getRows = (page) => page.getByRole("listbox", { name: "Records" }).getByRole("option");

/** Writes record headers directly, because the builder would take seconds for this many records. */
function buildPluginWithStatics(recordCount) {
  const headers = Buffer.alloc(24 * recordCount);
  for (let index = 0; index < recordCount; index++) {
    headers.write("STAT", 24 * index);
    headers.writeUInt32LE(0x1000 + index, 24 * index + 12);
  }
  return buildPlugin("Many.esm", [buildGroup(GROUP.top, "STAT", [headers])]);
}

describeBrowser("records in the explorer", (newPage) => {
  it.each(["lanternthanks", "little FROG"])("finds a line by %s", async (text) => {
    const { page } = await openExample(newPage, "Records");
    await page.getByRole("searchbox").pressSequentially(text);
    await pollUntil(() => getRows(page).allTextContents()).toEqual([expect.stringContaining("LanternThanks")]);
  });

  it("follows a link, and goes back with the browser's button", async () => {
    const { page, getHeading } = await openExample(newPage, "Records");
    await page.getByRole("searchbox").fill("Tobin the");
    await getRows(page).filter({ hasText: "Tobin the Ferryman" }).click();
    await page.getByRole("region", { name: "Fields" }).getByRole("link", { name: "MaleGravelly" }).click();
    await pollUntil(getHeading).toBe("MaleGravelly");
    await page.getByRole("region", { name: "Referenced by" }).getByRole("link", { name: "Tobin" }).waitFor();
    await page.goBack();
    await pollUntil(getHeading).toBe("Tobin");
    expect(await page.getByRole("searchbox").inputValue()).toBe("Tobin the");
  });

  it("shows each version in an override chain", async () => {
    const { page } = await openExample(newPage, "Records");
    await page.getByRole("combobox", { name: "Type" }).selectOption("NPC_");
    await getRows(page).filter({ hasText: "Pip" }).last().click();
    const chain = page.getByRole("navigation", { name: "Override chain" }).getByRole("link");
    const getFieldsText = () => page.getByRole("region", { name: "Fields" }).textContent();
    await pollUntil(getFieldsText).toContain("LanternSuspects");
    expect(await chain.allTextContents()).toEqual(["Wickmere.esm", "LostLantern.espwinner"]);
    await chain.first().click();
    await pollUntil(getFieldsText).not.toContain("LanternSuspects");
  });

  it("reports a missing master in the override chain and on the page of a record that it defines", async () => {
    const { page, openPath, openView } = await openExplorer(newPage);
    await openPath(createTemporaryDirectory(lostLantern.files));
    await openView("Records");
    await getRows(page).filter({ hasText: "NPC_" }).click();
    expect(await page.getByRole("navigation", { name: "Override chain" }).textContent()).toMatch(
      /Wickmere\.esm missingLostLantern\.espwinner/,
    );
    await page.getByRole("link", { name: wickmere.getFormKey("ChildChirpy") }).click();
    await page.getByText("This record is defined in the missing master Wickmere.esm").waitFor();
    await page.getByRole("region", { name: "Referenced by" }).getByRole("link", { name: "Pip" }).waitFor();
  });

  it("scrolls through a list that exceeds the browser's maximum element height", async () => {
    const recordCount = 1_200_000;
    const { page, openPath, openView, getHeading } = await openExplorer(newPage);
    await openPath(createTemporaryDirectory(buildPluginWithStatics(recordCount).files));
    await openView("Records");
    const list = page.getByRole("listbox", { name: "Records" });
    const getTopRowPosition = () =>
      list.evaluate((element) => {
        const { x, y } = element.getBoundingClientRect();
        return Number(document.elementFromPoint(x + 50, y + 16).closest("[role=option]")?.ariaPosInSet);
      });

    await list.evaluate((element) => (element.scrollTop = (element.scrollHeight - element.clientHeight) / 2));
    await pollUntil(getTopRowPosition).toBeCloseTo(recordCount / 2, -2);
    const middlePosition = await getTopRowPosition();
    await list.hover();
    await page.mouse.wheel(0, 320);
    await pollUntil(getTopRowPosition).toBe(middlePosition + 10);

    await list.press("End");
    await pollUntil(getHeading).toBe(`${(0x1000 + recordCount - 1).toString(16).toUpperCase()}:Many.esm`);
    const [lastRowBox, listBox] = await Promise.all([getRows(page).last().boundingBox(), list.boundingBox()]);
    expect(lastRowBox.y + lastRowBox.height).toBeCloseTo(listBox.y + listBox.height, -1);
    expect(await getRows(page).count()).toBeLessThan(60);
  });
});

describeBrowser("reports in the explorer", (newPage, browserName) => {
  it("links from a lint finding to its record and to its explanation", async () => {
    const { page, getHeading, whyPane } = await openExample(newPage, "Lint");
    const rule = page.getByRole("group").filter({ hasText: "conditions-impossible" });
    await rule.getByRole("link", { name: "LanternThanks" }).click();
    await pollUntil(getHeading).toBe("LanternThanks");
    await page.goBack();
    await rule.getByRole("link", { name: "Why?" }).click();
    await whyPane.getByText("This line cannot play").waitFor();
  });

  it.runIf(browserName === "Chromium")(
    "shows voice coverage, and downloads the same script as tes5 export",
    async () => {
      const { page, downloadFile } = await openExample(newPage, "Voices");
      const coverage = page.getByRole("progressbar", { name: "MaleGravelly" });
      expect(await coverage.evaluate(({ max, value }) => max - value)).toBe(1);
      expect(readFileSync(await downloadFile("Recording script"), "utf8")).toBe(
        runCli("export", "dist/example/Data").stdout,
      );
    },
  );
});
