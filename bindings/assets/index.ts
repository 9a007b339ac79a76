export { type Archive, openArchive } from "./archive.js";
export { type Asset, assetKey } from "./asset.js";
export type { AssetTree } from "./asset-tree.js";
export type { Assets } from "./assets.js";
export { checkFuz } from "./fuz.js";
export { CODE_PAGES } from "./language.js";
export { encodeSeq, readSeq, seqPathOf } from "./seq.js";
