import * as z from "zod/mini";
import { RepociteError } from "../../base/errors.ts";
import { RECEIPT } from "../../context/receipt.ts";
import { maskSecrets } from "../../discover/secrets.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { paintHeaders } from "../render/pack-text.ts";
import { chosenModel } from "../session/model-choice.ts";
import { filesToParse, maxCandidates, partialNote } from "../session/partial.ts";
import { resolveScope } from "../session/path-arguments.ts";

const MAX_KNOWN = 2000;

export const context = defineOperation({
  name: "context",
  summary: "Gather the lines to read for a task, question or failure trace, within a token budget",
  advice:
    "Start here for a task, bug, question or stack trace. Returns the verbatim lines worth reading, from the best-matching files, within a token budget. Use it before grepping or opening files; pass the whole task or trace as the query. With a question, always add terms.",
  example: '"where are failed logins limited" --terms "throttle attempts lockout"',
  positional: { name: "query", usage: "QUERY|-", stdin: true },
  input: z.strictObject({
    query: fields.query("A task, issue, question or failure trace"),
    terms: fields.described(
      'Your guesses at the identifiers and synonyms that the code uses, as in "throttle rateLimit max_attempts". Those that match nothing are ignored',
      z.optional(z.string({ error: "must be text" }).check(fields.atMostBytes(4096, "4 KiB"))),
    ),
    budget: fields.budget(3000),
    repo: fields.repo,
    path: fields.pathFilter,
    known: fields.described(
      "Receipts of excerpts you still have: they shrink to references",
      z.optional(
        z.union([z.string(), z.array(z.string())], {
          error: "must be receipts, in a list or comma-separated",
        }),
      ),
    ),
    lineNumbers: fields.lineNumbers,
    explain: fields.flag("Show why each file ranked"),
    semanticModel: fields.optionalText(
      "Also rank by meaning, with an installed model, the one in this folder, or one of a local Ollama",
    ),
    maxCandidates,
    refresh: fields.refresh,
  }),

  async run(given, invocation) {
    // A pasted trace may hold a secret, and the pack names the words of the query that it does not show.
    const input = { ...given, query: maskSecrets(given.query) };
    const { buildContext } = await import("../../context/context.ts");
    const known = receiptsIn(input.known);
    const choice = await chosenModel(invocation.session, input.semanticModel, invocation.served);
    const meaning = choice && (await import("../session/meaning.ts"));
    const model = choice && (await meaning?.openModel(choice, invocation));
    const answer = async (snapshot: Snapshot) => {
      const scope = await resolveScope(invocation, snapshot, input);
      const notice = snapshot.isPartial ? `${partialNote(invocation.words)}\n` : "";
      return {
        complete: !snapshot.isPartial,
        ...(await buildContext(snapshot, {
          ...input,
          known,
          scope,
          notice,
          from: invocation.from,
          byMeaning:
            model &&
            ((request) => meaning?.meaningFor(model, input.query, snapshot, { scope, request }, invocation)),
        })),
      };
    };
    return invocation.session.query(invocation, input.refresh, answer, async (snapshot) => {
      const { contextCandidates } = await import("../../context/likely-files.ts");
      const scope = await resolveScope(invocation, snapshot, input);
      return filesToParse(contextCandidates(snapshot, input, scope), input.maxCandidates);
    });
  },

  render: ({ text }, view) => paintHeaders(text, view),
});

function receiptsIn(given: string | string[] = []): string[] {
  const receipts = [given]
    .flat()
    .flatMap((text) => text.split(/[\s,[\]]+/))
    .filter(Boolean);
  const wrong = receipts.find((receipt) => !RECEIPT.test(receipt));
  if (wrong !== undefined) {
    const shown = JSON.stringify(wrong.slice(0, 40));
    throw new RepociteError(
      "usage",
      `${shown} is no receipt. A receipt ends an excerpt's header, in brackets.`,
    );
  }
  if (receipts.length > MAX_KNOWN)
    throw new RepociteError("usage", `At most ${MAX_KNOWN} receipts can be known.`);
  return receipts;
}
