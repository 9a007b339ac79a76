import "../bindings/platform/node/install.js";

export * from "./index.js";
