import * as fc from "fast-check";
import { openLoadOrder, RECORD_TYPES } from "tes5";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { stopIdleWorkers } from "../../../bindings/plugin/worker-pool.js";
import { threads } from "../../../bindings/wasm/threads.js";
import {
  encodeFloat32,
  buildFaction,
  buildFormList,
  buildGlobal,
  buildKeyword,
  buildLine,
  encodeLink,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildRecord,
  encodeSubrecord,
  buildTopic,
  encodeUint16,
  encodeUint32,
  encodeWString,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { getEditorIds, openListed, getPluginNames } from "./support.js";
import { generateRandomRecord } from "./random-record.js";
import { collectLinks } from "./collect-links.js";

async function createRandomGenerator(seed: number) {
  const values = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10_007 });
  let next = 0;
  return (limit: number) => values[next++ % values.length] % limit;
}

it("lists each version that refers to a form once, in load order", async () => {
  const base = buildPlugin("Base.esm", [
    buildKeyword("Tall"),
    buildFormList("Twice", ["Tall", "Tall"]),
    buildFormList("Other", []),
  ]);
  const mod = buildPlugin(
    "Mod.esp",
    [buildFormList("Twice", ["Tall"]), buildNpc("Bram", { keywords: ["Tall"], compressed: true })],
    {
      masters: ["Skyrim.esm", base],
    },
  );
  const order = await openListed([base, mod]);
  const referrers = await order.referencesTo("Tall");
  expect(getEditorIds(referrers)).toEqual(["Twice", "Twice", "Bram"]);
  expect(getPluginNames(referrers)).toEqual(["Base.esm", "Mod.esp", "Mod.esp"]);
  expect(await order.referencesTo("Other")).toEqual([]);
  expect(await order.referencesTo(null)).toEqual([]);
  await expect(order.referencesTo("Tal")).rejects.toThrow("Did you mean Tall?");
});

it("distinguishes FormIDs from integers in conditions and scripts", async () => {
  const lines = [
    buildLine("ByParameter", { conditions: ["GetStageDone(Chat, 0x801)"] }),
    buildLine("ByGlobal", { conditions: ["GetRandomPercent < Gold"] }),
    buildLine("ByAlias", { conditions: ["GetDistance(alias 2048) < 9"] }),
    buildLine("ByRunOn", { conditions: ["Player.GetDead"] }),
    buildLine("ByScript", { scripts: [{ name: "S", properties: { Count: 0x800, Price: { object: "Gold" } } }] }),
  ];
  const order = await openLoadOrder(
    buildPlugin("Mod.esp", [buildQuest("Chat"), buildGlobal("Gold", 5), buildTopic("Topic", {}, lines)]),
  );
  expect(getEditorIds(await order.referencesTo(0x800))).toEqual(["ByParameter"]);
  expect(getEditorIds(await order.referencesTo(0x801))).toEqual(["ByGlobal", "ByScript"]);
  expect(getEditorIds(await order.referencesTo(0x14))).toEqual(["ByRunOn"]);
});

it("reads COED's second field as a global only if the owner is an NPC, in any plugin", async () => {
  const base = buildPlugin("Base.esm", [buildNpc("Bram"), buildFaction("Guards"), buildGlobal("Rent", 1)]);
  const buildChest = (name, owner) =>
    buildRecord("CONT", name, [
      encodeSubrecord("CNTO", encodeUint32(0xf, 1)),
      encodeSubrecord("COED", encodeLink(owner), encodeLink("Rent"), encodeFloat32(1)),
    ]);
  const mod = buildPlugin(
    "Mod.esp",
    [buildChest("Brams", "Bram"), buildChest("Barracks", "Guards"), buildChest("Free", 0)],
    {
      masters: [base],
    },
  );
  const order = await openListed([base, mod]);
  expect(getEditorIds(await order.referencesTo("Rent"))).toEqual(["Brams"]);
  expect([...order.plugin("Mod.esp").fieldIds(0)]).toEqual([0xf, base.getFormId("Bram"), base.getFormId("Rent")]);
});

describe("with random values in every field of every type", () => {
  const buildRandomPlugin = async (seed: number) => {
    const getRandomInt = await createRandomGenerator(seed);
    return buildPlugin(
      "Mod.esp",
      RECORD_TYPES.map((type, index) => generateRandomRecord(type, 0x100000 + index, getRandomInt)),
    );
  };

  it("the core finds the links of the typed views, and no others", async () => {
    const compared = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const order = await openLoadOrder(await buildRandomPlugin(seed));
      for (const view of order.subject.records()) {
        if (view.undecoded.length > 0) continue;
        const expected = collectLinks(view).map((link) => order.idOf(link));
        expect([...order.subject.fieldIds(view.row)].sort(), `${view.type}, seed ${seed}`).toEqual(expected.sort());
        compared.add(view.type);
      }
    }
    expect(RECORD_TYPES.filter((type) => !compared.has(type))).toEqual([]);
  });

  it("referencesTo() agrees with fieldIds() on corrupted plugins", async () => {
    const { name, data } = await buildRandomPlugin(99);
    const getRandomInt = await createRandomGenerator(7);
    for (let round = 0; round < 20; round++) {
      const damaged = data.slice();
      for (let hit = 0; hit < 200; hit++)
        damaged[100 + getRandomInt(data.length - 100)] = [0, 0xff, getRandomInt(256)][getRandomInt(3)];
      const order = await openLoadOrder({ name, data: damaged });
      for (const { row } of order.subject.records()) {
        for (const id of order.subject.fieldIds(row).subarray(-2)) {
          expect((await order.referencesTo(id)).map((referrer) => referrer.row)).toContain(row);
        }
      }
    }
  });
});

it("omits a field whose count exceeds its subrecord, as a view does, and continues with the next subrecord", async () => {
  const objects = [
    encodeUint16(5, 2, 1),
    encodeWString("S"),
    encodeZeros(1),
    encodeUint16(1),
    encodeWString("P"),
    new Uint8Array([11, 1]),
    encodeUint32(0xffffffff),
  ];
  const bram = buildRecord("NPC_", "Bram", [
    encodeSubrecord("VMAD", objects, encodeUint32(0, 0x900)),
    encodeSubrecord("VTCK", encodeUint32(0x901)),
  ]);
  expect([...(await openLoadOrder(buildPlugin("Mod.esp", [bram]))).subject.fieldIds(0)]).toEqual([0x901]);
});

describe("in a large plugin", () => {
  const buildOutfit = (index) =>
    buildRecord(
      "OTFT",
      0x800 + index,
      [encodeSubrecord("INAM", encodeUint32(0x800 + (index % 7)), encodeZeros(8000))],
      {
        compressed: index % 50 === 0,
      },
    );
  const large = buildPlugin(
    "Large.esm",
    Array.from({ length: 3500 }, (_, index) => buildOutfit(index)),
  );
  const rows = Array.from({ length: 500 }, (_, index) => index * 7 + 3);

  it("finds the same references on several threads", async () => {
    stopIdleWorkers();
    const startWorker = vi.spyOn(threads, "startWorker");
    onTestFinished(() => startWorker.mockRestore());
    const referrers = await (await openLoadOrder(large)).referencesTo(0x803, { threads: 2 });
    expect(referrers.map(({ row }) => row)).toEqual(rows);
    expect(startWorker).toHaveBeenCalledOnce();
  });

  it.each([0, 1])("aborting concurrent call %i leaves the other unaffected", async (abortedCall) => {
    const order = await openLoadOrder(large);
    const controllers = [new AbortController(), new AbortController()];
    const onProgress = () => controllers[abortedCall].abort(new Error("Cancelled"));
    const calls = controllers.map(({ signal }) => order.referencesTo(0x803, { signal, onProgress, threads: 1 }));
    await expect(calls[abortedCall]).rejects.toThrow("Cancelled");
    expect(await calls[1 - abortedCall]).toHaveLength(rows.length);
  });

  it("referencesTo() can be retried after an abort", async () => {
    const order = await openLoadOrder(large);
    await expect(order.referencesTo(0x803, { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
    expect(await order.referencesTo(0x803, { threads: 1 })).toHaveLength(rows.length);
  });
});
