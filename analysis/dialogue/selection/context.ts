import type { Evaluator } from "../../conditions/index.js";
import type { LoadOrder } from "../../../bindings/load-order/index.js";
import type { DialogueFiles } from "../model/dialogue-files.js";
import type { DialogueModel } from "../model/model.js";
import type { PackageIndex } from "../model/package-index.js";
import type { OrderDependence } from "./order-dependence.js";
import type { ConditionLists } from "./condition-lists.js";

/** The data that all queries on one load order share. It holds no game state of any query. */
export interface DialogueContext {
  readonly order: LoadOrder;
  readonly model: DialogueModel;
  readonly files: DialogueFiles;
  readonly lists: ConditionLists;
  readonly packages: PackageIndex;
  readonly orderDependence: OrderDependence;
  /** Evaluates in the default state. A query derives its own evaluator from it with `withState`. */
  readonly defaultEvaluator: Evaluator;
}
