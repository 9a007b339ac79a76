// The fields of every NPC and talking activator. NPCs are compressed, so all fields are read in one pass.

import type {
  BooleanColumn,
  FlagsColumn,
  LinkColumn,
  ListColumn,
  NumberArray,
  NumberColumn,
  TextColumn,
} from "../../bindings/columns/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";

const PATHS = [
  "formId",
  "recordFlags",
  "isDamaged",
  "name",
  "actorFlags",
  "templateFlags",
  "template",
  "level",
  "voiceType",
  "race",
  "class",
  "crimeFaction",
  "factions.faction",
  "factions.rank",
  "keywords",
  "perks.perk",
  "spells",
  "scripts.attached.name",
] as const;

/** The rows are the NPC winners, followed by the talking activators. A field that a record lacks is 0 or empty. */
export class ActorColumns {
  readonly npcCount: number;
  readonly ids: Uint32Array;
  readonly recordFlags: Pick<FlagsColumn<"deleted">, "has">;
  readonly isDamaged: BooleanColumn;
  readonly names: TextColumn;
  readonly flags: Uint32Array;
  readonly templateFlags: Uint32Array;
  readonly templates: Uint32Array;
  readonly levels: NumberArray;
  readonly voices: Uint32Array;
  readonly races: Uint32Array;
  readonly classes: Uint32Array;
  readonly crimeFactions: Uint32Array;
  readonly factions: ListColumn<LinkColumn>;
  readonly ranks: ListColumn<NumberColumn>;
  readonly keywords: ListColumn<LinkColumn>;
  readonly perks: ListColumn<LinkColumn>;
  readonly spells: ListColumn<LinkColumn>;
  readonly #scriptOffsets: Uint32Array;

  constructor(order: LoadOrder) {
    const npcs = order.winners("NPC_");
    const selections = [...npcs.selectRows(), ...order.winners("TACT").selectRows()];
    const table = order.readColumnsSync(["NPC_", "TACT"], PATHS, selections);
    this.npcCount = npcs.count;
    this.ids = table.getColumn("formId").values;
    this.recordFlags = table.getColumn("recordFlags");
    this.isDamaged = table.getColumn("isDamaged");
    this.names = table.getColumn("name");
    this.flags = table.getColumn("actorFlags").values;
    this.templateFlags = table.getColumn("templateFlags").values;
    this.templates = table.getColumn("template").values;
    this.levels = table.getColumn("level").values;
    this.voices = table.getColumn("voiceType").values;
    this.races = table.getColumn("race").values;
    this.classes = table.getColumn("class").values;
    this.crimeFactions = table.getColumn("crimeFaction").values;
    this.factions = table.getColumn("factions.faction");
    this.ranks = table.getColumn("factions.rank");
    this.keywords = table.getColumn("keywords");
    this.perks = table.getColumn("perks.perk");
    this.spells = table.getColumn("spells");
    this.#scriptOffsets = table.getColumn("scripts.attached.name").offsets;
  }

  hasScripts(row: number): boolean {
    return this.#scriptOffsets[row] !== this.#scriptOffsets[row + 1];
  }
}
