import { setThreads } from "../../wasm/index.js";
import { setFileSystem } from "../../io/index.js";
import { nodeFileSystem } from "./file-system.js";
import { nodeThreads } from "./threads.js";

setFileSystem(nodeFileSystem);
setThreads(nodeThreads);
