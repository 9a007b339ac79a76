import "../bindings/platform/node/install.js";

export * from "./scan.js";
