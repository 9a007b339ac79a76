import type { Argument } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import { collectConditionViolations } from "../helpers/condition-violations.js";
import type { Rule } from "../rule.js";

export const aliasUnknown: Rule = {
  code: "alias-unknown",
  severity: "warning",
  summary: "A condition or a scene uses an alias that its quest does not have",
  explainsUnsaidLines: true,
  check(context) {
    const { quests } = context.evaluator.gameData;
    const isAliasMissing = (quest: LoadOrderFormId, alias: number): boolean =>
      quests.get(quest)?.aliases.has(alias) === false;
    const isUnknown = (argument: Argument | undefined): argument is Exclude<Argument, number | string> =>
      typeof argument === "object" && argument.kind === "alias" && isAliasMissing(argument.id, argument.selector);
    const describeMissingAlias = (quest: LoadOrderFormId, alias: number): string =>
      `the alias ${alias}, which ${context.getLabel(quest)} does not have.`;

    const violations = collectConditionViolations(context, ({ query: { runOn, parameter1, parameter2 } }) => {
      const alias = isUnknown(runOn)
        ? runOn
        : isUnknown(parameter1)
          ? parameter1
          : isUnknown(parameter2)
            ? parameter2
            : null;
      if (!alias) return null;
      return (text) => ({
        message: `${text} uses ${describeMissingAlias(alias.id, alias.selector)}`,
        fix: "Choose the alias again. It was probably deleted, or the condition was copied from another quest.",
        cause: `${alias.id} ${alias.selector}`,
      });
    });
    for (const scene of context.scenes) {
      const quest = scene.quest?.id ?? 0;
      const action = scene.dialogueActions.find(({ alias }) => isAliasMissing(quest, alias));
      if (!action) continue;
      const message = `Phase ${action.phase + 1} is spoken by ${describeMissingAlias(quest, action.alias)}`;
      violations.push({
        form: scene,
        message,
        fix: "Assign the action to another actor.",
        cause: `${quest} ${action.alias}`,
      });
    }
    return violations;
  },
};
