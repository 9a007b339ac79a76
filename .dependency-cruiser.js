// The direction of imports between directories. docs/architecture.md gives the reasons.

/** Each directory imports only from those before it. */
const MODULES = [
  "schema/language",
  "schema/conditions",
  "schema/records",
  "schema/compiler",
  "bindings/io",
  "bindings/wasm",
  "bindings/plugin",
  "bindings/decode",
  "bindings/formid",
  "bindings/assets",
  "bindings/columns",
  "bindings/records",
  "bindings/discovery",
  "bindings/load-order",
  "bindings/export",
  "bindings/conditions",
  "bindings/platform",
  "analysis/game-data",
  "analysis/condition-functions",
  "analysis/game-state",
  "analysis/conditions",
  "analysis/dialogue",
  "analysis/voices",
  "analysis/lint",
  "entries",
  "apps/presentation",
  "apps/cli",
  "apps/explorer",
];

/** The same order inside analysis/dialogue. The files at its top are the facade, which none of these may import. */
const DIALOGUE_PARTS = ["model", "selection", "gates", "queries"].map((part) => `analysis/dialogue/${part}`);

const PRODUCT = "^(assembly|schema|bindings|analysis|entries|apps)/";

const matchAny = (directories) => `^(${directories.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });
const forbidLaterImports = (directories) =>
  directories
    .slice(0, -1)
    .map((directory, index) =>
      forbid("import-direction", { path: `^${directory}/` }, { path: matchAny(directories.slice(index + 1)) }),
    );

export default {
  forbidden: [
    forbid("no-cycle", {}, { circular: true }),
    ...forbidLaterImports(MODULES),
    ...forbidLaterImports(DIALOGUE_PARTS),
    ...MODULES.filter((directory) => directory !== "entries").map((directory) =>
      forbid(
        "import-through-index",
        { path: PRODUCT, pathNot: `^${directory}/` },
        // The Node entries import install.ts for its effect.
        { path: `^${directory}/`, pathNot: `^${directory}/(index|node/install)\\.ts$` },
      ),
    ),
    forbid("no-import-of-facade", { path: matchAny(DIALOGUE_PARTS) }, { path: "^analysis/dialogue/[^/]+$" }),
    forbid("apps-use-entries", { path: "^apps/" }, { path: "^(assembly|schema|bindings|analysis)/" }),
    forbid("independent-apps", { path: "^apps/explorer/" }, { path: "^apps/cli/" }),
    forbid("core-is-self-contained", { path: "^assembly/" }, { pathNot: "^assembly/" }),
    forbid("core-shares-only-layouts", { pathNot: "^assembly/" }, { path: "^assembly/", pathNot: "layout\\.ts$" }),
    forbid("analysis-uses-bindings", { path: "^analysis/" }, { path: "^assembly/" }),
    forbid(
      "node-modules-at-the-edge",
      { path: PRODUCT, pathNot: "^(bindings/platform/node|apps/cli)/" },
      { dependencyTypes: ["core"] },
    ),
    forbid("product-is-self-contained", { path: PRODUCT }, { path: "^(scripts|bench)/" }),
    forbid("no-import-of-tests", {}, { path: "^test/" }),
  ],
  options: {
    doNotFollow: { path: "node_modules|^test/" },
    exclude: { path: "^bench/\\.cache/" },
    tsConfig: { fileName: "tsconfig.json" },
    // Type-only imports count too.
    tsPreCompilationDeps: true,
  },
};
