import type { JSX } from "preact";
import type { Verdict } from "tes5";
import { toSentenceCase } from "../format.js";
import { Icon } from "../components/icon.js";
import { VerdictIcon } from "../components/verdict.js";
import type { LineRow } from "../backend/quests.js";

interface Props {
  readonly line: LineRow;
  readonly verdict: Verdict | undefined;
}

export function LineText({ line: { text, prompt, isDeleted, flags }, verdict }: Props): JSX.Element {
  return (
    <>
      <VerdictIcon verdict={verdict} />
      <span class="grow line-text" title={text}>
        {isDeleted && <span class="tag">deleted</span>}
        {prompt && <span class="truncate muted prompt">{prompt}</span>}
        {text || <i class="muted">{text === undefined ? "Shared info not loaded" : "No text"}</i>}
      </span>
      <span class="line-flags">
        {flags.map((flag) => (
          <span title={toSentenceCase(flag)}>
            <Icon name={flag} />
          </span>
        ))}
      </span>
    </>
  );
}
