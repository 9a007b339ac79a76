import type { TableOf } from "../../../bindings/columns/index.js";
import type { LoadOrder } from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";

const PATHS = ["quest", "actions.topic", "actions.alias", "actions.startPhase"] as const;

/** The rows are SCEN winner indexes. */
export type SceneColumns = TableOf<RecordOf<"SCEN">, (typeof PATHS)[number]>;

export function readSceneColumns(order: LoadOrder): SceneColumns {
  return order.readColumnsSync("SCEN", PATHS, order.winners("SCEN").selectRows());
}
