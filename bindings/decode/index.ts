export { BlockCache } from "./block-cache.js";
export { getSchema, type Member } from "./compiled-schema.js";
export type { BuilderOutput, DecodeOutput } from "./decode-task.js";
export { Decoder } from "./decoder.js";
export { formatFloats } from "./format-floats.js";
export type { JsonOutput, JsonPartInput } from "./json-task.js";
export { createLinkRequest, getLinkRequest, toLinkList } from "./link-list.js";
export { createDecodeRequest, createDecodeWork, createJsonRequest, type DecodeRequest } from "./requests.js";
export { createFlagDecoder, type FlagNames, formatEnumValue, getFlagMasks } from "./value-names.js";
