import * as z from "zod/mini";
import type { Unused } from "../../api/unused.ts";
import { groupBy } from "../../base/groups.ts";
import { citation, counted, formatCount, printableName } from "../../base/printable.ts";
import * as fields from "../fields.ts";
import { defineOperation, type View } from "../operation.ts";
import { unsearchedNotes } from "../render/unsearched.ts";
import { resolveScope } from "../session/path-arguments.ts";

export const unused = defineOperation({
  name: "unused",
  summary: "List the declarations that nothing uses or mentions",
  advice:
    "Use it to find dead code. Lists declarations that no code, template, string or config names, leaving out entry points, a library's public API and what frameworks call.",
  example: "--path src",
  positional: { name: "path", usage: "[PATH]" },
  input: z.strictObject({
    path: fields.pathFilter,
    limit: fields.described("Most declarations to list", z._default(fields.wholeNumber(1, 1_000_000), 200)),
    refresh: fields.refresh,
  }),

  async run({ path, limit, refresh }, invocation): Promise<Unused> {
    const { findUnused } = await import("../../unused/unused.ts");
    return invocation.session.query(invocation, refresh, async (snapshot) =>
      findUnused(snapshot, await resolveScope(invocation, snapshot, { path }), limit),
    );
  },

  render,
});

function render(result: Unused, view: View): string {
  const { declarations, total, examined } = result;
  const rows = [...groupBy(declarations, ({ path }) => path)].flatMap(([path, inFile]) =>
    inFile.map(({ line, kind, name, describedAt }, at) => {
      const place = view.paint("citation", at === 0 ? citation(view.from, path, line) : ` :${line}`);
      const note = describedAt
        ? ` (described at ${citation(view.from, describedAt.path, describedAt.line)})`
        : "";
      return `${place} ${kind} ${printableName(name)}${view.paint("faint", note)}`;
    }),
  );
  const byReason = (title: string, counts: Record<string, number>) => {
    const parts = Object.entries(counts).sort(([, a], [, b]) => b - a);
    return (
      parts.length > 0 &&
      `${title}: ${parts.map(([reason, count]) => `${formatCount(count)} ${reason}`).join(", ")}.`
    );
  };
  const notes = [
    examined === 0
      ? "No declaration of the product lies there. Tests, examples and vendored code are not judged."
      : `${formatCount(total)} unused of ${counted(examined, "declaration")}.`,
    result.truncated &&
      `Cut short at ${formatCount(declarations.length)}: raise ${view.words.argument("limit")}, or narrow with ${view.words.argument("path")}.`,
    byReason("Left out", result.leftOut),
    byReason("Not judged", result.unjudged),
    ...unsearchedNotes(result.unsearched),
  ];
  return `${[...rows, ...notes.flatMap((note) => (note ? view.paint("faint", note) : []))].join("\n")}\n`;
}
