// Compiles the schema into the tables that the core's decoder interprets. The build runs it; users never do.

import {
  CountKind,
  GroupField,
  MAX_RECORD_FIELDS,
  NodeKind,
  RecordSlot,
  SchemaField,
} from "../../assembly/decode/schema-layout.js";
import { STATE_SHIFT, StepField, StepKind, TypeField } from "../../assembly/decode/schema-layout.js";
import {
  COMMON_HEADER_FLAGS,
  CONDITION_MEMBERS,
  type GroupNode,
  isValueless,
  type MachineStep,
  type MemberPosition,
  record,
  type RecordNode,
  signatureOf,
  type SubrecordNode,
  SubrecordStateMachine,
} from "../language/index.js";
import { SCHEMAS } from "../records/index.js";
import { getTextOffset } from "./condition-node.js";
import { minimizeStates } from "./minimize-states.js";
import { NodeWriter } from "./node-writer.js";
import { type FieldLayout, isConditionList, type ObjectLayout, ObjectLayouts } from "./object-layouts.js";
import { type TableRow, toWords } from "./schema-writer.js";
import { ValueCompiler } from "./value-compiler.js";
import { listCapturedVariables, listFreeVariables } from "./variables.js";

type SubrecordPosition = MemberPosition<SubrecordNode>;
type StepFields = Partial<Record<StepField, number>>;

const EDITOR_ID = "editorId";

export function compileSchema(): Uint8Array {
  const writer = new NodeWriter();
  const values = new ValueCompiler(writer);
  const context: Context = {
    writer,
    values,
    layouts: new ObjectLayouts(writer, values),
    commonFields: addCommonFields(writer),
    actionCount: 0,
  };
  const types = Object.entries(SCHEMAS).map(([type, schema]): TableRow => [
    signatureOf(type),
    new TypeCompiler(context, schema).compile(),
  ]);
  writer.setWord(SchemaField.Types, writer.addTable(types));
  writer.setWord(SchemaField.UnknownType, new TypeCompiler(context, record("Unknown type", [])).compile());
  writer.setWord(SchemaField.ActionCount, context.actionCount);
  return writer.toBytes();
}

interface Context {
  readonly writer: NodeWriter;
  readonly values: ValueCompiler;
  readonly layouts: ObjectLayouts;
  readonly commonFields: readonly FieldLayout[];
  actionCount: number;
}

function addCommonFields(writer: NodeWriter): FieldLayout[] {
  const undecoded = writer.addNode({ kind: NodeKind.List, child: writer.addScalar(NodeKind.Number, "u32") });
  const fields: FieldLayout[] = [];
  fields[RecordSlot.Undecoded] = { name: "undecoded", node: undecoded, defaultNode: undecoded };
  fields[RecordSlot.EditorId] = {
    name: EDITOR_ID,
    node: writer.addNode({ kind: NodeKind.Text, countKind: CountKind.Rest }),
    defaultNode: 0,
  };
  fields[RecordSlot.IsDamaged] = {
    name: "isDamaged",
    node: writer.addNode({ kind: NodeKind.True, size: 0 }),
    defaultNode: writer.addNode({ kind: NodeKind.Boolean, size: 0 }),
  };
  return fields;
}

class TypeCompiler {
  readonly #context: Context;
  readonly #schema: RecordNode;
  readonly #machine: SubrecordStateMachine;
  readonly #layout: ObjectLayout;
  readonly #actions: ReadonlyMap<SubrecordPosition, StepFields>;

  constructor(context: Context, schema: RecordNode) {
    this.#context = context;
    this.#schema = schema;
    this.#machine = new SubrecordStateMachine(schema);
    this.#layout = context.layouts.layOutRecord(context.commonFields, schema.members);
    if (this.#layout.offsets.size > MAX_RECORD_FIELDS) {
      throw new Error(
        `${schema.title} has ${this.#layout.offsets.size} fields, expected at most ${MAX_RECORD_FIELDS}.`,
      );
    }
    const { positions } = this.#machine;
    const sharedVariables = positions.flatMap(({ node }) => listFreeVariables(node.value));
    this.#actions = new Map(positions.map((position) => [position, this.#describeAction(position, sharedVariables)]));
  }

  /** Returns the address of the type. */
  compile(): number {
    const { writer } = this.#context;
    const states = [undefined, ...this.#machine.positions];
    const signatures = [...new Set(this.#machine.positions.map(({ node }) => node.signature))];
    const minimized = minimizeStates(
      states.map((state, stateIndex) =>
        signatures.map((signature) => {
          const step = this.#machine.findStep(state, signature);
          return step
            ? { step: this.#addStep(step), nextState: states.indexOf(step.nextState) }
            : { step: 0, nextState: stateIndex };
        }),
      ),
    );
    const rows = signatures.map((signature, input): TableRow => {
      const transitions = minimized.map((state) => (state[input].nextState << STATE_SHIFT) | state[input].step);
      return [signatureOf(signature), writer.addWords(transitions)];
    });
    const steps = new Set(minimized.flatMap((state) => state.map(({ step }) => step)));
    steps.delete(0);
    return writer.addFields(
      {
        [TypeField.Record]: this.#layout.node,
        [TypeField.Transitions]: writer.addTable(rows),
        [TypeField.Steps]: writer.addWords([...steps, 0]),
        [TypeField.Title]: writer.addName(this.#schema.title),
        [TypeField.HeaderFlags]: writer.addFlags("u32", { ...COMMON_HEADER_FLAGS, ...this.#schema.headerFlags }),
        [TypeField.Action]: this.#context.actionCount++,
      },
      TypeField.End,
    );
  }

  #addStep({ position, enteredGroups, opensItems }: MachineStep): number {
    const { writer, layouts } = this.#context;
    const groups = enteredGroups
      .filter(({ node }) => !isConditionList(node))
      .flatMap((group) =>
        toWords(
          {
            [GroupField.Object]: layouts.layOutGroup(group.node).node,
            [GroupField.List]: group.node.repeats ? layouts.addListNode(group.node) : 0,
            [GroupField.Offset]: this.#getOffset(group, group.node.name),
            [GroupField.Depth]: group.depth,
          },
          GroupField.End,
        ),
      );
    const entry = groups.length > 0 && {
      [StepField.Groups]: writer.addWords([...groups, 0]),
      [StepField.OpensItems]: Number(opensItems),
    };
    return writer.addFields({ ...this.#actions.get(position), ...entry }, StepField.End);
  }

  /** The offset of the field `name` in the object that holds `position`. */
  #getOffset({ parent }: MemberPosition, name: string): number {
    return (parent ? this.#context.layouts.layOutGroup(parent.node) : this.#layout).offsets.get(name)!;
  }

  /** What all steps to `position` have in common. */
  #describeAction(position: SubrecordPosition, sharedVariables: readonly string[]): StepFields {
    const { writer, values } = this.#context;
    const { value } = position.node;
    return {
      [StepField.Action]: this.#context.actionCount++,
      [StepField.Node]: values.compile(value),
      [StepField.Depth]: position.depth,
      [StepField.RecordFields]: writer.addWords([
        ...this.#listRecordFields(position).map((name) => writer.addName(name)),
        0,
      ]),
      [StepField.SharesVariable]: Number(listCapturedVariables(value).some((name) => sharedVariables.includes(name))),
      ...this.#describeStore(position),
    };
  }

  #describeStore(position: SubrecordPosition): StepFields {
    const { writer, values, layouts } = this.#context;
    const { node, parent } = position;
    if (parent && isConditionList(parent.node)) return this.#describeConditionStore(parent, node);
    if (this.#isEditorId(node))
      return { [StepField.Kind]: StepKind.EditorId, [StepField.Offset]: this.#layout.offsets.get(EDITOR_ID) };
    if (node.kind === "spread") {
      const members = Object.entries(node.value.fields).map(([name, value]) => ({
        node: values.compile(value),
        ...(isValueless(value) ? { name: undefined, offset: 0 } : { name, offset: this.#getOffset(position, name) }),
      }));
      return {
        [StepField.Kind]: StepKind.Spread,
        [StepField.Node]: writer.addMembers(members, { kind: NodeKind.Object }),
      };
    }
    if (node.kind !== "field") return { [StepField.Kind]: StepKind.Discard };
    return {
      [StepField.Kind]: node.repeats ? StepKind.Append : StepKind.Assign,
      [StepField.Offset]: this.#getOffset(position, node.name),
      [StepField.List]: node.repeats ? layouts.addListNode(node) : 0,
    };
  }

  #describeConditionStore(list: MemberPosition<GroupNode>, node: SubrecordNode): StepFields {
    const parameterIndex = CONDITION_MEMBERS.indexOf(node) - 1;
    if (parameterIndex >= 0)
      return { [StepField.Kind]: StepKind.ConditionText, [StepField.Offset]: getTextOffset(parameterIndex) };
    return {
      [StepField.Kind]: StepKind.Append,
      [StepField.Depth]: list.depth,
      [StepField.Offset]: this.#getOffset(list, list.node.name),
      [StepField.List]: this.#context.layouts.addListNode(list.node),
    };
  }

  #isEditorId({ kind, signature }: SubrecordNode): boolean {
    return kind === "ignored" && signature === "EDID";
  }

  #listRecordFields(position: SubrecordPosition): string[] {
    if (position.node.kind === "ignored") return this.#isEditorId(position.node) ? [EDITOR_ID] : [];
    let outermost: MemberPosition = position;
    while (outermost.parent) outermost = outermost.parent;
    const { node } = outermost;
    if (node.kind === "spread")
      return Object.keys(node.value.fields).filter((name) => !isValueless(node.value.fields[name]));
    return "name" in node ? [node.name] : [];
  }
}
