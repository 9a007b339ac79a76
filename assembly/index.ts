export { reserve, workAreaStart } from "./memory";
export { inflateZlib } from "./codec/inflate";
export { decodeLz4Frame } from "./codec/lz4";
export { setBatch } from "./container/batch";
export { bodyEnd, bodyStart } from "./container/body";
export { deepScan, payloadBytes } from "./container/deep-scan";
export { faultList, takeFaultCount } from "./container/faults";
export { sliceBatch, sliceRecord, sliceTable } from "./container/slice";
export { walkWindow } from "./container/walk";
