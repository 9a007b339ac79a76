import { KNOWN_FORMS } from "../../schema/conditions/index.js";
import { ENGINE_OWNER, formatFormKey, type FormKey } from "../formid/index.js";

export interface KnownForm {
  readonly key: FormKey;
  readonly type: string;
  readonly editorId: string;
}

let knownForms: Map<string, KnownForm> | undefined;

function indexKnownForms(): Map<string, KnownForm> {
  const forms = Object.entries(KNOWN_FORMS).flatMap(([type, objectIds]) =>
    Object.entries(objectIds).map(([editorId, objectId]) => ({
      key: formatFormKey(objectId, ENGINE_OWNER),
      type,
      editorId,
    })),
  );
  return new Map(forms.flatMap((form) => [form.key, form.editorId].map((name) => [name.toLowerCase(), form])));
}

/** Looks up a common form of Skyrim.esm by its form key or editor ID, ignoring case. */
export function findKnownForm(name: string): KnownForm | undefined {
  return (knownForms ??= indexKnownForms()).get(name.toLowerCase());
}
