import type { Tool } from "@modelcontextprotocol/server";
import { type Backend, type ServedOperation, servedOperations } from "../../core/operations/served.ts";

export type ToolSet = "default" | "all";

/** Every listed word costs an agent tokens in each conversation, so the rest are offered only on request. */
const DEFAULT_TOOLS = ["context", "ask", "refs", "graph", "impact", "expand", "map"];
/** They feed the web app's views. An agent has `map` and `expand`, which keep to a budget. */
const NOT_TOOLS = ["outline", "diagram"];
/** Arguments that work, but that an agent seldom needs or is better off not choosing: of every tool, or of one. */
const UNLISTED = [
  "refresh",
  "maxCandidates",
  "lineNumbers",
  "context.explain",
  "context.semanticModel",
  "ask.prefix",
  "graph.export",
  "graph.format",
  "impact.limit",
  "impact.cases",
  "expand.start",
  "expand.end",
  "index.deep",
  "wiki.write",
];
const PLAIN_KEYWORDS = ["type", "description", "enum", "default", "minimum", "maximum"];

type Field = ServedOperation["schema"]["properties"][string];

export interface OfferedTool {
  operation: ServedOperation;
  listing: Tool;
}

export function toolsOf(backend: Backend, set: ToolSet): OfferedTool[] {
  return servedOperations(backend)
    .filter(({ name }) => (set === "all" ? !NOT_TOOLS.includes(name) : DEFAULT_TOOLS.includes(name)))
    .map((operation) => ({ operation, listing: listingOf(operation) }));
}

export function toolName(command: string): string {
  return `repocite_${command}`;
}

function listingOf({ name, summary, advice, schema, writes }: ServedOperation): Tool {
  const listed = Object.entries(schema.properties).filter(
    ([key]) => !UNLISTED.includes(key) && !UNLISTED.includes(`${name}.${key}`),
  );
  const properties = Object.fromEntries(listed.map(([key, field]) => [key, plainField(field)]));
  return {
    name: toolName(name),
    description: advice ?? `${summary}.`,
    inputSchema: { ...schema, properties } as Tool["inputSchema"],
    annotations: {
      readOnlyHint: !writes,
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: false,
    },
  };
}

/** Several model providers refuse every request if one schema holds a keyword that they lack, such as `anyOf`. */
function plainField({ anyOf = [], ...field }: Field): object {
  const forms = anyOf.filter((form) => typeof form === "object");
  // What takes one value or a list is listed as the list.
  const { items, ...whole } = { ...(forms.find(({ type }) => type === "array") ?? forms[0]), ...field };
  const plain = Object.entries(whole).filter(
    ([keyword, value]) => PLAIN_KEYWORDS.includes(keyword) && value !== false,
  );
  const isUniform = typeof items === "object" && !Array.isArray(items);
  return { ...Object.fromEntries(plain), ...(isUniform && { items: plainField(items) }) };
}
