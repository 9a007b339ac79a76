// Determines which forms a script may use. A script can add a faction, keyword, perk, spell or list entry, and it can
// also remove one, so the plugins determine neither the presence nor the absence of such a form during play.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import type { Forms } from "./forms.js";
import type { ScriptedForms } from "./scripted-forms.js";

export class RuntimeChanges {
  #entriesOfScriptedLists: Set<LoadOrderFormId> | undefined;

  constructor(
    private readonly order: LoadOrder,
    private readonly forms: Forms,
    private readonly scriptedForms: ScriptedForms,
  ) {}

  /** Whether a missing master defines `form` or loads after the plugin that does. */
  isVisibleToMissingMaster(form: LoadOrderFormId): boolean {
    const { lastMissingPosition } = this.forms;
    return lastMissingPosition >= 0 && lastMissingPosition >= (this.order.ownerOf(form)?.position ?? Infinity);
  }

  /** Returns a clause that says why a script may use `form`, or undefined if none can. */
  findCause(form: LoadOrderFormId): string | undefined {
    if (this.isVisibleToMissingMaster(form)) return "the scripts of a missing master may change it";
    return this.isScripted(form) ? "a script references it, and may change it" : undefined;
  }

  /** Whether a property of a loaded script references `form`, directly or through form lists. */
  isScripted(form: LoadOrderFormId): boolean {
    return (
      this.scriptedForms.has(form) || (this.#entriesOfScriptedLists ??= this.#readEntriesOfScriptedLists()).has(form)
    );
  }

  #readEntriesOfScriptedLists(): Set<LoadOrderFormId> {
    const forms = new Set(this.order.winners("FLST").ids.filter((list) => this.scriptedForms.has(list)));
    for (const form of forms) for (const entry of this.forms.getListEntries(form) ?? []) forms.add(entry);
    return forms;
  }
}
