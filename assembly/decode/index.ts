// The exports of the decoder's module. It is apart from the scanner's, so that `tes5/scan` does not include it.

export { setBatch } from "../container/batch";
export { getParseErrorTable, takeParseErrorCount } from "../container/parse-errors";
export { allocateRetained, resetArena } from "./arena";
export { collectColumns } from "./columns";
export { collectJson, setJsonOwners } from "./json";
export { formatFloats } from "./json-writer";
export { collectLinks } from "./links";
export { decodeSingleRecord } from "./single-record";
export { setSelection } from "./steps";
export { setLocalized } from "./values";
