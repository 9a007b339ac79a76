import type { Script, VmadFormat } from "../../scripts/builder/index.js";
import type { FormPool } from "./form-pool.js";
import { generateName } from "./text.js";

const PROPERTY_TARGETS = [
  "QUST",
  "QUST",
  "REFR",
  "REFR",
  "ACHR",
  "GLOB",
  "FACT",
  "MISC",
  "SCEN",
  "SPEL",
  "KYWD",
  "MESG",
];

/** One in six VMAD subrecords of Skyrim.esm has an older version or object format. */
export const pickVmadFormat = (forms: FormPool): VmadFormat =>
  forms.pickWeighted([
    [159, { version: 4, objectFormat: 1 }],
    [9, { version: 5, objectFormat: 1 }],
    [832, { version: 5, objectFormat: 2 }],
  ]);

export function generateScript(forms: FormPool, meanProperties: number): Script {
  const properties = forms.generateList(meanProperties, () => [
    generateName(forms) + generateName(forms),
    forms.nextBoolean(0.75)
      ? { object: forms.pickFormId(forms.pick(PROPERTY_TARGETS)) }
      : forms.pick([10, 200, true, { float: 0.5 }]),
  ]);
  return { name: `${generateName(forms)}${generateName(forms)}Script`, properties: Object.fromEntries(properties) };
}

/** Returns the record options that attach a script with the given `probability`, and otherwise undefined. */
export const generateScriptOptions = (
  forms: FormPool,
  probability: number,
  meanProperties: number,
): { scripts: Script[]; vmadFormat: VmadFormat } | undefined =>
  forms.generateOptional(probability, () => ({
    scripts: [generateScript(forms, meanProperties)],
    vmadFormat: pickVmadFormat(forms),
  }));
