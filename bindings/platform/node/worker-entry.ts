import { parentPort } from "node:worker_threads";
import { setFileSystem } from "../../io/index.js";
import { createRequestHandler } from "../worker/request-handler.js";
import { nodeFileSystem } from "./file-system.js";

setFileSystem(nodeFileSystem);
parentPort!.on(
  "message",
  createRequestHandler((reply, transfer) => parentPort!.postMessage(reply, transfer)),
);
// A request that fails to deserialize would get no reply. An uncaught error reaches the scheduler.
parentPort!.on("messageerror", (error) => {
  throw error;
});
