import { toPluginKey } from "../assets/index.js";
import { unwrapProblem } from "../io/index.js";
import { readHeader } from "../plugin/index.js";
import type { Edition } from "./plan.js";
import type { PluginList } from "./plugin-list.js";
import { CREATION_CLUB_LIST } from "./select-plugins.js";
import type { ResolvedSource } from "./resolve-source.js";

/** Special Edition's tools write this form version. Legendary Edition's write a lower one. */
const SPECIAL_EDITION_FORM_VERSION = 44;

/** Infers the edition when no game executable is present. Defaults to SE, which also loads LE plugins. */
export async function detectEdition(resolvedSource: ResolvedSource, list: PluginList | undefined): Promise<Edition> {
  if (resolvedSource.data.findFile("SkyrimVR.esm")) return "VR";
  if (list?.entries.some(({ isStarred }) => isStarred) || resolvedSource.game?.findFile(CREATION_CLUB_LIST))
    return "SE";
  const gameEdition = await detectPluginEdition(resolvedSource, "Skyrim.esm");
  if (gameEdition || !list) return gameEdition ?? "SE";

  // A list without "*" activates every entry on LE and none on the other editions, so inspect the listed plugins.
  for (const { name } of list.entries) {
    if (toPluginKey(name).endsWith(".esl") || (await detectPluginEdition(resolvedSource, name)) === "SE") return "SE";
  }
  return "LE";
}

async function detectPluginEdition({ data }: ResolvedSource, name: string): Promise<Edition | undefined> {
  try {
    const source = data.findFile(name);
    return source && ((await readHeader(source)).formVersion >= SPECIAL_EDITION_FORM_VERSION ? "SE" : "LE");
  } catch (error) {
    // Ignore a damaged plugin here, because loading it reports the problem. Other errors are rethrown.
    unwrapProblem(error);
    return undefined;
  }
}
