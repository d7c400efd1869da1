import { describe, expect, test } from "vitest";
import { repocite } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { callTool, mcpOnStdio, post, serve } from "../support/servers.ts";

const KIB = 2 ** 10;
const MIB = 2 ** 20;
/** Fewer characters than the limit, but one byte more. */
const QUERY = `${"é".repeat(128 * KIB)}a`;
const DOCUMENT = "a".repeat(32 * MIB + 1);

/** The command, its arguments, the same for the command line with what goes to its input, and the message. */
const REFUSALS = [
  ["context", { query: QUERY }, ["-"], QUERY, /limit of 256 KiB/],
  ["compact", { text: DOCUMENT }, ["-"], DOCUMENT, /limit of 32 MiB/],
  ["impact", { diff: DOCUMENT }, ["--diff", "-"], DOCUMENT, /limit of 32 MiB/],
  ["map", { budget: 255 }, ["--budget", "255"], "", /from 256 to 100,000/],
  ["expand", { path: "a", budget: 100_001 }, ["a", "--budget", "100001"], "", /from 256 to 100,000/],
];

describe("past a limit on input, the refusal names it before any file is looked at", () => {
  // Any look at this workspace would fail with another message.
  const root = makeFolder({ "repocite.json": "{" });

  test("on the command line", () => {
    for (const [command, , args, input, message] of REFUSALS) {
      const { status, stderr } = repocite(root, [command, ...args], { input });
      expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    }
  });

  test("over HTTP", async () => {
    const { url } = await serve(root);
    for (const [command, input, , sent, message] of REFUSALS) {
      const { status, body } = await post(url, command, input);
      expect([status, body.error.message]).toEqual([sent ? 413 : 400, expect.stringMatching(message)]);
    }
  });

  test("over MCP", async () => {
    const client = await mcpOnStdio(root, ["--tools", "all"]);
    for (const [command, input, , , message] of REFUSALS) {
      expect(await callTool(client, command, input)).toMatchObject({
        isError: true,
        text: expect.stringMatching(message),
      });
    }
  });
});

test("past a limit on the workspace, each front end answers and says that the index is incomplete", async () => {
  const root = makeFolder({
    "a.txt": "needle\n",
    "large.txt": "a".repeat(2 * MIB + 1),
    [`${"d/".repeat(61)}deep.txt`]: "needle\n",
  });
  const { stderr } = repocite(root, ["ask", "needle"]);
  const { body } = await post((await serve(root)).url, "ask", { query: "needle" });
  const { notes } = await callTool(await mcpOnStdio(root), "ask", { query: "needle" });
  for (const said of [stderr, body.warnings.join(), notes]) {
    expect(said).toMatch(/incomplete. Raise limits.fileBytes/);
    expect(said).toMatch(/incomplete. Raise limits.depth/);
  }
});
