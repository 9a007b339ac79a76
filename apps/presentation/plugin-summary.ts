// Imports `tes5/scan`, not `tes5`, so that the `scan` command does not load the schema.

import { type PluginHeader, type RawPlugin, signatureText } from "tes5/scan";

export interface PluginSummary {
  /** The subset of "master", "light" and "localized" that applies. */
  readonly flags: readonly string[];
  readonly byteLength: number;
  readonly recordCount: number;
  /** The number of records for each signature. */
  readonly typeCounts: ReadonlyMap<string, number>;
}

/**
 * Summarizes the header and the index of `plugin`. `status` defaults to the header's flags. For a plugin in a load
 * order, pass the plugin itself: there, the file extension and the edition also decide whether it is a master or light.
 */
export function summarizePlugin(
  plugin: Pick<RawPlugin, "header" | "index" | "byteLength">,
  status: Pick<PluginHeader, "isMaster" | "isLight"> = plugin.header,
): PluginSummary {
  const { header, index, byteLength } = plugin;
  const flags = { master: status.isMaster, light: status.isLight, localized: header.isLocalized };
  return {
    flags: Object.entries(flags).flatMap(([name, isSet]) => (isSet ? [name] : [])),
    byteLength,
    recordCount: index.count,
    typeCounts: new Map(Array.from(index.typeCounts(), ([signature, count]) => [signatureText(signature), count])),
  };
}
