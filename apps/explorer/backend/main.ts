import { expose } from "comlink";
import { openBackend } from "./open.js";

expose(openBackend);
