// Each directory in commands/ has a command.ts, which declares the arguments and options, and a run.ts, which is
// imported only when that command runs. As a result, `scan` and `--help` do not load the schema.

import type { Command } from "commander";
import { declareDumpCommand } from "./commands/dump/command.js";
import { declareExploreCommand } from "./commands/explore/command.js";
import { declareExportCommand } from "./commands/export/command.js";
import { declareLintCommand } from "./commands/lint/command.js";
import { declareOrderCommand } from "./commands/order/command.js";
import { declareRefsCommand } from "./commands/refs/command.js";
import { declareSayCommand } from "./commands/say/command.js";
import { declareScanCommand } from "./commands/scan/command.js";
import { declareSearchCommand } from "./commands/search/command.js";
import { declareSeqCommand } from "./commands/seq/command.js";
import { declareShowCommand } from "./commands/show/command.js";
import { declareTableCommand } from "./commands/table/command.js";
import { declareTopicCommand } from "./commands/topic/command.js";
import { declareVoicesCommand } from "./commands/voices/command.js";
import { declareWhoCommand } from "./commands/who/command.js";
import { declareWhyCommand } from "./commands/why/command.js";

/** Adds every command to `program`, in the order in which `--help` lists them. */
export function declareCommands(program: Command): void {
  declareScanCommand(program);
  declareOrderCommand(program);
  declareShowCommand(program);
  declareDumpCommand(program);
  declareTableCommand(program);
  declareRefsCommand(program);
  declareWhyCommand(program);
  declareSayCommand(program);
  declareWhoCommand(program);
  declareTopicCommand(program);
  declareSearchCommand(program);
  declareLintCommand(program);
  declareVoicesCommand(program);
  declareExportCommand(program);
  declareSeqCommand(program);
  declareExploreCommand(program);
}
