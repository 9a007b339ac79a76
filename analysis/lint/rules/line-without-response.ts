import { checkResponse } from "../../dialogue/index.js";
import { hasResponse } from "../context.js";
import { type Rule, toViolation } from "../rule.js";

export const lineWithoutResponse: Rule = {
  code: "line-without-response",
  severity: "warning",
  summary: "A line has neither a response nor a shared info",
  *check({ lines, order }) {
    for (const line of lines) {
      if (hasResponse(line)) continue;
      yield { ...toViolation(line, checkResponse(order, line)), cause: line.topic };
    }
  },
};
