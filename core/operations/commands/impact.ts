import * as z from "zod/mini";
import { IMPACT_FORMATS, type Impact, testsToRun } from "../../api/impact.ts";
import { RepociteError } from "../../base/errors.ts";
import { relativeTo } from "../../base/paths.ts";
import { printable, printableName } from "../../base/printable.ts";
import { anyArgument } from "../../base/wording.ts";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { renderCommands, renderTestsWithoutRunner } from "../render/impact-commands.ts";
import { renderMarkdown } from "../render/impact-markdown.ts";
import { renderBoundaries, renderImpact } from "../render/impact-text.ts";
import { parseTarget, resolvePath } from "../session/path-arguments.ts";

const MAX_PATHS = 10_000;

const path = fields.text().check(fields.atMostBytes(4096, "4 KiB"));
const revision = (description: string) =>
  fields.described(
    description,
    z.optional(path.check(z.regex(/^[^-\s][^\0\n]*$/, { error: "must name a branch, tag or commit" }))),
  );

export const impact = defineOperation({
  name: "impact",
  summary: "Find the tests and endpoints that a change reaches, with evidence. Runs nothing",
  advice:
    "Which tests and endpoints a change reaches, with cited evidence. Use it after editing (no arguments: all uncommitted work), or before, by naming paths or symbols. It runs nothing, and lists where it could not follow.",
  example: "--base main --format tests",
  positional: { name: "paths", usage: "[PATH[:LINE[-LINE]|#SYMBOL]]..." },
  fileFlag: "diff",
  input: z.strictObject({
    paths: fields.described(
      "What changed: PATH, PATH:LINE, PATH:START-END or PATH#symbol. By default, all uncommitted work",
      z.optional(
        z.union([path, z.array(path).check(z.maxLength(MAX_PATHS))], { error: "must be a list of paths" }),
      ),
    ),
    base: revision("Take all work since it branched off this ref"),
    head: revision("End at this commit, which must match the working tree"),
    staged: fields.flag("Take the staged changes"),
    diff: fields.described("A unified diff", z.optional(fields.document(""))),
    format: fields.described(
      "text has the likeliest tests. tests and commands cover all that could fail, often most of the suite",
      z._default(fields.oneOf(IMPACT_FORMATS), "text"),
    ),
    tracedOnly: fields.flag("Leave out the tests that only a boundary could hide"),
    limit: fields.described("Most evidence paths to list", z._default(fields.wholeNumber(1, 10_000), 50)),
    cases: fields.described(
      "Most test cases to list for each file",
      z._default(fields.wholeNumber(1, 10_000), 20),
    ),
    refresh: fields.refresh,
  }),

  async run({ paths = [], refresh, ...input }, invocation): Promise<Impact> {
    const { base, head, staged, diff, format } = input;
    const asksGit = base !== undefined || head !== undefined || staged;
    if (diff !== undefined && asksGit) {
      throw new RepociteError(
        "usage",
        ({ argument }) =>
          `A diff is the whole change, so leave out ${argument("base")}, ${argument("head")} and ${argument("staged")}.`,
      );
    }
    if (staged && head !== undefined) {
      throw new RepociteError("usage", (words) => `Give ${anyArgument(words, "staged", "head")}, not both.`);
    }
    if (invocation.session.host.isFixed && (asksGit || diff !== undefined || paths.length === 0)) {
      throw new RepociteError(
        "usage",
        "An export has no git, working tree or parsers. Name what changed in paths.",
      );
    }
    const { impactOf } = await import("../../impact/impact.ts");
    return invocation.session.query(invocation, refresh, async (snapshot) => {
      const targets = [paths]
        .flat()
        .map((typed) => parseTarget(snapshot, typed, (name) => resolvePath(invocation, name)));
      if (
        (asksGit || diff !== undefined) &&
        targets.some(({ start, symbol }) => (start ?? symbol) !== undefined)
      ) {
        throw new RepociteError(
          "usage",
          "Only whole files and folders can narrow a diff. Leave out the lines.",
        );
      }
      const { from, signal } = invocation;
      const result = await impactOf(snapshot, { ...input, targets, from, signal });
      if (format === "commands") {
        const { commandsFor } = await import("../../impact/tests/commands.ts");
        return { ...result, ...(await commandsFor(snapshot, testsToRun(result), invocation.from)) };
      }
      if (format !== "agent") return result;
      const { handoffOf } = await import("../../impact/handoff.ts");
      return { ...result, handoff: await handoffOf(snapshot, result) };
    });
  },

  render(result, view) {
    const { format, handoff } = result;
    if (format === "json" || format === "agent") return `${printable(JSON.stringify(handoff ?? result))}\n`;
    if (format === "markdown") return renderMarkdown(result);
    if (format === "text") return renderImpact(result, view);
    if (format === "commands") return renderCommands(result);
    // A runner would take a name that starts with a dash for an option.
    return testsToRun(result)
      .map((test) => `${printableName(relativeTo(view.from, test)).replace(/^-/, "./-")}\n`)
      .join("");
  },

  aside: (result, view) =>
    /^(?:tests|commands)$/.test(result.format)
      ? renderBoundaries(result, view) + renderTestsWithoutRunner(result, view)
      : "",
});
