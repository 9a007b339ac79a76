import * as fc from "fast-check";
import { lintDialogue, recordingScript } from "tes5";
import { expect, test } from "vitest";
import { openGeneratedQuest, questArbitrary, SPEAKERS } from "../dialogue/quest-generator.js";

/** The rules that claim that no speaker says a line, or any line of a topic or quest. */
const NEVER_SAID_CODES = new Set([
  "conditions-impossible",
  "line-never-said",
  "line-outranked",
  "line-outside-pool",
  "line-shadowed",
  "line-without-speaker",
  "topic-unreachable",
]);

test("why, say, who, lint and voices never contradict one another", async () => {
  const counts = { said: 0, reported: 0, neverSaidFindings: 0 };
  await fc.assert(
    fc.asyncProperty(questArbitrary, async (quest) => {
      const dialogue = await openGeneratedQuest(quest);
      const { lines, graph } = dialogue.model;
      const findings = await lintDialogue(dialogue, { plugin: "Mod.esp" });
      const rows = await recordingScript(dialogue, { plugin: "Mod.esp" });
      const listKeys = (isIncluded: (code: string) => boolean) =>
        new Set(findings.filter(({ code }) => isIncluded(code)).flatMap(({ key, others }) => [key, ...others]));
      const neverSaidKeys = listKeys((code) => NEVER_SAID_CODES.has(code));
      const isReported = ({ key, topic }) =>
        [key, topic.key, topic.questId && topic.quest.key].some((id) => neverSaidKeys.has(id));
      counts.neverSaidFindings += listKeys((code) => code === "line-never-said").size;

      const deadLines = new Set(lines);
      for (const name of SPEAKERS) {
        const speaker = dialogue.findSpeaker(name);
        const spokenLines = Object.values(dialogue.say(speaker).topics).flatMap((topic) => topic.lines);
        const [voiceType] = dialogue.evaluator.speakers
          .getVoiceTypes(speaker)
          .ids.map((id) => dialogue.order.get(id)!.editorId);
        for (const line of lines) {
          const context = `${line.label} for ${name}`;
          const canSay = dialogue.why(line, { speaker }).verdict !== "no";
          expect(
            spokenLines.some(({ key }) => key === line.key),
            `say: ${context}`,
          ).toBe(canSay);
          if (!canSay) continue;
          counts.said++;
          deadLines.delete(line);
          const { yes, maybe } = dialogue.who(line);
          expect([...yes, ...maybe], `who: ${context}`).toContain(speaker.key);
          expect(isReported(line), `lint: ${context}`).toBe(false);

          // Voices omits a speaker only if a script chooses it, or no condition does and it lacks Allow Default Dialog.
          const voiceTypes = rows.filter(({ key }) => key === line.key).map((row) => row.voiceType);
          const isEstimated = !voiceTypes.includes(null) && (voiceType === "Gruff" || yes.length + maybe.length === 1);
          if (isEstimated) expect(voiceTypes, `voices: ${context}`).toContain(voiceType);
        }
      }

      // Lint reports each dead line, or else a dead line that leads to it.
      const blockedBranches = listKeys((code) => code === "branch-blocks-menu");
      for (const line of lines.filter((line) => deadLines.has(line) && dialogue.proveDead(line))) {
        const sources = new Set([line]);
        for (const source of sources)
          for (const edge of graph.getLineEdges(source.topic)) if (deadLines.has(edge.line)) sources.add(edge.line);
        const isBlocked = ({ topic }) => blockedBranches.size > 0 && topic.branch?.isTopLevel;
        expect(
          sources.values().some((source) => isReported(source) || isBlocked(source)),
          `lint: ${line.label}`,
        ).toBe(true);
        counts.reported++;
      }
    }),
    { numRuns: Number(process.env.TES5_PROPERTY_RUNS ?? 90) },
  );
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(0);
});
