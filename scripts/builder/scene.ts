import { encodeConditions, type Condition } from "./conditions.js";
import { OLD_SCRIPTS } from "./dialogue.js";
import { encodeLinkSubrecord, encodeLinkSubrecords, encodeStringSubrecord, encodeSubrecord } from "./subrecords.js";
import { buildRecord, type RecordNode, type RecordOptions } from "./tree.js";
import { packFlags, encodeFloat32, encodeUint16, encodeUint32, type FlagOptions } from "./values.js";
import { createSceneFragments, encodeVmad, type Fragments, type Script, type VmadFormat } from "./vmad.js";
import { deferPart, type Link, type Part } from "./writer.js";

const SCENE_FLAGS = { beginOnQuestStart: 0x1, stopQuestOnEnd: 0x2, repeats: 0x8, interruptible: 0x10 };

export interface Phase {
  name?: string;
  startConditions?: readonly Condition[];
  completionConditions?: readonly Condition[];
}

/** `phase` defaults to the index of the action in `actions`. */
export type SceneAction = { alias: number; phase?: number; endPhase?: number } & (
  { topic: Link } | { packages: readonly Link[] } | { seconds: number }
);

export interface SceneOptions extends RecordOptions, FlagOptions<typeof SCENE_FLAGS> {
  quest: Link;
  actions?: readonly SceneAction[];
  /** Defaults to one phase per action. */
  phases?: readonly Phase[];
  /** The alias IDs of the actors. Defaults to the aliases in `actions`. */
  actors?: readonly number[];
  conditions?: readonly Condition[];
  /** Writes the legacy layout: with unused script blocks, and without the newer subrecords. */
  oldForm?: boolean;
  scripts?: readonly Script[];
  fragments?: Fragments & { phases?: readonly number[] };
  vmadFormat?: VmadFormat;
}

export function buildScene(id: Link, options: SceneOptions): RecordNode {
  const { actions = [], oldForm = false, scripts, fragments } = options;
  const phases = options.phases ?? actions.map((): Phase => ({}));
  const actors = options.actors ?? [...new Set(actions.map(({ alias }) => alias))];
  const tail = fragments && createSceneFragments(fragments, fragments.phases);
  const fields = deferPart(() => [
    (scripts || tail) && encodeVmad(scripts ?? [], tail, options.vmadFormat),
    encodeSubrecord("FNAM", encodeUint32(packFlags(SCENE_FLAGS, options))),
    phases.map((phase) => encodePhase(phase, oldForm)),
    actors.map((alias) => [
      encodeSubrecord("ALID", encodeUint32(alias)),
      !oldForm && [encodeSubrecord("LNAM", encodeUint32(0)), encodeSubrecord("DNAM", encodeUint32(0x1a))],
    ]),
    actions.map((action, position) => encodeAction(action, position, oldForm)),
    oldForm && OLD_SCRIPTS,
    encodeLinkSubrecord("PNAM", options.quest),
    encodeSubrecord("INAM", encodeUint32(actions.length)),
    !oldForm && encodeSubrecord("VNAM", encodeUint32(3, 3, 3, 3)),
    encodeConditions(options.conditions),
  ]);
  return buildRecord("SCEN", id, fields, options);
}

const encodePhase = (phase: Phase, oldForm: boolean): Part => [
  encodeSubrecord("HNAM"),
  encodeStringSubrecord("NAM0", phase.name ?? ""),
  encodeConditions(phase.startConditions),
  encodeSubrecord("NEXT"),
  encodeConditions(phase.completionConditions),
  oldForm ? OLD_SCRIPTS : encodeSubrecord("NEXT"),
  encodeSubrecord("WNAM", encodeUint32(200)),
  encodeSubrecord("HNAM"),
];

function encodeAction(action: SceneAction, position: number, oldForm: boolean): Part {
  const { phase = position, endPhase = phase } = action;
  const [kind, body] = encodeActionBody(action, oldForm);
  return [
    encodeSubrecord("ANAM", encodeUint16(kind)),
    encodeStringSubrecord("NAM0", ""),
    encodeSubrecord("ALID", encodeUint32(action.alias)),
    encodeSubrecord("INAM", encodeUint32(position + 1)),
    encodeSubrecord("SNAM", encodeUint32(phase)),
    encodeSubrecord("ENAM", encodeUint32(endPhase)),
    body,
    encodeSubrecord("ANAM"),
  ];
}

function encodeActionBody(action: SceneAction, oldForm: boolean): [kind: number, body: Part] {
  if ("packages" in action) return [1, encodeLinkSubrecords("PNAM", action.packages)];
  if ("seconds" in action) return [2, encodeSubrecord("SNAM", encodeFloat32(action.seconds))];
  const looping = [encodeSubrecord("DMAX", encodeFloat32(10)), encodeSubrecord("DMIN", encodeFloat32(1))];
  const emotion = !oldForm && [encodeSubrecord("DEMO", encodeUint32(0)), encodeSubrecord("DEVA", encodeUint32(0))];
  return [0, [encodeLinkSubrecord("DATA", action.topic), encodeSubrecord("HTID", encodeUint32(-1)), looping, emotion]];
}
