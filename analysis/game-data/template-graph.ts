// The inheritance of one template flag, as a graph: an actor that inherits points to its template, and a leveled list
// to its entries. Each node is summarized once from its children, so nested lists cost time linear in their number.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";

export interface TemplateNode<Source> {
  /** Set for an actor that has its own data. */
  readonly source?: Source;
  readonly children: readonly LoadOrderFormId[];
  readonly isLeveledList?: boolean;
  /** A missing master or a malformed record conceals the node. */
  readonly isUnknown?: boolean;
}

/** The values that an inherited field can have. A leveled list can yield several. */
export interface InheritedValues<Value> {
  readonly values: readonly Value[];
  /** False if a missing master, a malformed record or a template cycle may conceal other values. */
  readonly complete: boolean;
  readonly isLeveled: boolean;
}

/** Selects a value of a source. Results are cached by the identity of the selector. */
export interface ValueSelector<Source, Value> {
  /** Returns undefined if the value is unknown. */
  read(source: Source): Value | undefined;
  /** If set, further distinct values are dropped. */
  readonly maxValueCount?: number;
}

const UNKNOWN_VALUES: InheritedValues<never> = { values: [], complete: false, isLeveled: false };

export class TemplateGraph<Source> {
  readonly #nodes = new Map<LoadOrderFormId, TemplateNode<Source>>();
  readonly #summaries = new Map<unknown, Map<LoadOrderFormId, InheritedValues<unknown>>>();
  #parents: Map<LoadOrderFormId, LoadOrderFormId[]> | undefined;

  constructor(
    private readonly readNode: (form: LoadOrderFormId) => TemplateNode<Source>,
    private readonly listRoots: () => Iterable<LoadOrderFormId>,
  ) {}

  collectValues<Value>(root: LoadOrderFormId, selector: ValueSelector<Source, Value>): InheritedValues<Value> {
    const summaries = this.#summaries.getOrInsertComputed(selector, () => new Map()) as Map<
      LoadOrderFormId,
      InheritedValues<Value>
    >;
    // An iterative post-order traversal. A form is unknown until it is summarized, which is what a cycle then sees.
    const stack = [{ form: root, isExpanded: false }];
    while (stack.length > 0) {
      const { form, isExpanded } = stack.pop()!;
      if (isExpanded) {
        summaries.set(form, summarizeNode(this.#getNode(form), selector, summaries));
      } else if (!summaries.has(form)) {
        summaries.set(form, UNKNOWN_VALUES);
        stack.push({ form, isExpanded: true });
        for (const child of this.#getNode(form).children) stack.push({ form: child, isExpanded: false });
      }
    }
    const summary = summaries.get(root)!;
    return summary.values.length > 0 ? summary : { ...summary, complete: false };
  }

  /** Returns `form` and every form that can inherit from it. */
  findAncestors(form: LoadOrderFormId): Set<LoadOrderFormId> {
    const parents = (this.#parents ??= this.#indexParents());
    const ancestors = new Set([form]);
    for (const ancestor of ancestors) for (const parent of parents.get(ancestor) ?? []) ancestors.add(parent);
    return ancestors;
  }

  #indexParents(): Map<LoadOrderFormId, LoadOrderFormId[]> {
    const parents = new Map<LoadOrderFormId, LoadOrderFormId[]>();
    const forms = new Set(this.listRoots());
    for (const form of forms) {
      for (const child of this.#getNode(form).children) {
        parents.getOrInsert(child, []).push(form);
        forms.add(child);
      }
    }
    return parents;
  }

  #getNode(form: LoadOrderFormId): TemplateNode<Source> {
    return this.#nodes.getOrInsertComputed(form, this.readNode);
  }
}

function summarizeNode<Source, Value>(
  { source, children, isLeveledList = false, isUnknown }: TemplateNode<Source>,
  selector: ValueSelector<Source, Value>,
  summaries: ReadonlyMap<LoadOrderFormId, InheritedValues<Value>>,
): InheritedValues<Value> {
  if (isUnknown) return UNKNOWN_VALUES;
  if (source) {
    const value = selector.read(source);
    return value === undefined ? UNKNOWN_VALUES : { values: [value], complete: true, isLeveled: false };
  }
  const parts = children.map((child) => summaries.get(child)!);
  if (!isLeveledList && parts.length === 1) return parts[0];
  const values = [...new Set(parts.flatMap((part) => part.values))].slice(0, selector.maxValueCount);
  return { values, complete: parts.every(({ complete }) => complete), isLeveled: isLeveledList };
}
