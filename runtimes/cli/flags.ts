import * as z from "zod/mini";
import { $ZodArray, $ZodDefault, $ZodEnum, $ZodOptional, type $ZodType, $ZodUnion } from "zod/v4/core";
import { flagOf } from "../../core/base/wording.ts";
import { described, flag, oneOf, optionalText } from "../../core/operations/fields.ts";

/** The flags that every command takes. */
export const GLOBAL_OPTIONS = z.strictObject({
  root: optionalText(
    "The workspace. By default the nearest folder with .repocite/, else the repository, else here",
  ),
  discovery: described(
    "List files with git where possible, or by walking",
    z.optional(oneOf(["auto", "filesystem"])),
  ),
  json: flag("Print one JSON document"),
  help: flag("Show this help"),
});

/** An argument of a schema, as the command line sees it. */
export interface Flag {
  /** Its name in the schema. */
  key: string;
  /** With its dashes. A switch that is on by default is spelt `--no-…`. */
  spelling: string;
  type: "switch" | "number" | "text" | "list";
  description: string;
  choices?: string[];
  byDefault?: unknown;
}

export function flagsOf(schema: z.ZodMiniObject): Flag[] {
  return Object.entries<$ZodType>(schema.shape).map(([key, field]) => {
    const byDefault = field instanceof $ZodDefault ? field._zod.def.defaultValue : undefined;
    const inner = unwrap(field);
    const element = inner instanceof $ZodArray ? inner._zod.def.element : inner;
    return {
      key,
      spelling: flagOf(byDefault === true ? `no-${key}` : key),
      type: typeOf(inner),
      description: z.globalRegistry.get(field)?.description ?? "",
      choices: element instanceof $ZodEnum ? Object.keys(element._zod.def.entries) : undefined,
      byDefault,
    };
  });
}

function unwrap(field: $ZodType): $ZodType {
  // What takes one value or a list is a flag that may be repeated.
  if (field instanceof $ZodUnion)
    return field._zod.def.options.find((option) => option instanceof $ZodArray) ?? field;
  const isWrapper = field instanceof $ZodDefault || field instanceof $ZodOptional;
  return isWrapper ? unwrap(field._zod.def.innerType) : field;
}

function typeOf(field: $ZodType): Flag["type"] {
  const types: Record<string, Flag["type"]> = { boolean: "switch", number: "number", array: "list" };
  return types[field._zod.def.type] ?? "text";
}
