import type { AnyRecord, Link, RecordOf } from "./record-types.js";

/** Returns the quest whose aliases the conditions of `record` refer to. A link may lead into a missing master. */
export function findOwningQuest(record: AnyRecord | undefined): RecordOf<"QUST"> | Link<"QUST"> | null | undefined {
  switch (record?.type) {
    case "QUST":
      return record;
    case "INFO": {
      // Use the winning topic: this plugin's version may be a partial override without a quest.
      const topic = record.parent && record.plugin.resolver.findRecord(record.parent.fileFormId);
      return topic?.type === "DIAL" ? topic.quest : undefined;
    }
    case "DIAL":
    case "SCEN":
      return record.quest;
    case "PACK":
    case "MESG":
      return record.ownerQuest;
    default:
      return undefined;
  }
}
