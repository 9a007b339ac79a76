import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import { findSimilarNames, formatSuggestions, Tes5Error } from "../../bindings/io/index.js";
import { isLine, isTopic } from "../dialogue/index.js";
import type { Form } from "./rule.js";

/** Matches only rule codes: an editor ID has no hyphen, and a plugin name has a dot. */
const RULE_CODE_PATTERN = /^[a-z]+(-[a-z]+)+$/;
const ALL_RULES = "";

/** The parsed `ignore` option. An entry that matches no rule, record or plugin throws, so that a typo is noticed. */
export class IgnoreList {
  readonly #ignoredCodes = new Set<string>();
  /** The ignored form IDs and plugin names, by rule code or `ALL_RULES`. */
  readonly #targetsByCode = new Map<string, Set<LoadOrderFormId | string | undefined>>();

  constructor(order: LoadOrder, codes: readonly string[], entries: readonly string[]) {
    for (const entry of entries) {
      const [prefix, ...targetParts] = entry.split(":");
      const code = prefix.trim().toLowerCase();
      if (!RULE_CODE_PATTERN.test(code)) this.#addTarget(ALL_RULES, resolveTarget(order, entry));
      else if (!codes.includes(code)) {
        const hint = formatSuggestions(findSimilarNames(code, codes));
        throw new Tes5Error("unknown-rule", `There is no rule "${code}".${hint}`);
      } else if (targetParts.length === 0) this.#ignoredCodes.add(code);
      else this.#addTarget(code, resolveTarget(order, targetParts.join(":")));
    }
  }

  hasRule(code: string): boolean {
    return this.#ignoredCodes.has(code);
  }

  /** Whether the rule `code` is ignored for `plugin`, for `form`, or for its topic, branch or quest. */
  isIgnored(code: string, plugin: string, form: Form | undefined): boolean {
    if (this.hasRule(code)) return true;
    if (this.#targetsByCode.size === 0) return false;
    const topic = isLine(form) ? form.topic : isTopic(form) ? form : undefined;
    const quest = form && "quest" in form ? form.quest : undefined;
    const targets = [plugin, form?.id, topic?.id, topic?.branchId, quest?.id];
    return [code, ALL_RULES].some((rule) => targets.some((name) => this.#targetsByCode.get(rule)?.has(name)));
  }

  #addTarget(code: string, target: LoadOrderFormId | string): void {
    this.#targetsByCode.getOrInsertComputed(code, () => new Set<LoadOrderFormId | string | undefined>()).add(target);
  }
}

function resolveTarget(order: LoadOrder, text: string): LoadOrderFormId | string {
  const name = text.trim();
  return (
    order.plugin(name)?.name ??
    order.idOf(order.ownerOf(name)?.missing ? name : (order.find(name) ?? order.require(name)))
  );
}
