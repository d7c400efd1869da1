import { execFileSync } from "node:child_process";
import { describe, test } from "vitest";
import { NODES } from "./processes.ts";
import {
  exitAfterGrammars,
  leaveMcpServer,
  parseRepeatedly,
  serveDuringKilledReindex,
} from "./scenarios/running.ts";

const versionOf = (node: string) => execFileSync(node, ["--version"], { encoding: "utf8" }).trim();

describe.each(NODES.map((node) => [versionOf(node), node]))("on Node %s", (_version, node) => {
  test("a file of every language, parsed 2,000 times, gives the same symbols in flat memory", async () => {
    console.table(await parseRepeatedly(node, 2000));
  });

  test.each([1, 15])("commands end promptly after %i files of every language", async (copies) => {
    console.table(await exitAfterGrammars(node, copies));
  });

  test("two servers answer whole while reindexes are killed", () => serveDuringKilledReindex(node));

  test.each(["closes stdin", "dies"])("the MCP server follows a client that %s", async (how) => {
    console.table({ tookMs: await leaveMcpServer(node, how) });
  });
});
