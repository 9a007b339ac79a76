import type { JSX } from "preact";
import { formatBytes, formatCount, formatNumber } from "../../presentation/index.js";
import { formatDuration, toSentenceCase } from "../format.js";
import type { SessionManager } from "../opening/use-session-manager.js";
import { Select, useSelectedPlugin } from "../components/form-controls.js";
import { Statistic } from "../components/statistic.js";
import { useSession } from "../components/use-backend-query.js";
import { LoadOrder } from "./load-order.js";
import { MissingMasters } from "./missing-masters.js";
import { Problems } from "./problems.js";
import { TypeChart } from "./type-chart.js";
import { countRecordsByType } from "./type-counts.js";

export function Overview({ sessionManager }: { readonly sessionManager: SessionManager }): JSX.Element {
  const { label, overview } = useSession();
  const { plugins, indexMs, deepScanMs } = overview;
  const selectedPlugin = useSelectedPlugin();
  const loadedPlugins = plugins.filter(({ missing }) => !missing);
  const sumPlugins = (property: "byteLength" | "recordCount"): number =>
    loadedPlugins.reduce((total, plugin) => total + plugin[property], 0);
  const typeCounts = countRecordsByType(plugins, undefined);
  const countRecords = (type: string): number => typeCounts.get(type) ?? 0;
  const hasErrors = overview.problems.some(({ severity }) => severity === "error");
  const problems = <Problems problems={overview.problems} />;

  return (
    <main class="page">
      <header class="row">
        <h1 class="grow">{label}</h1>
        <label class="labelled">
          Language
          <Select
            label="Language"
            value={overview.language}
            options={overview.languages.map((language) => [language, toSentenceCase(language)])}
            onChange={sessionManager.setLanguage}
          />
        </label>
      </header>
      <MissingMasters plugins={plugins} onAdd={sessionManager.add} />
      <dl class="statistics">
        <Statistic
          name="Plugins"
          value={formatNumber(loadedPlugins.length)}
          detail={`${formatBytes(sumPlugins("byteLength"))}, read as Skyrim ${overview.edition}`}
        />
        <Statistic
          name="Records"
          value={formatNumber(sumPlugins("recordCount"))}
          detail={formatCount(overview.subrecordCount, "subrecord")}
        />
        <Statistic
          name="Dialogue lines"
          value={formatNumber(countRecords("INFO"))}
          detail={`${formatCount(countRecords("DIAL"), "topic")}, ${formatCount(countRecords("QUST"), "quest")}`}
        />
        <Statistic
          name="Scan time"
          value={formatDuration(indexMs + deepScanMs)}
          detail={`${formatDuration(indexMs)} to open, ${formatDuration(deepScanMs)} to verify`}
        />
      </dl>
      <div class="columns">
        <div class="stack">
          {hasErrors && problems}
          <LoadOrder plugins={plugins} selectedPlugin={selectedPlugin} notes={overview.notes} />
          {!hasErrors && problems}
        </div>
        <TypeChart key={selectedPlugin} plugin={selectedPlugin} />
      </div>
    </main>
  );
}
