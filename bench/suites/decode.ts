import { FILE_READ } from "../harness/reference-cases.js";
import { createCase, defineSuite } from "../harness/suite.js";
import { readPlacements } from "../workloads/columns.js";
import { readFields } from "../workloads/views.js";

const DIALOGUE_TYPES = ["DIAL", "INFO", "QUST", "DLBR", "SCEN", "NPC_"];

export default defineSuite({
  title: "Decoding",
  cases: [
    createCase("Columns of the base and position of every REFR", readPlacements, {
      target: { times: 4.5, of: FILE_READ },
    }),
    createCase("Every field of DIAL, INFO, QUST, DLBR, SCEN and NPC_", (input) => readFields(input, DIALOGUE_TYPES), {
      isRepeated: true,
      target: { over: 10 },
    }),
  ],
});
