import type { GateName } from "tes5";

/** The heading of each gate of a `why` result. */
export const GATE_TITLES: Readonly<Record<GateName, string>> = {
  record: "Record",
  "quest-running": "Quest running",
  seq: "SEQ entry",
  aliases: "Required aliases",
  branch: "Branch",
  reachability: "Reachability",
  "quest-conditions": "Quest conditions",
  conditions: "Line conditions",
  order: "Line order",
  response: "Response",
  speaker: "Speaker",
  audio: "Audio",
};
