// A view of a topic has the category and subtype that the game uses, which come from SNAM. The overwritten values in
// DATA matter only because invalid ones can crash the game.

import { SliceWord } from "../../assembly/container/layout.js";
import { signatureOf } from "../../schema/language/index.js";
import type { LoadOrderFormId } from "../formid/index.js";
import type { LoadOrder } from "./load-order.js";

const DATA = signatureOf("DATA");
/** Flags (u8), category (u8) and subtype (u16). */
const DATA_BYTES = 4;

/** Calls `visit` with the category and subtype numbers in the DATA subrecord of each winning topic that has one. */
export function visitStoredTopicData(
  order: LoadOrder,
  visit: (topic: LoadOrderFormId, category: number, subtype: number) => void,
): void {
  const winners = order.winners("DIAL");
  let winnerIndex = 0;
  for (const { plugin, index, rows } of winners.selectRows()) {
    for (const row of rows) {
      const topic = winners.ids[winnerIndex++];
      const { table, first, end, view } = plugin.file.readBody(row, index);
      let slice = end - SliceWord.Count;
      while (slice >= first && table[slice + SliceWord.Signature] !== DATA) slice -= SliceWord.Count;
      if (slice < first || table[slice + SliceWord.Size] < DATA_BYTES) continue;
      const start = table[slice + SliceWord.Start];
      visit(topic, view.getUint8(start + 1), view.getUint16(start + 2, true));
    }
  }
}
