export { CONDITION_OPERATORS, RUN_ON_NAMES } from "./condition-enums.js";
export { CONDITION_FUNCTIONS, type ConditionFunction } from "./condition-functions.js";
export { EVENT_FUNCTIONS, PARAMETER_TYPES, type ParameterKind, VATS_VALUES } from "./condition-parameters.js";
export { formatCallSyntax, type Operand, SUBJECT_KEYWORD } from "./condition-syntax.js";
export { ACTOR_VALUES, FORM_TYPES, SKILLS } from "./engine-names.js";
export { KNOWN_FORMS } from "./known-forms.js";
