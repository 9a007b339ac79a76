// Descriptions of the arguments and options that several commands share.

export const RECORD_HELP =
  "an editor ID, a form key (000801:Mod.esp), a FormID, an NPC's name or part of a line's text";
export const LINE_HELP = "an editor ID, a form key (000801:Mod.esp), a FormID, part of its text or its voice file name";
export const SPEAKER_HELP = 'an NPC by editor ID, form key, FormID or name; a voice type; or "any"';
export const IN_BRANCH_HELP = "the exclusive branch that the NPC is in (default: none)";
