// A target's `createCase` generates an input from a seeded generator, and returns a function that processes that input
// and returns the outcome.

import { deflateSync } from "node:zlib";
import lz4 from "lz4js";
import type { Random } from "../../scripts/builder/random.js";
import { CODECS } from "../../bindings/assets/codecs.js";
import { STRING_TABLE_KINDS } from "../../schema/language/string-table-kinds.js";
import { StringTable } from "../../bindings/assets/string-table.js";
import * as tes5 from "../../entries/index.node.js";
import { SubrecordStateMachine } from "../../schema/language/subrecord-state-machine.js";
import { SCHEMAS } from "../../schema/records/record-types.js";
import { createMemorySource } from "../../bindings/io/memory-source.js";
import { buildArchive } from "../../scripts/builder/archive.js";
import {
  buildFuzFile,
  buildPlugin,
  buildRecord,
  buildSeqFile,
  buildStringTable,
  encodeSubrecord,
} from "../../scripts/builder/index.js";
import { parseWithReference } from "../bindings/plugin/reference-parser.js";
import { mutateBytes, mutateText, generateBytes } from "./mutate.js";
import { createPluginMutator } from "./mutate-plugin.js";
import { captureOutcome } from "./outcome.js";
import { readAllFields, runAllQueries } from "./queries.js";
import { master, mod, modOptions } from "./seeds.js";

const mutateMaster = createPluginMutator(master, { master: true });
const mutateMod = createPluginMutator(mod, modOptions);
const validOrder = await tes5.openLoadOrder([master, mod]);

const SIGNATURES = Object.entries(SCHEMAS).map(([type, schema]) => [
  type,
  new SubrecordStateMachine(schema).positions.map(({ node }) => node.signature),
]);
const VMADS = parseWithReference(master.data).records.flatMap(({ subrecords }) =>
  subrecords.filter((text) => text.startsWith("VMAD")),
);
const SIZES = [0, 1, 2, 4, 4, 4, 8, 12, 16, 20, 24, 32];
const FILES = {
  "Seq/Mod.seq": buildSeqFile(mod, ["Errand"]),
  "Sound/a.fuz": buildFuzFile(Buffer.alloc(40)),
  "b.txt": "b".repeat(300),
};
const ARCHIVES = [104, 105].flatMap((version) =>
  [true, false].map((isCompressed) =>
    buildArchive(FILES, { version, compressed: isCompressed, embedPaths: !isCompressed }),
  ),
);
const FACTS = [
  "GetStage(Talk)>=10",
  "Player.GetItemCount(Gold)=100",
  "Talk/Host.GetDead=0",
  "GetVMQuestVariable(Talk, ::A_var)=1",
];
const STATE = JSON.stringify({
  facts: FACTS,
  quests: { Talk: { stage: 10, aliases: { Host: "Bram" } } },
  player: { race: "Human" },
});
const WORDS = [
  ...`().,=/<"{}[]:- `,
  ..."Bram Talk Town null 1e999 0 -1 __proto__ constructor GetIsID 000801:Missing.esm".split(" "),
];
const FUNCTION_NAMES = Array.from(tes5.CONDITION_FUNCTIONS.values(), ({ name }) => name);

const createRecordCase = (type, fields, options) => async () =>
  readAllFields(await tes5.openLoadOrder([buildPlugin("One.esp", [buildRecord(type, 0x800, fields)], options)]));

const createCodecCaseFactory = (version, compress) => (random: Random) => {
  const data = random.nextBoolean(0.5)
    ? generateBytes(random, random.nextInteger(600))
    : master.data.subarray(random.nextInteger(master.data.length));
  const compressed = mutateBytes(
    random,
    compress(data, { level: random.nextInteger(10), strategy: random.nextInteger(5) }),
  );
  return () => CODECS[version].decompress(compressed, data.length);
};

/** `weight` is the number of cases per thousand that a target receives. Slow targets have a low weight. */
export const TARGETS = {
  container: {
    weight: 120,
    createCase(random: Random) {
      const data = mutateBytes(random, random.pick([master, mod]).data);
      return async () => {
        const file = await tes5.openPlugin(data);
        return [
          Array.from(file.records(), (record) => [record.key, record.parent?.row, record.subrecords.length]),
          await file.deepScan(),
        ];
      };
    },
  },
  records: {
    weight: 150,
    createCase(random: Random) {
      const [type, signatures] = random.pick(SIGNATURES);
      const selectedSignatures = random.nextBoolean(0.7)
        ? signatures.filter(() => random.nextBoolean(0.6))
        : random.generateList(10, () => random.pick(signatures));
      const pickSize = () => (random.nextBoolean(0.8) ? random.pick(SIZES) : random.nextInteger(200));
      return createRecordCase(
        type,
        selectedSignatures.map((signature) => encodeSubrecord(signature ?? "EDID", generateBytes(random, pickSize()))),
        { localized: random.nextBoolean(0.2) },
      );
    },
  },
  vmad: {
    weight: 60,
    createCase(random: Random) {
      const vmad = Buffer.concat([
        Buffer.from(random.pick(VMADS).slice(5), "hex"),
        generateBytes(random, random.nextInteger(40)),
      ]);
      return createRecordCase(
        random.pick(["QUST", "INFO", "SCEN", "PACK", "PERK"]),
        encodeSubrecord("VMAD", mutateBytes(random, vmad)),
        {},
      );
    },
  },
  dialogue: {
    weight: 5,
    createCase(random: Random) {
      const plugins = [
        random.nextBoolean(0.6) ? mutateMaster(random) : master,
        random.nextBoolean(0.6) ? mutateMod(random) : mod,
      ];
      const loadedPlugins = plugins.slice(Number(random.nextBoolean(0.2)));
      const files = [...loadedPlugins, { name: "Seq/Mod.seq", data: mutateBytes(random, FILES["Seq/Mod.seq"]) }];
      const newGame = random.nextBoolean(0.5);
      return () => runAllQueries(files, newGame);
    },
  },
  inflate: { weight: 195, createCase: createCodecCaseFactory(104, deflateSync) },
  lz4: { weight: 120, createCase: createCodecCaseFactory(105, (data) => lz4.compress(data)) },
  archive: {
    weight: 100,
    createCase(random: Random) {
      const data = mutateBytes(random, random.pick(ARCHIVES));
      return async () => {
        const file = await tes5.openArchive(data);
        const assets = [await file.find("seq/mod.seq"), ...(await file.list())];
        return Promise.all(
          assets.map((asset) => captureOutcome(async () => asset && [asset.path, (await asset.read()).join()])),
        );
      };
    },
  },
  strings: {
    weight: 60,
    createCase(random: Random) {
      const kind = random.pick(STRING_TABLE_KINDS);
      const data = mutateBytes(
        random,
        buildStringTable(
          kind,
          [1, 2, 3, 4].map((id) => [id, "Grüß ".repeat(id)]),
        ),
      );
      return () => [0, 1, 2, 3, 4].map((id) => new StringTable(data, kind, "windows-1251", "a.strings").get(id));
    },
  },
  seq: {
    weight: 10,
    createCase(random: Random) {
      const data = mutateBytes(random, buildSeqFile(master, ["Talk", "Talk"]));
      return () => tes5.readSeq(data, "a.seq").join();
    },
  },
  fuz: {
    weight: 30,
    createCase(random: Random) {
      const source = createMemorySource(mutateBytes(random, buildFuzFile(Buffer.alloc(20), Buffer.alloc(6))), "a.fuz");
      return () => tes5.checkFuz({ open: async () => source });
    },
  },
  facts: {
    weight: 150,
    createCase(random: Random) {
      const words = [...WORDS, ...random.generateNonEmptyList(8, () => random.pick(FUNCTION_NAMES))];
      const isFile = random.nextBoolean(0.5);
      const text = mutateText(random, isFile ? STATE : random.pick(FACTS), words);
      return async () => {
        const state = isFile
          ? tes5.GameState.fromJson(validOrder, text, "a.json")
          : tes5.GameState.of(validOrder).with(text);
        // Every accepted state must round-trip through JSON.
        const reloadedFacts = await captureOutcome(
          () => tes5.GameState.fromJson(validOrder, JSON.stringify(state), "b.json").facts,
        );
        if (String(reloadedFacts) !== String(state.facts))
          throw new Error(`${text} was saved as ${state.facts}, and read back as ${reloadedFacts}`);
        return (await tes5.openDialogue(validOrder)).why("Yes", { state });
      };
    },
  },
};
