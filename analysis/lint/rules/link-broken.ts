import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { Line, Topic } from "../../dialogue/index.js";
import type { Form, Rule, RuleViolation } from "../rule.js";

/** The fast path for valid references: it decodes no record. */
const hasActiveRecord = (form: Topic | Line | undefined): boolean => form?.record?.isDeleted === false;

export const linkBroken: Rule = {
  code: "link-broken",
  severity: "error",
  summary: "A line or a scene references a topic or a shared info that does not exist",
  explainsUnsaidLines: true,
  check(context) {
    const violations: RuleViolation[] = [];
    const checkReference = (
      form: Form,
      messagePrefix: string,
      id: LoadOrderFormId,
      fix: string,
      type: "DIAL" | "INFO",
    ): void => {
      if (id === 0 || hasActiveRecord(type === "DIAL" ? context.model.findTopic(id) : context.model.findLine(id)))
        return;
      const invalidReason = context.describeInvalidReference(id, type);
      if (invalidReason)
        violations.push({
          form,
          message: `${messagePrefix} ${context.getLabel(id)}, which ${invalidReason}.`,
          fix,
          cause: id,
        });
    };
    for (const line of context.lines) {
      if (!line.topic.record)
        checkReference(
          line,
          "The line belongs to the topic",
          line.topic.id,
          "Move the line to a topic that exists.",
          "DIAL",
        );
      for (const id of line.links)
        checkReference(line, "The line links to", id, "Correct or remove the Link To (TCLT).", "DIAL");
      if (line.has("walkAway"))
        checkReference(line, "The walk-away topic is", line.walkAwayId, "Correct the walk-away topic (TWAT).", "DIAL");
      checkReference(
        line,
        "The line uses the shared info",
        line.sharedInfoId,
        "Choose another shared info (DNAM), or give the line a response.",
        "INFO",
      );
    }
    for (const scene of context.scenes) {
      for (const { topicId, phase } of scene.dialogueActions)
        checkReference(
          scene,
          `Phase ${phase + 1} has the topic`,
          topicId,
          "Correct or remove the dialogue action.",
          "DIAL",
        );
    }
    return violations;
  },
};
