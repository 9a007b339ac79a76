import { createRequestHandler } from "./request-handler.js";

const handleRequest = createRequestHandler((reply, transfer) => postMessage(reply, { transfer }));
onmessage = (event) => handleRequest(event.data);
// A request that fails to deserialize would get no reply. An uncaught error reaches the scheduler.
onmessageerror = () => reportError(new Error("A request cannot be deserialized."));
