// A pass of the decoder over records, on any thread. It fills a tree of builders (assembly/decode/output-layout.ts).

import { BuilderField, BuilderKind } from "../../assembly/decode/output-layout.js";
import type { BatchTask } from "../plugin/index.js";
import { Decoder } from "./decoder.js";

export interface DecodeInput {
  /** A `Selection` for each action of the schema. */
  readonly selection: Uint8Array;
  /** The builders, in preorder. A `Union` builder's operand is a byte offset in `variants`. */
  readonly builders: Uint32Array;
  readonly variants: Uint32Array;
}

/** What one builder collected in one job. */
export interface BuilderOutput {
  readonly length: number;
  /** Undefined if every value is `Validity.Valid`. */
  readonly validity: Uint8Array | undefined;
  readonly values: Uint8Array;
  readonly data: Uint8Array;
  readonly needsTranscoding: boolean;
  /** For each part of the job, `length` at its end. */
  readonly partEnds: readonly number[];
}

/** One entry for each builder. */
export type DecodeOutput = readonly BuilderOutput[];

const BUILDER_WORDS = BuilderField.End / 4;

/** The input of each part is whether its plugin is localized. */
export const task: BatchTask<DecodeInput, boolean, DecodeOutput> = {
  prepare: (module) => Decoder.acquire(module).release(),
  listArrays: (output) =>
    output.flatMap(({ validity, values, data }) => [values, data, ...(validity ? [validity] : [])]),
  startJob({ selection, builders, variants }, module) {
    const decoder = Decoder.acquire(module);
    const { exports } = decoder;
    exports.setSelection(decoder.copyIn(selection));
    const variantsAddress = decoder.copyIn(variants);
    const start = decoder.copyIn(builders);
    const addresses = Array.from(
      { length: builders.length / BUILDER_WORDS },
      (_, index) => start + index * BuilderField.End,
    );
    const partEnds = addresses.map((): number[] => []);

    for (const builder of addresses) {
      if (decoder.readField(builder, BuilderField.Kind) !== BuilderKind.Union) continue;
      decoder.words[(builder + BuilderField.Operand) >>> 2] += variantsAddress;
    }

    function takeOutput(builder: number, index: number): BuilderOutput {
      const length = decoder.readField(builder, BuilderField.Length);
      const needsTranscoding = decoder.readField(builder, BuilderField.NeedsTranscoding) !== 0;
      const hasValidity = needsTranscoding || decoder.readField(builder, BuilderField.NullCount) > 0;
      return {
        length,
        validity: hasValidity ? decoder.copyValidity(builder) : undefined,
        values: decoder.copyValues(builder),
        data: decoder.copyData(builder),
        needsTranscoding,
        partEnds: partEnds[index],
      };
    }

    return {
      startPart: (isLocalized) => exports.setLocalized(isLocalized),
      runBatch(chunk, offsets) {
        decoder.loadBatch(chunk, offsets);
        if (decoder.readField(start, BuilderField.Kind) === BuilderKind.RecordLinks) exports.collectLinks(start);
        else exports.collectColumns(start, start + builders.byteLength);
        return decoder.takeParseErrors();
      },
      endPart() {
        for (let index = 0; index < addresses.length; index++)
          partEnds[index].push(decoder.readField(addresses[index], BuilderField.Length));
      },
      finish() {
        const output = addresses.map(takeOutput);
        decoder.release();
        return output;
      },
    };
  },
};
