import type { LoadOrder, Plugin } from "tes5";
import type { WorkloadInput } from "./answer.js";

export async function importAndOpenPlugin({ master }: WorkloadInput): Promise<Plugin> {
  const { openPlugin } = await import("tes5");
  return openPlugin(master);
}

export async function importAndOpenLoadOrder({ data, master, plugins }: WorkloadInput): Promise<LoadOrder> {
  const { openLoadOrder } = await import("tes5");
  return plugins === undefined ? openLoadOrder(master) : openLoadOrder(data, { plugins });
}
