// Reads the compiled condition node (schema/compiler/condition-node.ts) into a `Condition`.

import type { Member } from "../decode/index.js";
import type { ValueSource } from "./cell-cursor.js";
import { formatCall, formatCondition } from "./format-condition.js";
import { Condition, type RecordView } from "./record-types.js";
import type { Reader } from "./scalar-readers.js";

type StoredName = Exclude<keyof Condition, "call" | "toString" | "toJSON">;

interface MemberReader<Value> {
  readonly offset: number;
  read(cursor: ValueSource, address: number): Value;
}

type MemberReaders = { readonly [Name in StoredName]: MemberReader<Condition[Name]> };

class DecodedCondition extends Condition {
  declare readonly function: Condition["function"];
  declare readonly functionIndex: Condition["functionIndex"];
  declare readonly parameter1: Condition["parameter1"];
  declare readonly parameter2: Condition["parameter2"];
  declare readonly operator: Condition["operator"];
  declare readonly value: Condition["value"];
  declare readonly or: Condition["or"];
  declare readonly runOn: Condition["runOn"];
  declare readonly reference: Condition["reference"];
  declare readonly runOnSelector: Condition["runOnSelector"];
  declare readonly swapsSubjectAndTarget: Condition["swapsSubjectAndTarget"];
  readonly #record: RecordView;

  /** One call site for each member lets V8 inline its reader. Their order is the order of the members in JSON. */
  constructor(members: MemberReaders, cursor: ValueSource, address: number) {
    super();
    this.function = members.function.read(cursor, address + members.function.offset);
    this.functionIndex = members.functionIndex.read(cursor, address + members.functionIndex.offset);
    this.parameter1 = members.parameter1.read(cursor, address + members.parameter1.offset);
    this.parameter2 = members.parameter2.read(cursor, address + members.parameter2.offset);
    this.operator = members.operator.read(cursor, address + members.operator.offset);
    this.value = members.value.read(cursor, address + members.value.offset);
    this.or = members.or.read(cursor, address + members.or.offset);
    this.runOn = members.runOn.read(cursor, address + members.runOn.offset);
    this.reference = members.reference.read(cursor, address + members.reference.offset);
    this.runOnSelector = members.runOnSelector.read(cursor, address + members.runOnSelector.offset);
    this.swapsSubjectAndTarget = members.swapsSubjectAndTarget.read(
      cursor,
      address + members.swapsSubjectAndTarget.offset,
    );
    this.#record = cursor.record;
  }

  get call(): string {
    return formatCall(this, this.#record);
  }

  toString(): string {
    return formatCondition(this);
  }
}

export function createConditionReader(members: readonly Member[], getReader: (node: number) => Reader): Reader {
  const readers = Object.fromEntries(
    members.map(({ name, node, offset }) => [name, { offset, read: getReader(node) }]),
  );
  return (cursor, address) => new DecodedCondition(readers as unknown as MemberReaders, cursor, address);
}
