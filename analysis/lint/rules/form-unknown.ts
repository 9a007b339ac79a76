import { collectQueryViolations, listQueryForms } from "../helpers/condition-violations.js";
import type { Rule } from "../rule.js";

const FIX = "Choose the record again, or remove the condition.";

export const formUnknown: Rule = {
  code: "form-unknown",
  severity: "warning",
  summary: "A condition references a record that does not exist, or runs on a null reference",
  explainsUnsaidLines: true,
  check: (context) =>
    collectQueryViolations(context, (query) => {
      if (query.runOn?.kind === "form" && query.runOn.id === 0) {
        return (text) => ({
          message: `${text} has Run On set to Reference, but the reference is null.`,
          fix: FIX,
          cause: text,
        });
      }
      const id = listQueryForms(query).find((form) => context.describeInvalidReference(form.id))?.id;
      if (id === undefined) return null;
      return (text) => ({
        message: `${text} references ${context.getLabel(id)}, which ${context.describeInvalidReference(id)}.`,
        fix: FIX,
        cause: id,
      });
    }),
};
