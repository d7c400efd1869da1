import * as z from "zod/mini";
import { RepociteError } from "../../base/errors.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { paintHeaders } from "../render/pack-text.ts";
import { parseTarget, resolvePath, splitCitation } from "../session/path-arguments.ts";

const lineNumber = (description: string) =>
  fields.described(description, z.optional(fields.wholeNumber(1, 1e9)));

const MAX_TARGETS = 50;

export const expand = defineOperation({
  name: "expand",
  summary: "Print exact lines of files: ranges, symbols, or all of each",
  advice:
    "Read exact current lines: ranges, symbols' definitions or whole files, several in one call. Use it to follow citations from the other tools, and before editing.",
  example: "src/db.ts:40-80 src/bill.ts#total",
  positional: { name: "path", usage: "PATH[:START-END|#SYMBOL]...", keepsCommas: true },
  input: z.strictObject({
    path: fields.described(
      "Files, each optionally followed by :START-END or #SYMBOL",
      z.union([fields.text(), z.array(fields.text()).check(z.minLength(1, { error: "must not be empty" }))], {
        error: "must be a path or a list of paths",
      }),
    ),
    start: lineNumber("First line"),
    end: lineNumber("Last line"),
    budget: fields.budget(8000),
    lineNumbers: fields.lineNumbers,
    refresh: fields.refresh,
  }),

  async run({ path, start, end, refresh, ...layout }, invocation) {
    const { expand } = await import("../../context/expand.ts");
    const typed = [...new Set([path].flat().flatMap(splitCitation))];
    if (typed.length > MAX_TARGETS)
      throw new RepociteError("usage", `Name at most ${MAX_TARGETS} places at once.`);
    const targetIn = (snapshot: Snapshot, place: string) => {
      const target = parseTarget(snapshot, place, (name) => resolvePath(invocation, name));
      if ((target.start ?? target.symbol) !== undefined && (start ?? end) !== undefined) {
        throw new RepociteError(
          "usage",
          "Give the lines either after the path or as start and end, not both.",
        );
      }
      return { start, end, ...target };
    };
    const answer = (snapshot: Snapshot) => {
      const targets = typed.map((place) => () => targetIn(snapshot, place));
      return expand(snapshot, { targets, ...layout, from: invocation.from });
    };
    return invocation.session.query(invocation, refresh, answer, async (snapshot) =>
      typed.flatMap((place) => snapshot.fileAt(targetIn(snapshot, place).path) ?? []),
    );
  },

  render: ({ text }, view) => paintHeaders(text, view),
});
