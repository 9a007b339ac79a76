import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { getProblemCodes, buildEmptyPlugin, getPluginNames, createLoadPlan, createPlanWithList } from "./support.js";

const LEGENDARY_FORMAT = { formVersion: 43 };
const formatActiveList = (names: string) => names.replace(/\S+/g, "*$&").replaceAll(" ", "\n");

describe("a list of plugins", () => {
  const plugins = [
    buildEmptyPlugin("Skyrim.esm"),
    buildEmptyPlugin("A.esp"),
    buildEmptyPlugin("Café #2.esp"),
    buildEmptyPlugin("Off.esp"),
  ];
  const clean = "*Café #2.esp\nOff.esp\n*A.esp\n";
  const utf16 = Buffer.from(`\uFEFF${clean}`, "utf16le");

  it.each(
    Object.entries({
      clean,
      "UTF-8 with a BOM": `\uFEFF${clean}`,
      "Windows-1252": Buffer.from(clean, "latin1"),
      "UTF-16": utf16,
      "big-endian UTF-16": Buffer.from(utf16).swap16(),
      CRLF: clean.replaceAll("\n", "\r\n"),
      CR: clean.replaceAll("\n", "\r"),
      "comments and blank lines": `# *Off.esp\n\n${clean}\n \n`,
      "stray spaces": " * Café #2.esp \t\n Off.esp\n*A.esp ",
      "another letter case": clean.toUpperCase(),
      "a .ghost suffix": clean.replace("A.esp", "A.esp.ghost"),
    }),
  )("gives the same order when saved as %s", async (_, list) => {
    const plan = await createPlanWithList(plugins, list);
    expect([getPluginNames(plan), plan.problems, plan.isRealOrder]).toEqual(["Skyrim.esm Café #2.esp A.esp", [], true]);
  });

  it("reports the cause when the list is not text", async () => {
    await expect(createPlanWithList(plugins, utf16.subarray(2))).rejects.toThrow(/Plugins.txt: .*byte order mark/);
  });

  it.each([
    ["A.esp\nOff.esp", undefined, 'only entries with a "*" prefix'],
    ["# Nothing\n", undefined, "only comments"],
    ["+Some Mod\n", undefined, 'found "+Some Mod"'],
    ["*A.esp", "LE", 'accepts neither a "*" prefix'],
  ] as const)("reports why %j activates no plugin", async (list, edition, cause) => {
    const plan = await createPlanWithList(plugins, list, { edition });
    expect(getPluginNames(plan)).toBe("Skyrim.esm");
    expect(plan.problems).toMatchObject([{ code: "list-activates-nothing", message: expect.stringContaining(cause) }]);
    await expect(createPlanWithList(plugins.slice(1), list, { edition })).rejects.toThrow(cause);
  });

  it("reports invalid, duplicate, missing and ghosted entries, and assigns them no extra slot", async () => {
    const ghost = { ...buildEmptyPlugin("Hid.esp"), name: "Hid.esp.ghost" };
    const plan = await createPlanWithList(
      [...plugins, ghost],
      formatActiveList("A.esp Gone.esp Hid.esp Off.esp a.esp Readme"),
    );
    expect(getPluginNames(plan)).toBe("Skyrim.esm Off.esp A.esp");
    expect(getProblemCodes(plan)).toEqual([
      "list-entry-invalid",
      "list-entry-repeated",
      "list-entry-missing",
      "list-entry-ghosted",
    ]);
  });
});

describe("the game's rules", () => {
  const getPluginKinds = (options = {}) => [
    ...["Skyrim.esm", "Update.esm", "Dawnguard.esm"].map((name) =>
      buildEmptyPlugin(name, [], { master: true, ...options }),
    ),
    buildEmptyPlugin("Plain.esp", [], options),
    buildEmptyPlugin("Light.esp", [], { light: true, ...options }),
    buildEmptyPlugin("Flagged.esp", [], { master: true, ...options }),
    buildEmptyPlugin("Bare.esm", [], options),
    buildEmptyPlugin("Bare.esl", [], options),
  ];
  const listed = "Plain.esp Light.esp Bare.esl Flagged.esp Bare.esm Update.esm";
  const getLightFlags = ({ plugins }) => plugins.filter(({ isLight }) => isLight).map(({ name }) => name);

  it("loads implied masters, then master-like plugins, then the rest, on Special Edition", async () => {
    const plan = await createPlanWithList(getPluginKinds(), formatActiveList(listed));
    expect(getPluginNames(plan)).toBe(
      "Skyrim.esm Update.esm Dawnguard.esm Bare.esl Flagged.esp Bare.esm Plain.esp Light.esp",
    );
    expect(getLightFlags(plan)).toEqual(["Bare.esl", "Light.esp"]);
  });

  it("uses only the master flag on Legendary Edition, where DLC must be listed", async () => {
    const plan = await createPlanWithList(getPluginKinds(LEGENDARY_FORMAT), listed.replaceAll(" ", "\n"));
    expect(getPluginNames(plan)).toBe("Skyrim.esm Update.esm Flagged.esp Plain.esp Light.esp Bare.esm");
    expect([plan.edition, getLightFlags(plan)]).toEqual(["LE", []]);
  });

  it("has light plugins in VR only with the add-on", async () => {
    const files = [buildEmptyPlugin("SkyrimVR.esm"), buildEmptyPlugin("A.esl")];
    const addOn = { name: "SKSE/Plugins/SkyrimVRESL.dll", data: new Uint8Array() };
    expect(getLightFlags(await createLoadPlan(files))).toEqual([]);
    expect(getLightFlags(await createLoadPlan([...files, addOn]))).toEqual(["A.esl"]);
  });

  it("hoists the masters of a master-like plugin, and theirs, in the list's order", async () => {
    const plugins = [
      buildEmptyPlugin("A.esp"),
      buildEmptyPlugin("B.esp", ["A.esp"]),
      buildEmptyPlugin("C.esp"),
      buildEmptyPlugin("D.esp"),
      buildEmptyPlugin("E.esm"),
    ];
    const plan = await createPlanWithList(
      [...plugins, buildEmptyPlugin("M.esm", ["b.ESP", "C.esp"])],
      formatActiveList("D.esp C.esp B.esp A.esp E.esm M.esm"),
    );
    expect([getPluginNames(plan), plan.problems]).toEqual(["E.esm C.esp A.esp B.esp M.esm D.esp", []]);
  });

  it("warns about a non-master plugin before its master, and does not move it", async () => {
    const plan = await createPlanWithList(
      [buildEmptyPlugin("A.esp"), buildEmptyPlugin("B.esp", ["A.esp"])],
      formatActiveList("B.esp A.esp"),
    );
    expect([getPluginNames(plan), getProblemCodes(plan)]).toEqual(["B.esp A.esp", ["master-order"]]);
  });
});

describe("bad input", () => {
  it("reports why each master is not loaded, and keeps its position", async () => {
    const plan = await createPlanWithList(
      [
        buildEmptyPlugin("First.esp"),
        buildEmptyPlugin("Mod.esp", ["Skyrim.esm", "Gone.esl", "Off.esp", "Broken.esp", "Hid.esp"]),
        buildEmptyPlugin("Off.esp"),
        { ...buildEmptyPlugin("Broken.esp"), data: new Uint8Array(99) },
        { ...buildEmptyPlugin("Hid.esp"), name: "Hid.esp.ghost" },
      ],
      formatActiveList("Broken.esp First.esp Mod.esp"),
    );
    expect(getPluginNames(plan)).toBe("[Skyrim.esm] [Gone.esl] [Broken.esp] First.esp [Off.esp] [Hid.esp] Mod.esp");
    expect(plan.plugins.slice(0, 3).map(({ isLight }) => isLight)).toEqual([false, true, undefined]);
    expect(plan.problems[0].file).toBe("Broken.esp");
    expect(plan.problems.slice(1).map(({ message }) => message)).toEqual([
      "Master Skyrim.esm was not found.",
      "Master Gone.esl was not found.",
      "Master Broken.esp cannot be read.",
      "Master Off.esp is installed, but not active.",
      "Master Hid.esp is hidden from the game as Hid.esp.ghost.",
    ]);
  });

  it("reports a cycle of masters, and keeps the list order", async () => {
    const plugins = [
      buildEmptyPlugin("A.esm", ["B.esm"]),
      buildEmptyPlugin("B.esm", ["A.esm"]),
      buildEmptyPlugin("Self.esp", ["Self.esp"]),
    ];
    const plan = await createPlanWithList(plugins, formatActiveList("A.esm B.esm Self.esp"));
    expect([getPluginNames(plan), getProblemCodes(plan)]).toEqual([
      "A.esm B.esm Self.esp",
      ["master-cycle", "master-cycle"],
    ]);
  });

  it("excludes the plugins past the slot limits, with a master chain thousands deep", async () => {
    const light = Array.from({ length: 4097 }, (_, n) => buildEmptyPlugin(`L${n}.esl`, n > 0 ? [`L${n - 1}.esl`] : []));
    const full = Array.from({ length: 256 }, (_, n) => buildEmptyPlugin(`F${n}.esp`));
    const plan = await createLoadPlan([...light.toReversed(), ...full]);
    expect(plan.plugins.map(({ name }) => name)).toEqual(
      [...light.slice(0, 4096), ...full.slice(0, 254)].map(({ name }) => name),
    );
    expect(plan.problems.map(({ message }) => message)).toEqual([
      "There are 256 full plugins, and Special Edition loads at most 254. Not loaded: F254.esp, F255.esp.",
      "There are 4097 light plugins, and Special Edition loads at most 4096. Not loaded: L4096.esl.",
    ]);
  });

  it("sorts every master before its dependent or reports a problem, for arbitrary masters and lists", async () => {
    const names = ["Skyrim.esm", "A.esm", "B.esl", "C.esp", "D.esp", "E.esp"];
    const nameSubset = fc.shuffledSubarray(names, { minLength: 1 });
    const masters = fc.array(fc.shuffledSubarray(names, { maxLength: 2 }), { minLength: 6, maxLength: 6 });
    await fc.assert(
      fc.property(nameSubset, masters, fc.option(nameSubset), async (installed, masters, list) => {
        const plugins = installed.map((name, index) => buildEmptyPlugin(name, masters[index]));
        const plan = await (list
          ? createPlanWithList(plugins, formatActiveList([...list, installed[0]].join(" ")))
          : createLoadPlan(plugins));
        const order = plan.plugins.map(({ name }) => name);
        expect(new Set(order).size).toBe(order.length);
        plan.plugins.forEach(({ name, file }, position) => {
          const isReported = plan.problems.some((p) => p.file === name && /^master-(order|cycle)/.test(p.code));
          for (const master of file?.header.masters ?? []) {
            expect(isReported ? order : order.slice(0, position)).toContain(master);
          }
        });
      }),
    );
  });
});
