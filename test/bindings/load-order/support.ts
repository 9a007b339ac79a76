import { openLoadOrder, type SourceOptions } from "tes5";

/** Opens the plugins as a real load order: all active, in the order given. */
export function openListed(plugins: { name: string; data: Uint8Array }[], options: SourceOptions = {}) {
  const list = plugins.map(({ name }) => `${options.edition === "LE" ? "" : "*"}${name}\n`).join("");
  return openLoadOrder(plugins, {
    edition: "SE",
    plugins: { name: "plugins.txt", data: new TextEncoder().encode(list) },
    ...options,
  });
}

export const getProblemCodes = ({ problems }) => problems.map(({ code }) => code);
export const getPluginNames = (records) => records.map((record) => record.plugin.name);
export const getEditorIds = (records) => Array.from(records, (record) => record.editorId);
