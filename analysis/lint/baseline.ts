// Lints a part of the load order, to learn which violations exist without the other plugins. It runs only the rules
// of the violations in question, and only on their records.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { LoadOrder, type OrderEntry } from "../../bindings/load-order/index.js";
import { Dialogue, DialogueFiles, isQuest } from "../dialogue/index.js";
import { listLoadedPlugins, Scope } from "../voices/index.js";
import { LintContext } from "./context.js";
import type { Form } from "./rule.js";
import { runRules, type Violation } from "./run-rules.js";

/** Opens the dialogue of `plugins` and their masters. It reuses their indexes, and reads no SEQ file. */
function openSubset({ order, files }: Dialogue, plugins: readonly OrderEntry[]): Dialogue {
  const included = new Set(plugins);
  for (const plugin of included) for (const master of plugin.missing ? [] : plugin.masters) included.add(master);
  const plannedPlugins = order.plan.plugins.filter((_, position) => included.has(order.plugins[position]));
  const subset = new LoadOrder({ ...order.plan, plugins: plannedPlugins, subject: undefined });
  return new Dialogue(subset, new DialogueFiles(subset, files.voices));
}

/** Returns the forms that must be in scope for a rule to check `form`. A rule may find a quest's fault in its lines. */
function listCheckedForms(form: Form): Form[] {
  if (isQuest(form)) return [form, ...form.topics.flatMap(({ lines }) => lines)];
  const { quest } = form as Exclude<Form, { scenes: unknown }>;
  return quest?.record ? [form, quest] : [form];
}

const getGroupKey = ({ rule, severity, form }: Violation): string => `${rule.code} ${severity} ${form?.key}`;

/** Compares the violations of the whole load order with those of its subsets. */
export class Baseline {
  readonly #dialogue: Dialogue;
  readonly #countsByGroup: ReadonlyMap<string, number>;

  constructor(dialogue: Dialogue, allViolations: readonly Violation[]) {
    this.#dialogue = dialogue;
    const groups = Map.groupBy(allViolations, getGroupKey);
    this.#countsByGroup = new Map(groups.entries().map(([key, group]) => [key, group.length]));
  }

  /** Splits `violations` by whether they also occur if only `plugins` and their masters are loaded. */
  async partition(
    plugins: readonly OrderEntry[],
    violations: readonly Violation[],
  ): Promise<{ present?: Violation[]; absent?: Violation[] }> {
    if (violations.length === 0) return {};
    const subset = openSubset(this.#dialogue, plugins);
    const forms = new Set(violations.map(({ form }) => form!));
    const checkedForms = new Set(forms.values().flatMap(listCheckedForms));
    const ids = new Set<LoadOrderFormId>(checkedForms.values().map(({ key }) => subset.order.idOf(key)));
    const context = new LintContext(subset, new Scope(subset.model, listLoadedPlugins(subset.order), ids));
    const rules = [...new Set(violations.map(({ rule }) => rule))];
    const subsetGroups = Map.groupBy(await runRules(context, rules), getGroupKey);

    return Object.groupBy(violations, (violation) => {
      const key = getGroupKey(violation);
      const group = subsetGroups.get(key) ?? [];
      // A message can change while the fault remains, as after a rename. So a record must also have gained a violation.
      const isPresent =
        group.length >= this.#countsByGroup.get(key)! || group.some(({ message }) => message === violation.message);
      return isPresent ? "present" : "absent";
    });
  }
}
