export { resetSpeakerMasks, countSpeakersPerList, countLanes, intersectSpeakerMasks } from "./all-speakers";
export { reserveGroups, setColumns } from "./columns";
export { evaluateAllLists, traceList, getTraceLength, getTraceTable } from "./one-speaker";
export { getPendingQueryTable, listPendingQueries, resetQueries } from "./pending";
export { compileLists, getFunctionFlagTable, getQueryCount, getQueryTable } from "./program";
export { reserveExchange } from "./table";
