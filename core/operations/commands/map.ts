import * as z from "zod/mini";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { resolveScope } from "../session/path-arguments.ts";

export const map = defineOperation({
  name: "map",
  summary: "Outline the most central files and their signatures, within a token budget",
  advice:
    "Get your bearings in an unfamiliar workspace or folder: its most central files with their signatures. Use it when you do not yet know what to search for.",
  example: '--query "routing" --budget 1000',
  positional: { name: "path", usage: "[PATH]" },
  input: z.strictObject({
    path: fields.pathFilter,
    query: fields.described("Favour the code that these words are about", z.optional(fields.query(""))),
    budget: fields.budget(1500),
    repo: fields.repo,
    refresh: fields.refresh,
  }),

  async run(input, invocation) {
    const { buildMap } = await import("../../context/map.ts");
    return invocation.session.query(invocation, input.refresh, async (snapshot) => {
      const scope = await resolveScope(invocation, snapshot, input);
      return buildMap(snapshot, { ...input, scope, from: invocation.from });
    });
  },

  render: ({ text }, view) => text.replace(/^[^ \n(].*$/gm, (path) => view.paint("citation", path)),
});
