import * as z from "zod/mini";
import type { Answer, CallOptions } from "../api/common.ts";
import { printable } from "../base/printable.ts";
import type { Wording } from "../base/wording.ts";
import type { Operation, View } from "./operation.ts";
import { perform } from "./session/perform.ts";
import type { Session } from "./session/session.ts";
import { OPERATIONS } from "./table.ts";

/** An operation as MCP and HTTP offer it. */
export interface ServedOperation extends Operation {
  /** Its arguments in JSON Schema. */
  schema: { type: "object"; properties: Record<string, z.core.JSONSchema.JSONSchema>; required?: string[] };
}

type ServedOptions = Omit<CallOptions, "from"> & { words: Wording };

/** What a server answers from. */
export interface Backend {
  /** Whether the index never changes, as with an export. */
  isFixed?: boolean;
  perform(operation: ServedOperation, input: object, options: ServedOptions): Promise<Answer>;
}

export function backendOf(session: Session): Backend {
  return {
    isFixed: session.host.isFixed,
    perform: (operation, input, options) => perform(session, operation, input, { ...options, served: true }),
  };
}

/** The table without what is for the local user alone, and for a fixed index without what would change it. */
export function servedOperations({ isFixed }: Backend): ServedOperation[] {
  return Object.values<Operation>(OPERATIONS).flatMap((operation) => {
    const { localOnly = [], writes } = operation;
    if (localOnly === true || (writes && isFixed)) return [];
    const offered = Object.entries(operation.input.shape).filter(([name]) => !localOnly.includes(name));
    const input = z.strictObject(Object.fromEntries(offered));
    return { ...operation, input, schema: schemaOf(input) };
  });
}

function schemaOf(input: z.ZodMiniObject): ServedOperation["schema"] {
  const { properties = {}, required } = z.toJSONSchema(input, { io: "input" });
  const described = Object.entries(properties).flatMap(([name, field]) =>
    typeof field === "object" ? [[name, field] as const] : [],
  );
  return { type: "object", properties: Object.fromEntries(described), ...(required && { required }) };
}

/**
 * Forms and models fill an optional argument that they mean to leave out with null, an empty string or an empty list.
 * `kept` names an argument for which the empty string is a value.
 */
export function withoutBlanks({ schema }: ServedOperation, input: object, kept?: string): object {
  const given = Object.entries(input).flatMap(([name, value]: [string, unknown]) => {
    if (value === null) return [];
    if (name === kept || schema.required?.includes(name)) return [[name, value]];
    const filled = Array.isArray(value) ? value.filter((item) => item !== "") : value;
    return filled === "" || (Array.isArray(filled) && filled.length === 0) ? [] : [[name, filled]];
  });
  return Object.fromEntries(given);
}

/** What the command line would print to standard error beside the text, line by line. */
export function notesOn(operation: Operation, result: Answer, view: View): string[] {
  const warnings = (result.warnings ?? []).map((warning) => `warning: ${printable(warning)}`);
  return [...warnings, ...(operation.aside?.(result, view).split("\n") ?? [])].filter(Boolean);
}
