import type { SyntaxNode } from "../syntax/node.ts";
import { isEnvironmentRead } from "./environment.ts";
import type { Mention } from "./mention.ts";
import { isProse } from "./prose.ts";
import { tablesIn } from "./sql.ts";
import { isFragment, tablesInFragment } from "./sql-fragments.ts";
import { sqlTokens } from "./sql-tokens.ts";

/** What the grammars call a string. */
export const LITERALS: ReadonlySet<string> = new Set(
  (
    "string template_string string_literal raw_string_literal interpreted_string_literal verbatim_string_literal " +
    "interpolated_string_expression encapsed_string heredoc nowdoc heredoc_beginning line_string_literal " +
    "multi_line_string_literal"
  ).split(" "),
);
const JOINS =
  /^(?:binary|binary_expression|binary_operator|additive_expression|concatenated_string|chained_string)$/;

const OPENING = /^(?:<<<.*|%[qQ]?[({[]|[A-Za-z@$]{0,3}#{0,3}(?:"""|'''|["'`]))/;
const CLOSING = /(?:"""|'''|["'`])#{0,3}$/;
const STATEMENT =
  /^(?:[\s(]|\\[nrt\n]|--.*\n|\/\*[^*]*\*\/)*(?:select|insert|update|delete|with|create|alter|drop|merge|replace|truncate|begin|pragma)(?:\s|\\n)/i;
/** A statement's verb comes within this many characters. */
const HEAD_LENGTH = 400;
const LEAD_LENGTH = 60;
const MAX_HEREDOC_LENGTH = 10_000;

/** Adds what a string literal names: the tables of an SQL statement or of a part of one, or an environment variable. */
export function readLiteral(node: SyntaxNode, mentions: Mention[]): void {
  const { parent, line } = node;
  // A string that is a statement of its own is documentation.
  if (parent?.type === "expression_statement") return;
  const written = writtenText(node);
  const before = node.textBefore(LEAD_LENGTH);
  // A statement has at least two words.
  if (!/env/i.test(before) && !/\s|\\n/.test(written)) return;
  const content = written.replace(OPENING, "");
  const add = (tables: Mention[]) => {
    for (const table of tables) mentions.push({ ...table, line: line + table.line - 1 });
  };
  if (STATEMENT.test(content.slice(0, HEAD_LENGTH))) {
    const text = joinedText(node);
    const tokens = text === undefined ? [] : sqlTokens(text);
    if (text === undefined || isProse(text, tokens, before)) return;
    add(tablesIn(tokens));
  } else if (isFragment(content, before)) {
    // What is added to it may be the rest of a name.
    add(tablesInFragment(contentOf(node) + (JOINS.test(parent?.type ?? "") ? "{}" : "")));
  } else if (/env/i.test(before) && !/^\]\s?=[^=]|^ ?[+.] /.test(node.textAfter(4))) {
    const name = content.slice(0, -1);
    if (isEnvironmentRead(before, name)) mentions.push({ kind: "environment", name, line });
  }
}

/** The literal and all that is added to it, on the same lines, with `{}` for what is not a literal. */
function joinedText(first: SyntaxNode): string | undefined {
  let text = contentOf(first);
  let line = first.endLine;
  const append = (node: SyntaxNode) => {
    if (JOINS.test(node.type)) return node.children.forEach(append);
    text += "\n".repeat(Math.max(0, node.line - line)) + operandText(node);
    line = node.endLine;
  };
  for (let node = first; node.parent && JOINS.test(node.parent.type); node = node.parent) {
    const operands = node.parent.children;
    // The statement further left has read this one already, and reading it again would take quadratic time.
    if (node.position > 0 && startsStatement(operands[0])) return undefined;
    operands.slice(node.position + 1).forEach(append);
  }
  return text;
}

/** PHP's `Bill::class` is that class's name, which DQL takes for a table's. */
function operandText(node: SyntaxNode): string {
  if (LITERALS.has(node.type)) return contentOf(node);
  const isClass = node.type === "class_constant_access_expression" && node.text.endsWith("::class");
  return (isClass && node.first?.type !== "relative_scope" && node.first?.text) || "{}";
}

function startsStatement(operand: SyntaxNode | undefined): boolean {
  let node = operand;
  while (node && JOINS.test(node.type)) node = node.first;
  return node !== undefined && STATEMENT.test(node.text.slice(0, HEAD_LENGTH).replace(OPENING, ""));
}

/** The body of Ruby's heredoc is not in the tree: it starts on the next line. This gives it the form of PHP's. */
function writtenText(node: SyntaxNode): string {
  if (node.type !== "heredoc_beginning") return node.text;
  const tag = node.text.replace(/\W/g, "");
  const lines = node.textAfter(MAX_HEREDOC_LENGTH).split("\n");
  const end = lines.findIndex((line) => line.trim() === tag);
  return `<<<${lines.slice(0, end + 1).join("\n")}`;
}

function contentOf(node: SyntaxNode): string {
  const text = writtenText(node);
  const inner = /^(?:here|now)doc/.test(node.type)
    ? text.slice(0, text.lastIndexOf("\n")).replace(/^<<<.*/, "")
    : text.replace(OPENING, "").replace(CLOSING, "");
  return inner.replace(/\\([nrt"'`]|(?=\n))/g, (_, sign: string) => (/["'`]/.test(sign) ? sign : " "));
}
