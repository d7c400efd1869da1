import * as z from "zod/mini";
import type { Refs } from "../../api/refs.ts";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { renderRefs } from "../render/refs-text.ts";
import { spellingsOf } from "../session/path-arguments.ts";

export const refs = defineOperation({
  name: "refs",
  summary: "List every place that spells a name: its uses, its namesakes, and mentions that nothing binds",
  advice:
    "Use instead of grep -w for a name, and before a rename or removal. Lists every place that spells it: bound uses (role, line:column, aliases too), unbound mentions to check (templates, strings, config), and namesakes to leave alone.",
  example: "slugify",
  positional: { name: "key", usage: "KEY" },
  input: z.strictObject({
    key: fields.described("PATH#name if you know the file, else Type.member or a name", fields.key()),
    limit: fields.described("Most places to list", z.optional(fields.wholeNumber(1, 1_000_000))),
    refresh: fields.refresh,
  }),

  async run({ refresh, ...request }, invocation): Promise<Refs> {
    const { refsOf } = await import("../../graph/refs/refs.ts");
    return invocation.session.query(invocation, refresh, (snapshot) =>
      refsOf(snapshot, spellingsOf(invocation, request.key), request),
    );
  },

  render: renderRefs,
});
