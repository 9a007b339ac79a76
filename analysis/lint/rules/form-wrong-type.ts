import { collectQueryViolations, listQueryForms } from "../helpers/condition-violations.js";
import type { Rule } from "../rule.js";

/** A longer list of record types would not help the reader. */
const MAX_LISTED_TYPES = 3;

export const formWrongType: Rule = {
  code: "form-wrong-type",
  severity: "warning",
  summary: "A condition has a record of a type that its function does not take",
  explainsUnsaidLines: true,
  check: (context) =>
    collectQueryViolations(context, (query) => {
      for (const { id, types } of listQueryForms(query)) {
        const type = context.order.typeOf(id);
        if (type === undefined || types.length === 0 || types.includes(type)) continue;
        const expected = types.length > MAX_LISTED_TYPES ? "another type" : types.join(" or ");
        return (text) => ({
          message: `${text} references ${context.getLabel(id)}, which is a ${type} record. Expected ${expected}.`,
          fix: "Choose the record again. A FormID that was renumbered or a changed master list can cause this.",
          cause: id,
        });
      }
      return null;
    }),
};
