// The same workloads in Mutagen and in tes5. All cases of a workload must return the same answer.

import { join } from "node:path";
import { type Case, type Comparison, createCase, defineSuite, type Input } from "../harness/suite.js";
import { MASTER_NAME } from "../synthetic-data/master-header.js";
import type { WorkloadInput } from "../workloads/answer.js";
import { type Reader, type Workload, WORKLOADS } from "../workloads/workloads.js";

interface Prepared {
  modded: { data: string; plugins: string };
}

const MOD_COUNT = 2000;
const MIN_COLD_SPEED_UP = 6;

function createCases(workload: Workload): Case<Prepared>[] {
  const { title, fastest, readViews, minWarmSpeedUp, key } = workload;
  const getWorkloadInput = ({ data, master, modded }: Input & Prepared): WorkloadInput =>
    workload.hasMods ? { ...modded, master: join(modded.data, MASTER_NAME), key } : { data, master, key };
  const createComparedCase = (read: Reader, comparison: Omit<Comparison, "workload">): Case<Prepared> =>
    createCase<Prepared>(`${title} (${comparison.api})`, (input) => read(getWorkloadInput(input)), {
      answerKey: title,
      isRepeated: true,
      comparison: { ...comparison, workload: title },
    });

  const [api, readFastest] = fastest;
  const threadCounts = workload.mutagenThreadCounts ?? [2, 1];
  return [
    { kind: "mutagen", name: title, answerKey: title, workloadId: workload.id, threadCounts, getWorkloadInput },
    createComparedCase(readFastest, { api, isFastest: true, minColdSpeedUp: MIN_COLD_SPEED_UP, minWarmSpeedUp }),
    ...(readViews ? [createComparedCase(readViews, { api: "views", isFastest: false, minWarmSpeedUp: 1 })] : []),
  ];
}

export default defineSuite<Prepared>({
  title: "Reading records",
  async prepare({ seed }) {
    const { getSyntheticLoadOrder } = await import("../synthetic-data/index.js");
    return { modded: getSyntheticLoadOrder(MOD_COUNT, seed) };
  },
  cases: WORKLOADS.flatMap(createCases),
});
