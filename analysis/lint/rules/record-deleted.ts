import type { Rule } from "../rule.js";

export const recordDeleted: Rule = {
  code: "record-deleted",
  severity: "warning",
  summary: "A plugin deletes a line, a topic or a branch of another plugin",
  explainsUnsaidLines: true,
  *check({ model, order, scope }) {
    const branches = Array.from(order.winners("DLBR").ids, (id) => model.findBranch(id)!);
    const forms = [...branches, ...model.topics, ...model.lines.filter(({ isDeleted }) => isDeleted)];
    for (const form of forms) {
      const { record } = form;
      const owner = record?.isDeleted && scope.has(form) ? order.ownerOf(form.id) : undefined;
      if (!owner || owner === record!.plugin) continue;
      yield {
        form,
        message: `${record!.plugin.name} deletes this record of ${owner.name}, which removes its dialogue and breaks every reference to it.`,
        fix: "Restore the record. To disable a line, give it a condition that never passes.",
        cause: owner,
      };
    }
  },
};
