import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type LoadOrder, WinnerColumns } from "../../bindings/load-order/index.js";
import { type Actor, ActorFlag } from "./actors.js";
import type { Forms } from "./forms.js";
import { readNumberList } from "./number-lists.js";

export interface Race {
  readonly isPlayable: boolean;
  readonly isChild: boolean;
  readonly allowsPlayerDialogue: boolean;
  readonly keywords: readonly LoadOrderFormId[];
  readonly spells: readonly LoadOrderFormId[];
  readonly maleVoice: LoadOrderFormId;
  readonly femaleVoice: LoadOrderFormId;
}

const PATHS = ["raceFlags", "keywords", "spells", "voiceTypes.male", "voiceTypes.female"] as const;

const EMPTY_RACE: Race = {
  isPlayable: false,
  isChild: false,
  allowsPlayerDialogue: false,
  keywords: [],
  spells: [],
  maleVoice: 0,
  femaleVoice: 0,
};

export class Races {
  readonly #races = new Map<LoadOrderFormId, Race | undefined>();
  readonly #columns: WinnerColumns<"RACE", (typeof PATHS)[number]>;

  constructor(
    order: LoadOrder,
    private readonly forms: Forms,
  ) {
    this.#columns = new WinnerColumns(order, "RACE", PATHS);
  }

  /** Returns undefined if `id` is in a missing master, and an empty race if it does not exist. */
  get(id: LoadOrderFormId): Race | undefined {
    return this.#races.getOrInsertComputed(id, this.#readRace);
  }

  /** Returns the voice type of `actor`, or else its race's default for its sex: 0 for none, undefined if unknown. */
  getVoiceType(actor: Actor): LoadOrderFormId | undefined {
    if (actor.voice || !actor.isNpc) return actor.voice;
    const race = this.get(actor.race);
    return actor.flags & ActorFlag.Female ? race?.femaleVoice : race?.maleVoice;
  }

  readonly #readRace = (id: LoadOrderFormId): Race | undefined => {
    const found = this.#columns.findRow(id);
    if (!found) return this.forms.isInMissingMaster(id) ? undefined : EMPTY_RACE;
    const { table, row } = found;
    const flags = table.getColumn("raceFlags");
    return {
      isPlayable: flags.has(row, "playable"),
      isChild: flags.has(row, "child"),
      allowsPlayerDialogue: flags.has(row, "allowPlayerDialogue"),
      keywords: readNumberList(table.getColumn("keywords"), row),
      spells: readNumberList(table.getColumn("spells"), row),
      maleVoice: table.getColumn("voiceTypes.male").values[row],
      femaleVoice: table.getColumn("voiceTypes.female").values[row],
    };
  };
}
