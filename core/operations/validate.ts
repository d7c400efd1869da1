import type * as z from "zod/mini";
import { RepociteError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";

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
