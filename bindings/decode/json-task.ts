// The decoder's JSON output as a task for any thread. assembly/decode/output-layout.ts describes its tables.

import { BuilderField, BuilderKind, JsonRecordWord, PlaceholderWord } from "../../assembly/decode/output-layout.js";
import type { BatchTask } from "../plugin/index.js";
import { Decoder } from "./decoder.js";

export interface JsonPartInput {
  readonly isLocalized: boolean;
  readonly masterCount: number;
  readonly hardCodedMask: number;
  /** Rows of `JsonOwnerWord`, followed by the names. */
  readonly owners: Uint8Array;
  /** A row of `JsonRecordWord` for each record. */
  readonly records: Uint32Array;
}

export interface JsonOutput {
  /** Fewer than the job has, if their text reached `JSON_JOB_BYTES`. */
  readonly recordCount: number;
  readonly text: Uint8Array;
  /** Rows of `PlaceholderWord`. */
  readonly placeholders: Uint32Array;
}

/** Its input is a `Selection` for each action of the schema. */
export const task: BatchTask<Uint8Array, JsonPartInput, JsonOutput> = {
  prepare: (module) => Decoder.acquire(module).release(),
  listArrays: ({ text, placeholders }) => [text, placeholders],
  startJob(selection, module) {
    const decoder = Decoder.acquire(module);
    const { exports } = decoder;
    exports.setSelection(decoder.copyIn(selection));
    const builders = new Uint32Array((2 * BuilderField.End) / 4);
    builders[BuilderField.Kind / 4] = BuilderKind.Json;
    builders[(BuilderField.End + BuilderField.Width) / 4] = PlaceholderWord.Count * 4;
    const textBuilder = decoder.copyIn(builders);
    let records = 0;

    return {
      startPart(input) {
        exports.setLocalized(input.isLocalized);
        exports.setJsonOwners(decoder.copyIn(input.owners), input.masterCount, input.hardCodedMask);
        records = decoder.copyIn(input.records);
      },
      runBatch(chunk, offsets, firstIndex) {
        decoder.loadBatch(chunk, offsets);
        exports.collectJson(textBuilder, records + firstIndex * JsonRecordWord.Count * 4);
        return decoder.takeParseErrors();
      },
      finish() {
        const output = {
          recordCount: decoder.readField(textBuilder, BuilderField.Length),
          text: decoder.copyData(textBuilder),
          placeholders: new Uint32Array(decoder.copyValues(textBuilder + BuilderField.End).buffer),
        };
        decoder.release();
        return output;
      },
    };
  },
};
