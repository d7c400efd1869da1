import * as z from "zod/mini";
import { ASK_KINDS, type Ask, type Hit } from "../../api/ask.ts";
import { RepociteError } from "../../base/errors.ts";
import { citation, counted, formatCount, printable, printableName } from "../../base/printable.ts";
import { anyArgument, ifOffered, type Wording } from "../../base/wording.ts";
import { candidateFiles, MAX_FILES_READ } from "../../search/ask.ts";
import { matchedRanges } from "../../search/matched-ranges.ts";
import { looksLikePattern } from "../../search/query.ts";
import { searchAll } from "../../search/system.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import * as fields from "../fields.ts";
import { defineOperation, type View } from "../operation.ts";
import { filesToParse, maxCandidates, partialNote } from "../session/partial.ts";
import { resolveScope } from "../session/path-arguments.ts";

export const ask = defineOperation({
  name: "ask",
  summary:
    "Find where something is: ranked, cited lines from text, symbols, paths, tables, endpoints and packages",
  advice:
    "Find where a name, error message or phrase is, when you know the words. Returns ranked path:line hits, definitions first. Use it in place of grep; for a task or an open question use repocite_context.",
  example: '"retry backoff" --lang go',
  positional: { name: "query", usage: "QUERY" },
  input: z.strictObject({
    query: fields.query('Words, a symbol\'s name, or a "quoted phrase"'),
    repo: fields.repo,
    path: fields.pathFilter,
    lang: fields.optionalText("Only this language, such as ts or python"),
    kind: fields.described("Only this kind of hit", z.optional(fields.oneOf(ASK_KINDS))),
    limit: fields.described("Most hits to show", z._default(fields.wholeNumber(1, 1000), 20)),
    prefix: fields.flag("Complete the last word if it finds nothing, for searching as you type"),
    regex: fields.flag("The query is a regular expression, as for ripgrep"),
    maxCandidates,
    refresh: fields.refresh,
  }),

  run(input, invocation) {
    if (input.regex && input.prefix)
      throw new RepociteError("usage", "A regular expression has no last word to complete.");
    const answer = async (snapshot: Snapshot): Promise<Ask> => {
      const scope = await resolveScope(invocation, snapshot, input);
      let search = input.prefix ? (await import("../../search/completion.ts")).searchAsTyped : searchAll;
      if (input.regex) search = (await import("../../search/regex.ts")).searchPattern;
      const readAs = input.regex ? "pattern" : looksLikePattern(input.query) && "words";
      const result = await search(snapshot, { ...input, scope });
      return {
        complete: !snapshot.isPartial,
        ...result,
        ...(readAs && { readAs }),
        searchedFiles: scope.size,
      };
    };
    return invocation.session.query(invocation, input.refresh, answer, async (snapshot) => {
      const scope = await resolveScope(invocation, snapshot, input);
      return filesToParse(candidateFiles(snapshot, { ...input, scope }), input.maxCandidates);
    });
  },

  render(
    { complete, hits, total, files, readAs, match, terms, truncated, capped, searchedFiles, completed },
    view,
  ) {
    const { words } = view;
    const notes = [
      completed !== undefined && `Searched for ${printableName(completed)}.`,
      hits.length === 0 &&
        (readAs === "pattern" && searchedFiles > 0
          ? `No line matches in ${counted(searchedFiles, "file")}.`
          : describeNoHits(terms, searchedFiles, words)),
      readAs === "words" && `This was read as words. For a pattern, pass ${words.argument("regex")}.`,
      hits.length > 0 && match === "any" && "No hit has every word; these have some.",
      truncated &&
        `${hits.length} of ${capped ? "at least " : ""}${formatCount(total)}${files ? ` in ${counted(files, "file")}` : ""}: raise ${words.argument("limit")}, or narrow with ${anyArgument(words, "path", "lang", "kind")}.`,
      capped &&
        `Stopped after reading ${formatCount(MAX_FILES_READ)} candidate files: narrow with ${anyArgument(words, "path", "repo")}.`,
      !complete && partialNote(words),
    ];
    const lines = hits.map((hit, at) =>
      readAs === "pattern" ? renderMatch(hit, hits[at - 1], view) : renderHit(hit, terms, view),
    );
    for (const note of notes) if (note) lines.push(view.paint("faint", note));
    return `${lines.join("\n")}\n`;
  },
});

function renderHit(
  { path, line, text, symbol, kind, within }: Hit,
  terms: readonly string[],
  view: View,
): string {
  const label = [kind, symbol, within && `in ${within}`].filter(Boolean).join(" ");
  const shown = printable(text);
  let painted = "";
  let position = 0;
  for (const [from, to] of matchedRanges(shown, terms)) {
    painted += shown.slice(position, from) + view.paint("match", shown.slice(from, to));
    position = to;
  }
  const place = view.paint("citation", citation(view.from, path, line));
  const about = label && view.paint("faint", `[${printableName(label)}]`);
  return [place, about, painted + shown.slice(position)].filter(Boolean).join(" ");
}

/** A pattern's hits come by file, so the path and the declaration around them are said once. */
function renderMatch({ path, line, text, within }: Hit, previous: Hit | undefined, view: View): string {
  const isSameFile = previous?.path === path;
  const place = view.paint("citation", isSameFile ? ` :${line}` : citation(view.from, path, line));
  const isKnown = isSameFile && (previous.within ?? previous.symbol) === within;
  const around =
    within && !isKnown
      ? view.paint("faint", `[in ${printableName(within.slice(within.lastIndexOf(".") + 1))}]`)
      : "";
  return [place, around, printable(text)].filter(Boolean).join(" ");
}

function describeNoHits(terms: readonly string[], searchedFiles: number, words: Wording): string {
  if (terms.length === 0)
    return "No hits: the query has no letters or digits, and punctuation alone is not indexed.";
  if (searchedFiles === 0)
    return `No hits: no indexed file is in scope. Check the filters${ifOffered(words, "status", (status) => `, or ${status}`)}.`;
  const searched = `No hits for ${printableName(terms.join(", "))} in ${counted(searchedFiles, "file")}.`;
  const skipped = ifOffered(words, "status", (status) => `; ${status} shows what was skipped`);
  return `${searched} Try other or fewer words, or drop a filter${skipped}.`;
}
