// Test cases for each rule. `build(true)` gives a mod that violates the rule, and `build(false)` a nearly identical mod
// that does not.

import {
  buildBranch,
  buildCell,
  buildLine,
  buildPlacedActor,
  encodeConditions,
  encodeLink,
  encodeLinkSubrecord,
  encodeZString,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildRace,
  buildRecord,
  buildScene,
  buildSeqFile,
  encodeSubrecord,
  buildTopic,
  encodeUint32,
} from "../../../scripts/builder/index.js";
import type { Item, LineOptions } from "../../../scripts/builder/index.js";
import { FUZ, buildConversation, game, formatVoiceFileId, buildMod, type Setup } from "../voices/fixtures.js";

export interface Case {
  code: string;
  severity: "error" | "warning";
  /** The test title. It has the form "<the invalid input>, but not <the valid input>". */
  description: string;
  /** The label of the expected finding. */
  expectedLabel: string;
  build(isInvalid: boolean): Setup;
}

const BRAM = "GetIsID(Bram)";
const NONEXISTENT_KEY = "000F00:Mod.esp";
const buildSpokenLine = (id: string, options?: LineOptions) =>
  buildLine(id, { text: `${id} is said.`, conditions: [BRAM], ...options });
const createSetup = (...items: (Item | Item[])[]): Setup => ({ plugins: [game, buildMod(items.flat())] });
const createSetupWithConditions = (...conditions: NonNullable<LineOptions["conditions"]>) =>
  createSetup(buildConversation([buildSpokenLine("L", { conditions })]));
const buildReply = (id = "Reply") => buildTopic(id, { quest: "Q", branch: "B" }, [buildSpokenLine(`${id}Line`)]);
const buildHello = (id: string, owner: string, options?: LineOptions) =>
  buildTopic(id, { quest: owner, subtype: "HELO" }, [buildSpokenLine(`${id}Line`, options)]);

const buildStageLine = (id: string, stage: number, options?: LineOptions) =>
  buildSpokenLine(id, { conditions: [BRAM, `GetStage(Q) == ${stage}`], ...options });
const original = buildPlugin(
  "Original.esm",
  buildConversation([buildStageLine("A", 0), buildStageLine("L", 10), buildStageLine("C", 20)]),
  {
    masters: [game],
    master: true,
  },
);
const buildPatch = (name: string, lines: Parameters<typeof buildTopic>[2], ...masters: (typeof game)[]) =>
  buildPlugin(name, [buildTopic("T", { quest: "Q", branch: "B", prompt: "Hello?" }, lines)], {
    masters: [game, original, ...masters],
  });

/** Creates a mod with its audio and SEQ files, which `modifyFiles` can change. */
export function createSetupWithFiles(
  modifyFiles: (files: Record<string, Uint8Array>, built: typeof game) => void = () => {},
): Setup {
  const built = buildMod(buildConversation([buildStageLine("A", 10), buildSpokenLine("L")]));
  const files = {
    "Seq/Mod.seq": buildSeqFile(built, ["Q"]),
    ...Object.fromEntries(
      ["A", "L"].map((id) => [`Sound/Voice/Mod.esp/Gruff/Q_T_${formatVoiceFileId(built, id)}_1.fuz`, FUZ]),
    ),
  };
  modifyFiles(files, built);
  return { plugins: [game, built], files };
}

/** Creates a branch in the quest of another mod, whose load order slot must equal its index in the master list. */
function createForeignQuestSetup(isInvalid: boolean): Setup {
  const owner = buildPlugin("Owner.esm", [buildQuest("Q", { startGameEnabled: true })], {
    masters: [game],
    master: true,
  });
  const items = buildConversation([buildSpokenLine("L")]);
  return {
    plugins: [
      game,
      owner,
      buildMod(isInvalid ? items.slice(1) : items, { masters: isInvalid ? [game, owner] : [game] }),
    ],
  };
}
const interveningMaster = buildPlugin("Between.esm", [], { master: true });

const createErrorCase = (code: string, expectedLabel: string, description: string, build: Case["build"]): Case => ({
  code,
  severity: "error",
  expectedLabel,
  description,
  build,
});
const createWarningCase = (code: string, expectedLabel: string, description: string, build: Case["build"]): Case => ({
  code,
  severity: "warning",
  expectedLabel,
  description,
  build,
});

export const CASES: Case[] = [
  createWarningCase(
    "quest-never-started",
    "Q",
    "an unreferenced quest, but not one that a script references",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L")], { startGameEnabled: false }),
        buildQuest("Starter", { scripts: [{ name: "S", properties: isInvalid ? {} : { Next: { object: "Q" } } }] }),
      ),
  ),
  createErrorCase(
    "quest-without-story-node",
    "Q",
    "an event quest without a node, but not one with a node",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L")], { startGameEnabled: false, event: "SCPT" }),
        buildRecord("SMQN", "Node", [
          encodeSubrecord("QNAM", encodeUint32(1)),
          !isInvalid && encodeLinkSubrecord("NNAM", "Q"),
        ]),
      ),
  ),
  createErrorCase("alias-cannot-fill", "Q", "a required alias, but not an optional one", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")], {
        aliases: [{ name: "Gone", reference: NONEXISTENT_KEY, optional: !isInvalid }],
      }),
    ),
  ),

  createWarningCase(
    "quest-never-started",
    "Stock",
    "a quest whose shared infos a script says, but not otherwise",
    (isInvalid) =>
      createSetup(
        buildConversation([buildLine("L", { sharedInfo: "Yes", conditions: [BRAM] })], {
          scripts: [{ name: "S", properties: isInvalid ? { Topic: { object: "Shared" } } : {} }],
        }),
        buildQuest("Stock"),
        buildTopic("Shared", { quest: "Stock", subtype: "IDAT" }, [buildSpokenLine("Yes")]),
      ),
  ),
  createErrorCase("conditions-impossible", "L", "a faction rank of -3, but not of -2", (isInvalid) =>
    createSetupWithConditions("GetIsID(Ulf)", `GetFactionRank(Guards) == ${isInvalid ? -3 : -2}`),
  ),
  createWarningCase("response-number-invalid", "L", "a response without TRDT, but not one with it", (isInvalid) =>
    createSetup(
      buildConversation([
        isInvalid
          ? buildRecord("INFO", "L", [encodeSubrecord("NAM1", encodeZString("Hello.")), encodeConditions([BRAM])])
          : buildSpokenLine("L"),
      ]),
    ),
  ),

  createWarningCase("seq-missing", "Q", "a missing file, but not a valid one", (isInvalid) =>
    createSetupWithFiles((files) => isInvalid && delete files["Seq/Mod.seq"]),
  ),
  createErrorCase("seq-missing", "Q", "a missing file as an error in a real load order", (isInvalid) => ({
    ...createSetupWithFiles((files) => isInvalid && delete files["Seq/Mod.seq"]),
    hasPluginsTxt: true,
  })),
  createErrorCase("seq-stale", "Q", "a FormID with an outdated master count, but not the current one", (isInvalid) =>
    createSetupWithFiles((files) => void (files["Seq/Mod.seq"][3] -= Number(isInvalid))),
  ),
  createErrorCase("seq-stale", "Q", "a missing entry, but not an extra one", (isInvalid) =>
    createSetupWithFiles(
      (files, built) =>
        void (files["Seq/Mod.seq"] = buildSeqFile(built, isInvalid ? [NONEXISTENT_KEY] : [NONEXISTENT_KEY, "Q"])),
    ),
  ),
  createErrorCase("seq-stale", "Q", "a truncated file", (isInvalid) =>
    createSetupWithFiles((files) => void (files["Seq/Mod.seq"] = files["Seq/Mod.seq"].subarray(0, isInvalid ? 3 : 4))),
  ),

  createErrorCase("branch-without-quest", "B", "a null quest, but not a valid one", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")]).with(1, buildBranch("B", { quest: isInvalid ? 0 : "Q", start: "T" })),
    ),
  ),
  createErrorCase("branch-without-start", "B", "a null starting topic, but not a valid one", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")]).with(1, buildBranch("B", { quest: "Q", start: isInvalid ? 0 : "T" })),
    ),
  ),
  createErrorCase(
    "branch-quest-misresolved",
    "B",
    "another mod's quest in a load order that resolves it incorrectly",
    (isInvalid) => ({
      plugins: createForeignQuestSetup(isInvalid).plugins.toSpliced(1, 0, interveningMaster),
      hasPluginsTxt: true,
    }),
  ),
  createWarningCase(
    "branch-quest-misresolved",
    "B",
    "another mod's quest in a load order that resolves it correctly",
    (isInvalid) => ({
      ...createForeignQuestSetup(isInvalid),
      hasPluginsTxt: true,
    }),
  ),
  createWarningCase(
    "branch-quest-misresolved",
    "B",
    "another mod's quest without a load order",
    createForeignQuestSetup,
  ),
  createWarningCase("branch-blocks-menu", "Block", "a repeatable blocking line, but not a Say Once line", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")]),
      buildBranch("Block", { quest: "Q", start: "Stop", kind: "blocking" }),
      buildTopic("Stop", { quest: "Q", branch: "Block" }, [buildSpokenLine("Halt", { sayOnce: !isInvalid })]),
    ),
  ),
  createWarningCase(
    "branch-without-exit",
    "Trap",
    "a branch without an outgoing link, but not one with a link",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L", { links: ["Inside"] })]),
        buildBranch("Trap", { quest: "Q", start: "Inside", kind: "exclusive" }),
        buildTopic("Inside", { quest: "Q", branch: "Trap" }, [
          buildSpokenLine("Stay", { links: isInvalid ? [] : ["T"] }),
        ]),
      ),
  ),

  createErrorCase("topic-without-quest", "Hi", "a null quest, but not a valid one", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")]),
      buildTopic("Hi", { quest: isInvalid ? undefined : "Q", subtype: "HELO" }, [buildSpokenLine("M")]),
    ),
  ),
  createErrorCase("topic-without-quest", "Hi", "a nonexistent quest, but not one in a missing master", (isInvalid) => ({
    plugins: [
      game,
      buildMod([buildHello("Hi", isInvalid ? NONEXISTENT_KEY : "000F00:Absent.esm")], {
        masters: [game, "Absent.esm"],
      }),
    ],
  })),
  createWarningCase(
    "topic-without-branch",
    "Reply",
    "a reply without a branch, but not one with a branch",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L", { links: ["Reply"] })]),
        buildTopic("Reply", { quest: "Q", branch: isInvalid ? undefined : "B" }, [buildSpokenLine("M")]),
      ),
  ),
  createWarningCase("topic-unreachable", "Reply", "an unlinked reply, but not a linked one", (isInvalid) =>
    createSetup(buildConversation([buildSpokenLine("L", { links: isInvalid ? [] : ["Reply"] })]), buildReply()),
  ),
  createWarningCase(
    "topic-unreachable",
    "Reply",
    "an unlinked topic, but not one that a script references",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L")], {
          scripts: [{ name: "S", properties: isInvalid ? {} : { Said: { object: "Reply" } } }],
        }),
        buildReply(),
      ),
  ),
  createWarningCase(
    "topic-unreachable",
    "Reply",
    "an unlinked topic, but not one that a package references",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L")]),
        buildReply(),
        buildRecord("PACK", "Greet", [
          encodeSubrecord("PKCU", encodeUint32(1, 0, 1)),
          encodeSubrecord("ANAM", encodeZString("Topic")),
          encodeSubrecord("PDTO", encodeUint32(0), encodeLink(isInvalid ? 0 : "Reply")),
        ]),
      ),
  ),
  createErrorCase("topic-subtype-unknown", "Hi", "HELL, but not HELO", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")]),
      buildTopic("Hi", { quest: "Q", subtype: isInvalid ? "HELL" : "HELO", data: [7, 79] }, [buildSpokenLine("M")]),
    ),
  ),
  createWarningCase(
    "topic-subtype-repeated",
    "Second",
    "two Hello topics in one quest, but not in separate quests",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L")]),
        buildQuest("Other", { startGameEnabled: true }),
        buildHello("First", "Q"),
        buildHello("Second", isInvalid ? "Q" : "Other"),
      ),
  ),
  createErrorCase("topic-data-swapped", "Hi", "swapped fields, but not the pre-Dragonborn numbering", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")]),
      buildTopic("Hi", { quest: "Q", subtype: "HELO", data: isInvalid ? [73, 7] : [7, 73] }, [buildSpokenLine("M")]),
    ),
  ),

  createErrorCase("link-broken", "L", "a nonexistent topic, but not one in a missing master", (isInvalid) => ({
    plugins: [
      game,
      buildMod(
        buildConversation([buildSpokenLine("L", { links: [isInvalid ? NONEXISTENT_KEY : "000F00:Absent.esm"] })]),
        {
          masters: [game, "Absent.esm"],
        },
      ),
    ],
  })),
  createErrorCase("link-broken", "L", "a shared info that does not exist", (isInvalid) =>
    createSetup(
      buildConversation([buildLine("L", { conditions: [BRAM], sharedInfo: isInvalid ? NONEXISTENT_KEY : "Shared" })]),
      buildTopic("Stock", { quest: "Q", subtype: "IDAT" }, [buildLine("Shared", { text: "Yes." })]),
    ),
  ),
  createErrorCase("link-broken", "S", "a scene action whose topic is not a DIAL record", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L")], { aliases: [{ name: "Actor", optional: true }] }),
      buildScene("S", {
        quest: "Q",
        actions: (isInvalid ? ["Bram", "Speech"] : ["Speech"]).map((topic) => ({ alias: 0, topic })),
      }),
      buildTopic("Speech", { quest: "Q", subtype: "SCEN" }, [buildLine("M", { text: "Hark." })]),
    ),
  ),
  createWarningCase("link-after-goodbye", "L", "links with Goodbye, but not without it", (isInvalid) =>
    createSetup(buildConversation([buildSpokenLine("L", { links: ["T"], goodbye: isInvalid })])),
  ),
  createWarningCase("continue-without-link", "L", "a line without links, but not one with a link", (isInvalid) =>
    createSetup(buildConversation([buildSpokenLine("L", { invisibleContinue: true, links: isInvalid ? [] : ["T"] })])),
  ),

  createErrorCase("conditions-impossible", "L", "two NPCs joined by AND, but not by OR", (isInvalid) =>
    createSetupWithConditions(isInvalid ? BRAM : `${BRAM} OR`, "GetIsID(Edda)"),
  ),
  createErrorCase("conditions-impossible", "L", "hours across midnight joined by AND", (isInvalid) =>
    createSetupWithConditions(BRAM, `GetCurrentTime >= 22${isInvalid ? "" : " OR"}`, "GetCurrentTime <= 6"),
  ),
  createErrorCase("conditions-impossible", "L", "a speaker that the quest's conditions exclude", (isInvalid) =>
    createSetup(buildConversation([buildSpokenLine("L")], { conditions: [isInvalid ? "GetIsID(Edda)" : BRAM] })),
  ),
  createWarningCase(
    "or-chain-leak",
    "L",
    "an OR before an unrelated condition, but not on the last condition",
    (isInvalid) =>
      isInvalid
        ? createSetupWithConditions(`${BRAM} OR`, "GetIsID(Edda) OR", "GetStage(Q) >= 10")
        : createSetupWithConditions("GetStage(Q) >= 10", `${BRAM} OR`, "GetIsID(Edda) OR"),
  ),
  createWarningCase("run-on-suspect", "L", "a test of the speaker's gold, but not of the player's", (isInvalid) =>
    createSetupWithConditions(BRAM, `${isInvalid ? "" : "Player."}GetItemCount(0xF) >= 100`),
  ),
  createErrorCase("stage-unknown", "L", "equality with an undefined stage, but not an inequality", (isInvalid) =>
    createSetupWithConditions(BRAM, `GetStage(Q) ${isInvalid ? "==" : ">="} 15`),
  ),
  createErrorCase("stage-unknown", "L", "GetStageDone with an undefined stage", (isInvalid) =>
    createSetupWithConditions(BRAM, `GetStageDone(Q, ${isInvalid ? 30 : 20})`),
  ),
  createWarningCase("stage-unknown", "L", "a condition that always passes", (isInvalid) =>
    createSetupWithConditions(BRAM, `GetStageDone(Q, ${isInvalid ? 30 : 20}) == 0`),
  ),
  createWarningCase("alias-unknown", "L", "an alias index, but not the alias ID", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L", { conditions: [`GetIsAliasRef(${isInvalid ? 0 : 7})`] })], {
        aliases: [{ id: 7, name: "Friend", optional: true }],
      }),
    ),
  ),
  createWarningCase("form-unknown", "L", "a nonexistent faction, but not an existing one", (isInvalid) =>
    createSetupWithConditions(BRAM, `GetInFaction(${isInvalid ? NONEXISTENT_KEY : "Guards"})`),
  ),

  createWarningCase("form-wrong-type", "L", "a branch as a faction, but not a faction", (isInvalid) =>
    createSetupWithConditions(BRAM, `GetInFaction(${isInvalid ? "B" : "Guards"})`),
  ),

  createWarningCase(
    "line-open-to-everyone",
    "L",
    "a condition on the target, but not one on the speaker",
    (isInvalid) => createSetupWithConditions(isInvalid ? "Target.IsSneaking" : "IsSneaking"),
  ),
  createWarningCase(
    "line-open-to-everyone",
    "L",
    "a line without conditions, but not if its quest has a speaker condition",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L", { conditions: [] })], { conditions: isInvalid ? [] : [BRAM] }),
      ),
  ),
  createWarningCase("line-open-to-everyone", "M", "a Hello line, but not a linked reply", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L", { links: isInvalid ? [] : ["Next"] })]),
      buildTopic("Next", { quest: "Q", ...(isInvalid ? { subtype: "HELO" } : { branch: "B" }) }, [
        buildSpokenLine("M", { conditions: [] }),
      ]),
    ),
  ),
  createWarningCase(
    "line-without-speaker",
    "L",
    "an NPC of another race, but not one of the required race",
    (isInvalid) => createSetupWithConditions(isInvalid ? "GetIsID(Ulf)" : BRAM, "GetIsRace(Human)"),
  ),
  createWarningCase("speaker-cannot-talk", "L", "a race without Allow PC Dialogue", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L", { conditions: ["GetIsID(Hen)"] })]),
      buildRace("Chicken", { allowsDialogue: !isInvalid }),
      buildNpc("Hen", { name: "Hen", race: "Chicken", voice: "Unique" }),
    ),
  ),

  createWarningCase("speaker-cannot-talk", "L", "a nameless speaker in the menu, but not in a bark", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("L", { conditions: [isInvalid ? "GetIsID(Nobody)" : BRAM] })]),
      buildHello("Hi", "Q", { conditions: ["GetIsID(Nobody)"] }),
      buildNpc("Nobody", { race: "Human", voice: "Unique" }),
    ),
  ),
  createErrorCase(
    "alias-cannot-fill",
    "Q",
    "a unique actor without a placed reference, but not with one",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L")], { aliases: [{ name: "A", uniqueActor: "Guest" }] }),
        buildNpc("Guest", { name: "Guest", race: "Human", voice: "Unique", unique: true }),
        buildCell("Room", {}, isInvalid ? [] : [buildPlacedActor("GuestRef", { base: "Guest", persistent: true })]),
      ),
  ),

  createWarningCase(
    "line-never-said",
    "L",
    "a scene line that excludes its actor, but not one for that actor",
    (isInvalid) =>
      createSetup(
        buildQuest("Q", { startGameEnabled: true, aliases: [{ name: "A", uniqueActor: "Bram" }] }),
        buildTopic("T", { quest: "Q", subtype: "SCEN" }, [
          buildSpokenLine("L", { conditions: [isInvalid ? "GetIsID(Ulf)" : BRAM] }),
        ]),
        buildScene("S", { quest: "Q", actions: [{ alias: 0, topic: "T" }] }),
      ),
  ),
  createWarningCase(
    "line-never-said",
    "NextLine",
    "a reply for another speaker once, but not one for the same",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L", { conditions: [isInvalid ? "GetIsID(Ulf)" : BRAM], links: ["Next"] })]),
        buildTopic("Next", { quest: "Q", branch: "B" }, [buildSpokenLine("NextLine", { links: ["Reply"] })]),
        buildReply(),
      ),
  ),
  ...[17, 64, 300].map((count) =>
    createWarningCase(
      "line-shadowed",
      "L",
      `a line behind ${count} others, but not one for another value`,
      (isInvalid) => {
        const buildLevelLine = (id: string, level: number, ...conditions: string[]) =>
          buildSpokenLine(id, { conditions: [BRAM, `Target.GetLevel == ${level}`, ...conditions] });
        const earlierLines = Array.from({ length: count }, (_, index) => buildLevelLine(`Earlier${index}`, index + 1));
        return createSetup(
          buildConversation([...earlierLines, buildLevelLine("L", isInvalid ? count : count + 1, "IsSneaking")]),
        );
      },
    ),
  ),
  createWarningCase("line-shadowed", "L", "a line behind two that cover all stages, but not behind one", (isInvalid) =>
    createSetup(
      buildConversation([
        buildStageLine("A", 10),
        buildSpokenLine("C", { conditions: [BRAM, isInvalid ? "GetStage(Q) != 10" : "GetStage(Q) > 10"] }),
        buildSpokenLine("L"),
      ]),
    ),
  ),
  createWarningCase("line-shadowed", "L", "a specific line after a general line, but not before it", (isInvalid) =>
    createSetup(
      buildConversation(
        isInvalid ? [buildSpokenLine("A"), buildStageLine("L", 10)] : [buildStageLine("L", 10), buildSpokenLine("A")],
      ),
    ),
  ),
  createWarningCase(
    "line-outside-pool",
    "L",
    "a line without Random after a random line, but not one with Random",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("A", { random: true }), buildSpokenLine("L", { random: !isInvalid })]),
      ),
  ),
  createWarningCase(
    "line-shadowed",
    "L",
    "a line after a repeatable line, but not after a Say Once line",
    (isInvalid) =>
      createSetup(buildConversation([buildSpokenLine("A", { sayOnce: !isInvalid }), buildSpokenLine("L")])),
  ),
  createWarningCase(
    "line-shadowed",
    "L",
    "a line after a repeatable line, but not after one with a reset time",
    (isInvalid) =>
      createSetup(buildConversation([buildSpokenLine("A", { resetHours: isInvalid ? 0 : 1 }), buildSpokenLine("L")])),
  ),
  createWarningCase("line-shadowed", "L", "Hello lines, but not shared infos", (isInvalid) =>
    createSetup(
      buildConversation([buildSpokenLine("M")]),
      buildTopic("Two", { quest: "Q", subtype: isInvalid ? "HELO" : "IDAT" }, [
        buildSpokenLine("A"),
        buildSpokenLine("L"),
      ]),
    ),
  ),
  createWarningCase(
    "line-outranked",
    "OwnLine",
    "a competing quest of higher priority, but not of lower priority",
    (isInvalid) =>
      createSetup(
        buildConversation([buildSpokenLine("L")]),
        buildHello("Own", "Q"),
        buildQuest("Rival", { startGameEnabled: true, priority: isInvalid ? 90 : 10 }),
        buildHello("Other", "Rival", { conditions: [`${BRAM} OR`, "GetIsID(Ulf)"] }),
      ),
  ),
  createWarningCase("line-outside-pool", "L", "Random End before the last line, but not on it", (isInvalid) =>
    createSetup(
      buildConversation([
        buildSpokenLine("A", { random: true, randomEnd: isInvalid }),
        buildSpokenLine("L", { random: true, randomEnd: !isInvalid }),
      ]),
    ),
  ),

  createWarningCase(
    "line-moved-by-override",
    "L",
    "an override without PNAM, but not one that keeps its position",
    (isInvalid) => ({
      plugins: [
        game,
        original,
        buildPatch("Mod.esp", [buildStageLine("L", 10, { previous: isInvalid ? undefined : "A" })]),
      ],
    }),
  ),
  createWarningCase("line-order-doubtful", "L", "a PNAM of FFFFFFFF, but not an absent PNAM", (isInvalid) =>
    createSetup(
      buildConversation([
        buildStageLine("A", 10),
        buildSpokenLine("L", { previous: isInvalid ? 0xffffffff : undefined }),
      ]),
    ),
  ),
  createWarningCase("record-deleted", "L", "a deletion, but not an override", (isInvalid) => ({
    plugins: [game, original, buildPatch("Mod.esp", [buildStageLine("L", 10, { previous: "A", deleted: isInvalid })])],
  })),
  createWarningCase(
    "override-lost",
    "L",
    "a conflicting override, but not one that has the other plugin as a master",
    (isInvalid) => {
      const earlier = buildPatch("Earlier.esp", [buildStageLine("L", 10, { previous: "A", text: "Reworded." })]);
      return {
        plugins: [
          game,
          original,
          earlier,
          buildPatch(
            "Mod.esp",
            [buildStageLine("L", 10, { previous: "A", goodbye: true })],
            ...(isInvalid ? [] : [earlier]),
          ),
        ],
      };
    },
  ),

  createWarningCase(
    "line-without-response",
    "L",
    "a line without a response, but not one with a blank response",
    (isInvalid) => createSetup(buildConversation([buildSpokenLine("L", { text: isInvalid ? undefined : " " })])),
  ),
  createWarningCase("response-number-invalid", "L", "a duplicate number, but not a gap", (isInvalid) =>
    createSetup(
      buildConversation([
        buildSpokenLine("L", { responses: [{ text: "One." }, { text: "Two.", number: isInvalid ? 1 : 7 }] }),
      ]),
    ),
  ),
  createWarningCase("voice-missing", "L", "a response with only a LIP file, but not one with a WAV file", (isInvalid) =>
    createSetupWithFiles((files, built) => {
      const name = `Sound/Voice/Mod.esp/Gruff/Q_T_${formatVoiceFileId(built, "L")}_1`;
      Reflect.deleteProperty(files, `${name}.fuz`);
      files[`${name}.${isInvalid ? "lip" : "wav"}`] = FUZ;
    }),
  ),
  createErrorCase("plugin-damaged", "Mod.esp", "a file that cannot be opened", (isInvalid) =>
    createSetupWithFiles((files) => isInvalid && (files["Mod.esp"] = new TextEncoder().encode("Not a plugin."))),
  ),
  createErrorCase("plugin-damaged", "Mod.esp", "a file that is truncated between two groups", (isInvalid) => {
    const built = buildMod(buildConversation([buildSpokenLine("L")]));
    const headerSize = 24 + new DataView(built.data.buffer, built.data.byteOffset).getUint32(4, true);
    return { plugins: [game, { ...built, data: built.data.subarray(0, isInvalid ? headerSize : undefined) }] };
  }),
  createErrorCase("plugin-damaged", "Mod.esp", "a truncated file", (isInvalid) => {
    const built = buildMod([...buildConversation([buildSpokenLine("L")]), buildNpc("Last")]);
    return { plugins: [game, { ...built, data: built.data.subarray(0, isInvalid ? -9 : undefined) }] };
  }),
];
