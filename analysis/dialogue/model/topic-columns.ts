// The quest, branch and subtype of every topic. The engine does not reset a topic before loading an override, so omitted
// subrecords keep their values (unverified). All versions are therefore read in load order. Of two versions in one file,
// only the last is used.

import { type LoadOrder, selectLoadedVersions } from "../../../bindings/load-order/index.js";
import { TOPIC_SUBTYPES } from "../../../schema/records/index.js";

const CODES_BY_SUBTYPE = new Map<string | number, string>(TOPIC_SUBTYPES.map(({ code, name }) => [name, code]));

/** Each column is indexed by the topic index of `LineVersionIndex`. A topic that is not loaded has 0 and "". */
export class TopicColumns {
  readonly questIds: Uint32Array;
  readonly branchIds: Uint32Array;
  readonly subtypeCodes: string[];

  constructor(order: LoadOrder, topicCount: number) {
    const questIds = (this.questIds = new Uint32Array(topicCount));
    const branchIds = (this.branchIds = new Uint32Array(topicCount));
    const subtypeCodes = (this.subtypeCodes = new Array<string>(topicCount).fill(""));

    const winners = order.winners("DIAL");
    const selections = selectLoadedVersions(order, "DIAL");
    const table = order.readColumnsSync("DIAL", ["formId", "quest", "branch", "subtype"], selections);
    const ids = table.getColumn("formId").values;
    const quests = table.getColumn("quest").values;
    const branches = table.getColumn("branch").values;
    const subtypes = table.getColumn("subtype");
    const codes = subtypes.dictionary.map((subtype) => CODES_BY_SUBTYPE.get(subtype));
    for (let row = 0; row < ids.length; row++) {
      const topic = winners.indexOf(ids[row]);
      if (topic < 0) continue;
      // Only a view distinguishes a null link, which clears the earlier value, from an omitted one.
      if (quests[row] !== 0 || (questIds[topic] !== 0 && table.getRecord(row).quest === null))
        questIds[topic] = quests[row];
      if (branches[row] !== 0 || (branchIds[topic] !== 0 && table.getRecord(row).branch === null))
        branchIds[topic] = branches[row];
      if (subtypes.isValid(row))
        subtypeCodes[topic] = codes[subtypes.values[row]] ?? table.getRecord(row).subtypeCode ?? subtypeCodes[topic];
    }
  }
}
