export { fixUpFormIds } from "./fixup";
export { addToWords, chainLinks } from "./references";
export { addRuns, setWinnerTable, startPlugin } from "./winners";
