import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Answer } from "../../core/api/common.ts";
import { asRepociteError } from "../../core/base/errors.ts";
import { formatCount, printable, printableName } from "../../core/base/printable.ts";
import type { Operation, View } from "../../core/operations/operation.ts";
import { notesOn } from "../../core/operations/served.ts";
import type { OfferedTool } from "./tools.ts";

/** For an answer with no budget of its own. Clients refuse a result of more than about 25,000 tokens. */
const MAX_CHARACTERS = 48_000;

/** The text that the command line prints. The root and warnings come apart from it, so that a budget holds. */
export function toolResult(operation: Operation, result: Answer, view: View): CallToolResult {
  const answer = operation.render(result, view) || "There is nothing to list.\n";
  const isBudgeted = "budget" in result;
  const notes = [
    ...notesOn(operation, result, view),
    ...(result.root === undefined ? [] : [`root: ${printableName(result.root)}`]),
  ];
  const texts = [isBudgeted ? answer : bounded(answer), bounded(notes.join("\n"))];
  return { content: texts.filter(Boolean).map((text) => ({ type: "text", text })) };
}

export function toolError({ listing }: OfferedTool, error: unknown): CallToolResult {
  const { code, message } = asRepociteError(error);
  const { properties = {}, required = [] } = listing.inputSchema;
  const names = Object.keys(properties).map((name) =>
    required.includes(name) ? `${name} (required)` : name,
  );
  const help = code === "usage" ? `\n${listing.name} takes: ${names.join(", ") || "no arguments"}.` : "";
  return { isError: true, content: [{ type: "text", text: bounded(printable(message)) + help }] };
}

function bounded(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  const lineEnd = text.lastIndexOf("\n", MAX_CHARACTERS);
  const kept = text.slice(0, lineEnd > MAX_CHARACTERS / 2 ? lineEnd : MAX_CHARACTERS).toWellFormed();
  const leftOut = formatCount(text.length - kept.length);
  return `${kept}\nCut short: ${leftOut} more characters. Ask for less.\n`;
}
