// `ask --regex`: every line that a pattern matches. The index knows only words, so each file in scope is read.
import { RE2JS, RE2JSException } from "re2js";
import { isSystemKind } from "../api/graph.ts";
import { RepociteError } from "../base/errors.ts";
import { isGenerated, roleOf } from "../base/file-role.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { isOfKind, type SearchRequest, type SearchResult } from "./ask.ts";
import { clip, type FoundLine, toHit } from "./hit.ts";
import { ASK_WEIGHTS } from "./weights.ts";

/** Matching takes time in proportion to the text and to the size of the compiled pattern. */
const MAX_PATTERN_LENGTH = 2000;
const MAX_PROGRAM_SIZE = 3000;
const READ_AT_ONCE = 32;
const MAX_TEXT_LENGTH = 140;
/** How generators mark what they write. Its path does not always say so. */
const GENERATED = Math.min(...Object.values(ASK_WEIGHTS.role)) - 1;

export async function searchPattern(snapshot: Snapshot, request: SearchRequest): Promise<SearchResult> {
  const { query, scope, kind, limit } = request;
  if (isSystemKind(kind)) {
    throw new RepociteError(
      "usage",
      `A regular expression matches lines, so it cannot select the kind ${kind}.`,
    );
  }
  const pattern = compile(query);
  // Most files have no match, and one pass says so, unless the pattern is about where the text starts or ends.
  const mayMatch = /\\[Az]|\(\?[a-zU]*-/.test(query) ? () => true : (text: string) => pattern.test(text);
  const worthOf = ({ path }: IndexedFile) => ASK_WEIGHTS.role[roleOf(path)];
  const inScope = snapshot.files.filter(({ id }) => scope.has(id)).sort((a, b) => worthOf(b) - worthOf(a));
  const files = kind === "file" ? inScope : inScope.slice(0, snapshot.readLimit);

  const linesOf = async (file: IndexedFile): Promise<FoundLine[]> => {
    const place = { file, score: worthOf(file), held: 1 };
    const text = kind === "file" && !pattern.test(file.path) ? undefined : await snapshot.read(file);
    if (text === undefined) return [];
    if (kind === "file") return [{ ...place, line: 1, text: text.split("\n", 1)[0] ?? "", byPathOnly: true }];
    if (text === "" || !mayMatch(text)) return [];
    if (isGenerated(file.path, text)) place.score = GENERATED;
    const declared = new Map(snapshot.declarations(file).map((one) => [one.line, one]));
    return text
      .replace(/\n$/, "")
      .split("\n")
      .flatMap((row, index) =>
        pattern.test(row)
          ? { ...place, line: index + 1, text: row, declaration: declared.get(index + 1) }
          : [],
      )
      .filter((line) => isOfKind(line, kind));
  };

  /** The first lines of as many files as the limit could show, and of all files how many lines match. */
  const kept: FoundLine[][] = [];
  const counts: number[] = [];
  for (let start = 0; start < files.length; start += READ_AT_ONCE) {
    for (const lines of await Promise.all(files.slice(start, start + READ_AT_ONCE).map(linesOf))) {
      if (lines.length === 0) continue;
      counts.push(lines.length);
      kept.push(lines.slice(0, limit));
      if (kept.length > 2 * limit) kept.sort(byWorth).splice(limit);
    }
  }
  const hits = sharedOut(kept.sort(byWorth), limit).map((line) => {
    const matcher = pattern.matcher(line.text);
    const text = clip(line.text.trim(), matcher.find() ? [matcher.group() ?? ""] : [], MAX_TEXT_LENGTH);
    return toHit({ ...line, text }, snapshot.declarations(line.file), []);
  });
  const total = counts.reduce((sum, lines) => sum + lines, 0);
  const capped = files.length < inScope.length;
  return {
    match: "all",
    hits,
    total,
    files: counts.length,
    terms: [query],
    truncated: total > hits.length,
    capped,
  };
}

function byWorth([a]: readonly FoundLine[], [b]: readonly FoundLine[]): number {
  return (b?.score ?? 0) - (a?.score ?? 0) || (a?.file.id ?? 0) - (b?.file.id ?? 0);
}

/** Every file gets a line before any gets a second, so that one file cannot fill the answer. Generated files get one, last. */
function sharedOut(byFile: readonly FoundLine[][], limit: number): FoundLine[] {
  const isTight = byFile.flat().length > limit && byFile.some(([first]) => first && first.score > GENERATED);
  const turns = byFile.flatMap((lines) =>
    lines
      .slice(0, isTight && (lines[0]?.score ?? 0) <= GENERATED ? 1 : undefined)
      .map((line, turn) => ({ line, turn: line.score <= GENERATED ? limit + turn : turn })),
  );
  const chosen = new Set(
    turns
      .sort((a, b) => a.turn - b.turn)
      .slice(0, limit)
      .map(({ line }) => line),
  );
  return byFile.flat().filter((line) => chosen.has(line));
}

function compile(source: string): RE2JS {
  const tooLarge = new RepociteError(
    "usage",
    "The regular expression is too large. Shorten it, or repeat less.",
  );
  if (source.length > MAX_PATTERN_LENGTH) throw tooLarge;
  if (/(?<!\\)(?:\\\\)*\\n|\n/.test(source.replace(/\[\^[^\]]{0,80}\]/g, ""))) {
    throw new RepociteError(
      "usage",
      "A regular expression is matched against one line at a time, so it cannot hold a line break.",
    );
  }
  try {
    const pattern = RE2JS.compile(source, RE2JS.MULTILINE);
    if (pattern.programSize() > MAX_PROGRAM_SIZE) throw tooLarge;
    return pattern;
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const cause = /\(\?<?[=!]|\\[1-9]/.test(source)
      ? "look-around and back-references cannot be matched in linear time"
      : error.message.replace(/^error parsing regexp: /, "");
    throw new RepociteError("usage", `The regular expression is not valid: ${cause}.`);
  }
}
