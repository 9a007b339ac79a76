import { describe, expect, it } from "vitest";
import { selectCases } from "../../bench/harness/load-suites.js";
import { BASELINE } from "../../bench/harness/reference-cases.js";
import { formatReport } from "../../bench/harness/report.js";
import { computeResults } from "../../bench/harness/results.js";
import { runRounds } from "../../bench/harness/rounds.js";

const createMeasurement = (benchmarkCase, samples, error?) => ({
  suite: { title: "Suite" },
  case: { kind: "library", ...benchmarkCase },
  samples,
  error,
});

describe("selectCases", () => {
  const suites = [
    { id: "scan", cases: [{ name: BASELINE }, { name: "Index" }] },
    { id: "decode", cases: [{ name: "Decode all", target: { over: 2 } }] },
    { id: "mutagen", cases: [{ name: "NPCs" }, { name: "NPCs (columns)", comparison: { workload: "NPCs" } }] },
  ];
  const selectNames = (filter) => selectCases(suites, [filter]).flatMap(({ cases }) => cases.map(({ name }) => name));

  it("selects the cases that match a filter, and the cases that they are compared with", () => {
    expect(selectNames("decode")).toEqual([BASELINE, "Decode all"]);
    expect(selectNames("index")).toEqual(["Index"]);
    expect(selectNames("columns")).toEqual(["NPCs", "NPCs (columns)"]);
  });

  it("lists the suites if no case matches", () => {
    expect(() => selectNames("nothing")).toThrow("scan, decode, mutagen");
  });
});

describe("runRounds", () => {
  const runCases = (cases, roundCount) =>
    runRounds(
      cases.map((benchmarkCase) => ({ case: { kind: "library", ...benchmarkCase } })),
      { roundCount, takeSample: (benchmark) => ({ coldMs: 1, answer: benchmark.case.run() }) },
    );

  it("samples Mutagen in every third round", () => {
    const measurements = runCases([{ kind: "mutagen", run: () => 1 }, { run: () => 1 }], 4);
    expect(measurements.map(({ samples }) => samples.length)).toEqual([2, 4]);
  });

  it("fails a case that throws or gives a different answer, and continues with the others", () => {
    const measurements = runCases(
      [
        { name: "Expected", answerKey: "count", run: () => ({ recordCount: 1 }) },
        { answerKey: "count", run: () => ({ recordCount: 2 }) },
        { answerKey: "count", run: () => undefined },
        { run: () => JSON.parse("") },
        { answerKey: "count", run: () => ({ recordCount: 1 }) },
      ],
      2,
    );
    expect(measurements.map(({ samples, error }) => error ?? samples.length)).toEqual([
      2,
      'The answer is {"recordCount":2}, but that of "Expected" is {"recordCount":1}.',
      "The case returned no answer.",
      "Unexpected end of JSON input",
      2,
    ]);
  });
});

describe("computeResults", () => {
  it("meets a target only if both the median time and the peak memory do", () => {
    const target = { over: 2, maxPeakMb: 100 };
    const createSamples = (times, peakMb) => times.map((coldMs) => ({ coldMs, peakMb }));
    const [, ...results] = computeResults([
      createMeasurement({ name: BASELINE }, createSamples([100, 90, 900], 300)),
      createMeasurement({ name: "Fast", target }, createSamples([50, 400, 40], 100)),
      createMeasurement({ name: "Slow", target }, createSamples([51, 60, 10], 100)),
      createMeasurement({ name: "Large", target }, createSamples([10], 101)),
      createMeasurement({ name: "Warm", target: { over: 2, isWarm: true } }, [{ coldMs: 500, warmMs: 20 }]),
    ]);
    expect(results.map((result) => [result.target.ratio, result.target.isMet])).toEqual([
      [0.5, true],
      [0.51, false],
      [0.1, false],
      [0.2, true],
    ]);
  });

  const comparison = { workload: "NPCs", api: "columns", isFastest: true, minColdSpeedUp: 6, minWarmSpeedUp: 2 };
  const compareWithMutagen = (sample, mutagenError?) =>
    computeResults([
      createMeasurement({ name: "NPCs", kind: "mutagen" }, [{ coldMs: 1200, warmMs: 60, peakMb: 150 }], mutagenError),
      createMeasurement({ name: "NPCs (columns)", comparison }, [sample]),
    ]);

  it.each([
    [{ coldMs: 200, warmMs: 30, peakMb: 149 }, "200 / 30 ms | 6 / 2 | 6 / 2 | 150 MB | 149 MB"],
    [{ coldMs: 300, warmMs: 30, peakMb: 80 }, "300 / 30 ms | 4 / 2 | 6 / 2: **missed** (cold) | 150 MB | 80 MB"],
    [
      { coldMs: 100, warmMs: 120, peakMb: 150 },
      "100 / 120 ms | 12 / 0.5 | 6 / 2: **missed** (warm, memory) | 150 MB | 150 MB",
    ],
  ])("reports the speed-ups of %o over Mutagen", (sample, expectedCells) => {
    const markdown = formatReport({ notes: [], results: compareWithMutagen(sample), failures: [] }, "markdown");
    expect(markdown.split("\n").at(-1)).toBe(`| NPCs | columns | 1,200 / 60 ms | ${expectedCells} |`);
  });

  it("reports no speed-up if the Mutagen case failed", () => {
    const results = compareWithMutagen({ coldMs: 200, warmMs: 30, peakMb: 100 }, "Failed.");
    expect(results).toMatchObject([{ name: "NPCs (columns)", coldMs: 200, comparison: undefined }]);
  });
});
