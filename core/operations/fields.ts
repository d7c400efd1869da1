import * as z from "zod/mini";
import { RepociteError } from "../base/errors.ts";
import { formatCount } from "../base/printable.ts";
import { didYouMean } from "../base/suggest.ts";

// The arguments that commands share. Each error message completes a sentence that starts with the argument's name.

const MAX_QUERY_BYTES = 256 * 1024;
export const MAX_DOCUMENT_BYTES = 32 * 1024 * 1024;
/** The largest document, with room for what JSON adds to it. */
export const MAX_REQUEST_BYTES = 40 * 1024 * 1024;
const MIN_BUDGET = 256;
const MAX_BUDGET = 100_000;

export function described<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

export function text() {
  return z.string({ error: "must be text" }).check(z.regex(/\S/, { error: "must not be empty" }));
}

export function wholeNumber(least: number, most: number) {
  const error = `must be a whole number from ${formatCount(least)} to ${formatCount(most)}`;
  return z.int({ error }).check(z.minimum(least, { error }), z.maximum(most, { error }));
}

export function flag(description: string, byDefault = false) {
  return described(description, z._default(z.boolean({ error: "must be true or false" }), byDefault));
}

export function optionalText(description: string) {
  return described(description, z.optional(text()));
}

export function oneOf<const Choices extends readonly string[]>(choices: Choices) {
  return z.enum(choices, { error: `must be one of: ${choices.join(", ")}` });
}

/** Refuses text of more than `limit` bytes in a way that front ends can tell from other bad input. */
export function atMostBytes(limit: number, label: string) {
  return z.refine<string>(
    (value) => value.length * 3 <= limit || new TextEncoder().encode(value).length <= limit,
    {
      error: `is longer than the limit of ${label}`,
      params: { exceedsLimit: true },
    },
  );
}

export function query(description: string) {
  return described(description, text().check(atMostBytes(MAX_QUERY_BYTES, "256 KiB")));
}

/** What selects a node of the graph. */
export function key() {
  return text().check(atMostBytes(4096, "4 KiB"));
}

/** A log, a diff or a JSON document. It may be empty. */
export function document(description: string) {
  return described(
    description,
    z.string({ error: "must be text" }).check(atMostBytes(MAX_DOCUMENT_BYTES, "32 MiB")),
  );
}

export function budget(byDefault: number) {
  return described(
    "Most tokens to print (o200k_base)",
    z._default(wholeNumber(MIN_BUDGET, MAX_BUDGET), byDefault),
  );
}

export const refresh = flag("Bring the index up to date first", true);
export const lineNumbers = flag("Start each line with its number");
export const repo = optionalText("Only this repository, by path or folder name");
export const pathFilter = optionalText("Only this file, folder or glob");

/** Checks a command's arguments. `label` spells an argument's name as the caller writes it. */
export function validate<Schema extends z.ZodMiniObject>(
  schema: Schema,
  input: unknown,
  label: (name: string) => string = (name) => name,
): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;

  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue?.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const hint = didYouMean(
      label(key),
      Object.keys(schema.shape).map((name) => label(name)),
    );
    throw new RepociteError("usage", `Unknown argument ${label(key)}.${hint}`);
  }
  const [name] = issue?.path ?? [];
  if (!issue || name === undefined) throw new RepociteError("usage", "The arguments must be an object.");
  const code = issue.code === "custom" && issue.params?.exceedsLimit ? "limit-exceeded" : "usage";
  const complaint = issue.input === undefined ? "is required" : issue.message;
  throw new RepociteError(code, `${label(String(name))} ${complaint}.`);
}
