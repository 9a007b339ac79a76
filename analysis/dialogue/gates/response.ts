import type { LoadOrder } from "../../../bindings/load-order/index.js";
import type { Line } from "../model/types.js";
import { type GateResult, createFailResult, createPassResult, createUnknownResult } from "./gate.js";

/**
 * Checks that `line` has a response. Some working mods have lines that only run a script, so a failure is a warning.
 */
export function checkResponse(order: LoadOrder, line: Line): GateResult {
  const { responseSource, sharedInfoId, plugin } = line;
  if (line.isDeleted) return createPassResult("Does not apply.");
  if (!responseSource || responseSource.isDeleted) {
    const key = order.keyOf(sharedInfoId);
    if (!responseSource && order.ownerOf(sharedInfoId)?.missing)
      return createUnknownResult(`Not checked: it uses ${key}, which is not loaded.`);
    const detail = `Its shared info ${key} ${responseSource ? `is deleted by ${responseSource.plugin.name}` : "does not exist"}.`;
    return createFailResult(detail, "Choose another shared info (DNAM), or give the line a response.", plugin.name);
  }
  const { length } = responseSource.record.responses;
  const source = responseSource === line ? "The line" : `Its shared info ${responseSource.label}`;
  if (length === 0)
    return createFailResult(
      `${source} has no response, so nothing is said.`,
      "Add a response.",
      responseSource.plugin.name,
    );
  return createPassResult(`${source} has ${length} ${length === 1 ? "response" : "responses"}.`);
}
