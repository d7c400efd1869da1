import * as z from "zod/mini";
import { AGENT_NAMES, type Initialised } from "../../api/receipt.ts";
import { RepociteError } from "../../base/errors.ts";
import { citation, printableName } from "../../base/printable.ts";
import * as fields from "../fields.ts";
import { defineOperation, type View } from "../operation.ts";

const agentName = fields.oneOf(AGENT_NAMES);

export const init = defineOperation({
  name: "init",
  summary: "Keep the index in .repocite/ at the root, and set up coding agents to use it",
  example: "--agent claude --agent codex",
  localOnly: true,
  input: z.strictObject({
    agent: fields.described(
      "Add the MCP server and instructions for this agent",
      z.optional(
        z.union([agentName, z.array(agentName)], { error: `must be one of: ${AGENT_NAMES.join(", ")}` }),
      ),
    ),
    global: fields.flag("Set the agents up for all your projects, and leave this one alone"),
    remove: fields.flag("Undo it for these agents, or with none named, undo all of it"),
  }),

  async run({ agent = [], global, remove }, { session, warn, words }): Promise<Initialised> {
    if (!session.host.init)
      throw new RepociteError("usage", "init needs a workspace that is a folder on disk.");
    const agents = [agent].flat();
    if (global && !remove && agents.length === 0) {
      throw new RepociteError(
        "usage",
        `Name an agent to set up, as in ${words.argument("agent", "claude")}.`,
      );
    }
    // An open index cannot be deleted on every system.
    if (remove) await session.close();
    const outcome = await session.host.init({ agents, global, remove, warn });
    await session.close();
    return { path: ".repocite", ...outcome, ...(global && { global }) };
  },

  render(result, view) {
    const lines =
      result.removed === undefined
        ? [...folderLines(result, view), ...agentLines(result, view)]
        : removalLines(result, view);
    return `${lines.join("\n")}\n`;
  },
});

function folderLines({ path, created, global }: Initialised, view: View): string[] {
  if (global) return ["For all your projects:"];
  const folder = view.paint("citation", `${citation(view.from, path)}/`);
  if (!created) return [`${folder} is already there.`];
  const index = view.words.command("index");
  return [`Created ${folder}, which git ignores. The first query builds the index; ${index} does it now.`];
}

function agentLines(result: Initialised, view: View): string[] {
  const { files, server, copy } = result;
  if (!server) return [];
  const words = [server.command, ...server.args].map((word) => (/\s/.test(word) ? `"${word}"` : word));
  const lines = fileLines(result, view);
  if (copy)
    lines.push(`repocite was running from a temporary cache, so a copy is kept in ${printableName(copy)}.`);
  lines.push(`The agent will run: ${printableName(words.join(" "))}`);
  if (files.some(({ outcome }) => outcome !== "unchanged")) {
    const next = "Restart it, and approve the server if it asks. On another machine, run this command again.";
    lines.push(view.paint("faint", next));
  }
  return lines;
}

function removalLines(result: Initialised, view: View): string[] {
  const files = result.files.filter(({ outcome }) => outcome !== "unchanged");
  const lines = fileLines({ ...result, files }, view);
  if (result.removed)
    lines.push(`  removed   ${view.paint("citation", `${citation(view.from, result.path)}/`)}`);
  if (files.length > 0) lines.push(view.paint("faint", "Restart the agent, so that it stops the server."));
  return lines.length > 0 ? lines : ["No file had to change."];
}

function fileLines({ files, global }: Initialised, view: View): string[] {
  return files.map(({ path, outcome }) => {
    return `  ${outcome.padEnd(9)} ${view.paint("citation", citation(global ? "." : view.from, path))}`;
  });
}
