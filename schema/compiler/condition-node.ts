// The fields of a CTDA as one fixed node. What its parameters hold depends on its function and its flags, so they are
// `Select` nodes, which are resolved only when they are read.

import { CTDA_BYTES, CTDA_OPERATOR_SHIFT, Ctda, CtdaFlag, RunOn } from "../../assembly/conditions/ctda-layout.js";
import {
  CountKind,
  EnumFormat,
  NodeFlag,
  NodeKind,
  TEXT_REFERENCE_BYTES,
} from "../../assembly/decode/schema-layout.js";
import {
  CONDITION_FUNCTIONS,
  CONDITION_OPERATORS,
  EVENT_FUNCTIONS,
  PARAMETER_TYPES,
  type ParameterKind,
  RUN_ON_NAMES,
  VATS_VALUES,
} from "../conditions/index.js";
import { PLACED_TYPES, type Storage } from "../language/index.js";
import type { Member, NodeWriter } from "./node-writer.js";
import type { TableRow } from "./schema-writer.js";

const PARAMETER_OFFSETS = [Ctda.Parameter1, Ctda.Parameter2];

/** Where the decoder's copy of a CTDA keeps the text of the parameter with `parameterIndex`. */
export function getTextOffset(parameterIndex: number): number {
  return CTDA_BYTES + parameterIndex * TEXT_REFERENCE_BYTES;
}

export function addConditionNode(writer: NodeWriter): number {
  const absent = writer.addNode({ kind: NodeKind.Skip, size: 0 });
  const integer = writer.addScalar(NodeKind.Number, "i32");
  const float = writer.addScalar(NodeKind.Number, "f32");

  /** For the field at `offset`, by the bits under `mask` of the number at `selectorOffset`. */
  const addSelect = (
    offset: number,
    [selectorOffset, storage, mask]: [Ctda, Storage, number?],
    cases: TableRow[],
    child: number,
  ): number =>
    writer.addCases(cases, {
      kind: NodeKind.Select,
      size: 4,
      storage,
      operand: selectorOffset - offset,
      child,
      ...(mask && { mask }),
    });

  const addWrapper = (name: string): number =>
    writer.addMembers([{ name, node: integer, offset: 0 }], { kind: NodeKind.Struct, size: 4 });

  function addParameter(kind: ParameterKind, parameterIndex: number): number {
    const offset = PARAMETER_OFFSETS[parameterIndex];
    switch (kind.valueType) {
      case "reference": {
        const cases: TableRow[] = [
          [0, writer.addLink(kind.targets)],
          [CtdaFlag.UsesPackageData, addWrapper("packageData")],
        ];
        return addSelect(
          offset,
          [Ctda.OperatorAndFlags, "u8", CtdaFlag.UsesAliases | CtdaFlag.UsesPackageData],
          cases,
          addWrapper("alias"),
        );
      }
      case "form":
        return writer.addLink(kind.targets);
      case "integer":
        return integer;
      case "float":
        return float;
      case "enum":
        return writer.addEnum("i32", kind.names);
      case "text": {
        const child = writer.addNode({ kind: NodeKind.Text, countKind: CountKind.Rest });
        return writer.addNode({
          kind: NodeKind.TextReference,
          size: 4,
          child,
          operand: getTextOffset(parameterIndex) - offset,
        });
      }
      case "alias":
      case "packageData":
        return addWrapper(kind.valueType);
      case "eventSelector":
        return writer.addEnum("u32", EVENT_FUNCTIONS, { operand: EnumFormat.EventSelector });
      case "vatsValue": {
        const cases = Object.entries(VATS_VALUES).map(([key, selected]): TableRow => [
          Number(key),
          addParameter(selected, parameterIndex),
        ]);
        return addSelect(offset, [Ctda.Parameter1, "i32"], cases, integer);
      }
    }
  }

  /** The parameters of an unknown function are integers. */
  function addParameterMember(parameterIndex: number): Member {
    const offset = PARAMETER_OFFSETS[parameterIndex];
    const cases = Array.from(CONDITION_FUNCTIONS.values(), ({ index, parameters }): TableRow => {
      const type = parameters.at(parameterIndex);
      return [index, type ? addParameter(PARAMETER_TYPES[type], parameterIndex) : absent];
    });
    return {
      name: `parameter${parameterIndex + 1}`,
      offset,
      node: addSelect(offset, [Ctda.Function, "u16"], cases, integer),
    };
  }

  const addFlagMember = (name: string, mask: CtdaFlag): Member => ({
    name,
    offset: Ctda.OperatorAndFlags,
    node: writer.addScalar(NodeKind.Boolean, "u8", { mask }),
  });
  const addRunOnMember = (name: string, offset: Ctda, cases: TableRow[]): Member => ({
    name,
    offset,
    node: addSelect(offset, [Ctda.RunOn, "u32"], cases, absent),
  });
  const functionNames = Object.fromEntries(
    Array.from(CONDITION_FUNCTIONS.values(), ({ index, name }) => [index, name]),
  );

  // In file order, which is the order of the FormID output.
  const members: Member[] = [
    { name: "bytes", offset: 0, node: writer.addNode({ kind: NodeKind.ConditionBytes, size: CTDA_BYTES }) },
    {
      name: "operator",
      offset: Ctda.OperatorAndFlags,
      node: writer.addEnum("u8", CONDITION_OPERATORS, { mask: (0xff << CTDA_OPERATOR_SHIFT) & 0xff }),
    },
    addFlagMember("or", CtdaFlag.Or),
    addFlagMember("swapsSubjectAndTarget", CtdaFlag.SwapsSubjectAndTarget),
    {
      name: "value",
      offset: Ctda.Value,
      node: addSelect(
        Ctda.Value,
        [Ctda.OperatorAndFlags, "u8", CtdaFlag.UsesGlobal],
        [[0, float]],
        writer.addLink(["GLOB"]),
      ),
    },
    {
      name: "function",
      offset: Ctda.Function,
      node: writer.addEnum("u16", functionNames, { operand: EnumFormat.Function }),
    },
    { name: "functionIndex", offset: Ctda.Function, node: writer.addScalar(NodeKind.Number, "u16") },
    addParameterMember(0),
    addParameterMember(1),
    { name: "runOn", offset: Ctda.RunOn, node: writer.addEnum("u32", RUN_ON_NAMES) },
    addRunOnMember("reference", Ctda.Reference, [[RunOn.Reference, writer.addLink(PLACED_TYPES)]]),
    addRunOnMember("runOnSelector", Ctda.RunOnSelector, [
      [RunOn.QuestAlias, integer],
      [RunOn.PackageData, integer],
      [RunOn.EventData, writer.addEnum("u16", {}, { operand: EnumFormat.EventMember })],
    ]),
  ];
  const child = writer.addMembers(members, { kind: NodeKind.Struct, size: CTDA_BYTES, flags: NodeFlag.IsCondition });
  return writer.addNode({ kind: NodeKind.Condition, child });
}
