// Inputs on which the fuzzer once found a bug. They are built explicitly, so a change to the generator cannot alter
// them.

import {
  buildBranch,
  buildLine,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildRecord,
  buildTopic,
  encodeFloat32,
  encodeSubrecord,
  encodeUint16,
} from "../../scripts/builder/index.js";
import { master } from "./seeds.js";

/** A zlib stream that ends inside an invalid distance code, so the bits after its end could select the error. */
export const TRUNCATED_STREAM = {
  inflatedSize: 584,
  data: Uint8Array.fromHex(
    "7801636060dcc0c0c0cccac40002cc2c2cac0c0c0c204e210b58808191f15a2a833103030323132303833c03032b0313231348868185" +
      "8199998501ac4e08a44b84116cc85e5506d62f0c0c9b1818dc40aa591919189632303024ec839ac8c0c0e0c1c418043292010258187219" +
      "199818b4191818968441841819188e80d4b232208337700d2c0c8ccc0c4c0c13c1e631821088c1cc0c71fc4b16adb323f3",
  ),
};

const buildLoadOrderFiles = (items) => [master, buildPlugin("Mod.esp", items, { masters: [master] })];

export const NPC_WITH_NULL_FORM_ID = buildLoadOrderFiles([buildNpc(0, { voice: "Soft", race: "Human" })]);

export const BRANCH_WITH_NULL_FORM_ID = buildLoadOrderFiles([
  buildQuest("Errand", { startGameEnabled: true }),
  buildBranch(0, { quest: "Errand", start: "Stop", kind: "blocking" }),
  buildTopic("Stop", { quest: "Errand" }, [buildLine("Wait", { text: "Wait." })]),
]);

const buildLineFiles = (subrecords) =>
  buildLoadOrderFiles([buildTopic("Aside", { quest: "Talk" }, [buildRecord("INFO", "Psst", subrecords)])]);
const RANDOM_ENAM = encodeSubrecord("ENAM", encodeUint16(0x2, 0));
const SAY_ONCE_DATA = encodeSubrecord("DATA", [encodeUint16(0, 0x4), encodeFloat32(0)]);

/** These lines have the same ENAM bytes but different flags, so a process-wide cache keyed by ENAM confuses them. */
export const LINE_WITH_ENAM_AND_DATA = buildLineFiles([RANDOM_ENAM, SAY_ONCE_DATA]);
export const LINE_WITH_ENAM = buildLineFiles([RANDOM_ENAM]);
