// The example's mod: a small quest, in which exactly one line can never be said.

import { buildBranch, buildFaction, buildNpc, buildQuest, buildScene } from "../builder/index.js";
import { buildVoicedPlugin } from "./voiced-plugin.js";
import { CHIRPY, GRAVELLY, PEOPLE, WARM, wickmere } from "./wickmere.js";

const QUEST = "LostLantern";
const STAGE = { start: 0, asked: 10, found: 20, returned: 30 };
const ALIAS = { maren: 0, odile: 1, pip: 2 };

const EITHER_SISTER = ["GetIsID(Maren) OR", "GetIsID(Odile)"];
const formatStageCondition = (stage: number): string => `GetStage(${QUEST}) == ${stage}`;

export const lostLantern = buildVoicedPlugin({
  name: "LostLantern.esp",
  options: { masters: [wickmere], description: "The lantern of the Damp Heron is gone." },
  records: [
    buildFaction("LanternSuspects", { name: "Suspects" }),
    buildNpc("Pip", { ...PEOPLE.Pip, factions: [...PEOPLE.Pip.factions, "LanternSuspects"], compressed: true }),
    buildQuest(QUEST, {
      name: "The Lost Lantern",
      startGameEnabled: true,
      priority: 60,
      conditions: ["GetInFaction(WickmereFaction)"],
      stages: [
        { index: STAGE.start, startUp: true },
        { index: STAGE.asked, log: "The lantern that guides the ferry home is gone. I said I would look for it." },
        { index: STAGE.found, log: "Pip had borrowed the lantern, for a frog who is afraid of the dark." },
        { index: STAGE.returned, log: "The lantern hangs over the door of the Damp Heron again.", completes: true },
      ],
      objectives: [
        { index: STAGE.asked, text: "Find the lantern" },
        { index: STAGE.found, text: "Return the lantern to Maren or Odile", targets: [ALIAS.maren, ALIAS.odile] },
      ],
      aliases: [
        { id: ALIAS.maren, name: "ElderSister", uniqueActor: "Maren" },
        { id: ALIAS.odile, name: "YoungerSister", uniqueActor: "Odile" },
        { id: ALIAS.pip, name: "Culprit", uniqueActor: "Pip" },
      ],
    }),
    buildBranch("TroubleBranch", { quest: QUEST, start: "AskTrouble" }),
    buildBranch("SearchBranch", { quest: QUEST, start: "AskSeen" }),
    buildBranch("ReturnBranch", { quest: QUEST, start: "GiveBack" }),
    buildScene("SistersQuarrel", {
      quest: QUEST,
      beginOnQuestStart: true,
      actions: [
        { alias: ALIAS.maren, topic: "QuarrelOpens" },
        { alias: ALIAS.odile, topic: "QuarrelEnds" },
      ],
    }),
  ],
  quest: QUEST,
  topics: {
    Greetings: {
      subtype: "HELO",
      lines: {
        LanternGreeting: {
          text: "Mind the step. We'd light it for you, if we had anything to light it with.",
          conditions: [...EITHER_SISTER, `GetStage(${QUEST}) < ${STAGE.returned}`],
          recordedBy: [WARM],
        },
      },
    },
    AskTrouble: {
      branch: "TroubleBranch",
      prompt: "Why is there a hook over your door?",
      priority: 60,
      lines: {
        LanternStory: {
          responses: [
            { text: "That's for our lantern. Tobin steers the ferry home by it.", emotion: "neutral" },
            {
              text: "The night it went missing, he moored in the cabbages.",
              emotion: "sad",
              notes: "They were her cabbages.",
            },
          ],
          conditions: EITHER_SISTER,
          links: ["OfferHelp", "AskReward", "Decline"],
          recordedBy: [WARM],
        },
      },
    },
    OfferHelp: {
      branch: "TroubleBranch",
      prompt: "I'll find your lantern.",
      lines: {
        LanternAccepted: {
          responses: [{ text: "Bless you. Ask around, and start with the short ones.", emotion: "happy" }],
          conditions: [...EITHER_SISTER, formatStageCondition(STAGE.start)],
          goodbye: true,
          recordedBy: [WARM],
        },
      },
    },
    AskReward: {
      branch: "TroubleBranch",
      prompt: "What is it worth to you?",
      lines: {
        LanternRewardMaren: {
          text: "A bowl of eel soup.",
          conditions: ["GetIsID(Maren)"],
          links: ["OfferHelp", "Decline"],
          recordedBy: [WARM],
        },
        LanternRewardOdile: {
          text: "I'll see that my sister doesn't give you any eel soup.",
          conditions: ["GetIsID(Odile)"],
          links: ["OfferHelp", "Decline"],
          recordedBy: [WARM],
        },
      },
    },
    Decline: {
      branch: "TroubleBranch",
      prompt: "Have you tried a candle?",
      lines: {
        LanternDeclined: {
          responses: [{ text: "In this damp? We keep the candles for growing mushrooms.", emotion: "disgust" }],
          conditions: EITHER_SISTER,
          goodbye: true,
          recordedBy: [WARM],
        },
      },
    },
    AskSeen: {
      branch: "SearchBranch",
      prompt: "Have you seen a lantern?",
      lines: {
        LanternDenial: {
          responses: [{ text: "No. What's a lantern? It wasn't even that shiny.", emotion: "fear" }],
          conditions: ["GetInFaction(LanternSuspects)", formatStageCondition(STAGE.asked)],
          links: ["AskGlow"],
          recordedBy: [CHIRPY],
        },
        LanternHintReeds: {
          text: "Saw a light go by in the reeds. About knee high, and giggling.",
          conditions: ["GetIsID(Tobin)"],
          random: true,
          recordedBy: [GRAVELLY],
        },
        // Intentionally has no audio, so that the voice audit reports a missing file.
        LanternHintCabbages: {
          text: "If I had, I wouldn't owe anybody forty cabbages.",
          conditions: ["GetIsID(Tobin)"],
          random: true,
          randomEnd: true,
          recordedBy: [],
        },
      },
    },
    AskGlow: {
      branch: "SearchBranch",
      prompt: "Your bucket is glowing.",
      lines: {
        LanternConfession: {
          responses: [
            { text: "It's for Admiral Croak. He's scared of the dark.", emotion: "sad" },
            { text: "Oh, take it. He can sleep in Tobin's boot." },
          ],
          conditions: [`GetIsAliasRef(${ALIAS.pip})`],
          goodbye: true,
          recordedBy: [CHIRPY],
        },
      },
    },
    GiveBack: {
      branch: "ReturnBranch",
      prompt: "Here is your lantern.",
      priority: 70,
      lines: {
        // Intentionally broken: the OR flag is missing, and no actor passes both GetIsID conditions.
        LanternThanks: {
          responses: [{ text: "Our lantern! And only a little frog in it. Thank you, traveller.", emotion: "happy" }],
          conditions: ["GetIsID(Maren)", "GetIsID(Odile)", formatStageCondition(STAGE.found)],
          goodbye: true,
          recordedBy: [WARM],
        },
      },
    },
    QuarrelOpens: {
      subtype: "SCEN",
      lines: {
        QuarrelMaren: {
          responses: [{ text: "You were the last to polish it, Odile.", emotion: "anger" }],
          recordedBy: [WARM],
        },
      },
    },
    QuarrelEnds: {
      subtype: "SCEN",
      lines: {
        QuarrelOdile: { text: "I'm thorough, Maren, but I've never polished a thing clean away.", recordedBy: [WARM] },
      },
    },
  },
});
