// The INFO fields that bulk queries need. Text and conditions are read separately, since many queries need few of them.

import type {
  FlagsColumn,
  LinkColumn,
  ListColumn,
  NumberArray,
  NumberColumn,
  UnionColumn,
} from "../../../bindings/columns/index.js";
import type { LoadOrder } from "../../../bindings/load-order/index.js";
import { LinkIndex } from "../../game-data/index.js";
import type { LineFlag } from "./types.js";

const PATHS = [
  "infoFlags",
  "resetHours",
  "previous",
  "linksTo",
  "walkAwayTopic",
  "sharedInfo",
  "responses.number",
] as const;

/** Each column is indexed by INFO winner index. */
export class LineColumns {
  readonly flags: FlagsColumn<LineFlag>;
  readonly resetHours: NumberArray;
  /** The ID of the line to insert after, or "last". A null that is stored inserts the line first. */
  readonly previous: UnionColumn;
  readonly links: ListColumn<LinkColumn>;
  readonly walkAwayIds: Uint32Array;
  readonly responseNumbers: ListColumn<NumberColumn>;
  readonly backlinks: Readonly<Record<"link" | "walkAway" | "sharedInfo", LinkIndex>>;

  constructor(order: LoadOrder) {
    const table = order.readColumnsSync("INFO", PATHS, order.winners("INFO").selectRows());
    this.flags = table.getColumn("infoFlags");
    this.resetHours = table.getColumn("resetHours").values;
    this.previous = table.getColumn("previous");
    this.links = table.getColumn("linksTo");
    this.walkAwayIds = table.getColumn("walkAwayTopic").values;
    this.responseNumbers = table.getColumn("responses.number");
    this.backlinks = {
      link: new LinkIndex(this.links.items.values, this.links.offsets),
      walkAway: new LinkIndex(this.walkAwayIds),
      sharedInfo: new LinkIndex(table.getColumn("sharedInfo").values),
    };
  }
}
