import { type Case, createCase, defineSuite } from "../harness/suite.js";
import { importAndOpenLoadOrder } from "../workloads/open.js";

interface Prepared {
  /** The paths of each synthetic load order, keyed by mod count. */
  modded: Record<number, { data: string; plugins: string }>;
}

const MOD_COUNTS = [200, 2000, 4000];

function createOpenCase(modCount: number): Case<Prepared> {
  return createCase<Prepared>(
    `Open a synthetic load order with ${modCount.toLocaleString("en")} plugins`,
    async (input) => {
      const order = await importAndOpenLoadOrder({ ...input, ...input.modded[modCount] });
      return order.plugins.length;
    },
  );
}

export default defineSuite<Prepared>({
  title: "Load orders",
  async prepare({ seed }) {
    const { getSyntheticLoadOrder } = await import("../synthetic-data/index.js");
    return { modded: Object.fromEntries(MOD_COUNTS.map((count) => [count, getSyntheticLoadOrder(count, seed)])) };
  },
  cases: [
    ...MOD_COUNTS.map(createOpenCase),
    createCase("Suggest editor IDs for a misspelled one", async (input) =>
      (await importAndOpenLoadOrder(input)).suggest("HousecarlWhitrun"),
    ),
  ],
});
