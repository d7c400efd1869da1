import { termsOf } from "../../base/terms.ts";
import type { Declaration } from "../../extract/facts.ts";
import { STOP_WORDS } from "../../search/english.ts";

/** About what a model with 512 tokens of context reads of code. Ollama drops the rest in silence. */
const MOST_CHARACTERS = 1400;
/** A shorter chunk takes in the next declaration too. */
const FEWEST_CHARACTERS = 500;

/** Cuts a file where declarations start, so that an edit leaves most chunks, and their vectors, as they were. */
export function chunksOf(lines: readonly string[], declarations: readonly Declaration[]): string[] {
  const starts = new Set(declarations.map(({ start }) => withComment(lines, start - 1)));
  const chunks: string[] = [];
  let chunk = "";
  for (const [index, written] of lines.entries()) {
    const line = written.trim().slice(0, MOST_CHARACTERS).toWellFormed();
    if (line === "") continue;
    const isBreak = starts.has(index) && chunk.length >= FEWEST_CHARACTERS;
    if (chunk !== "" && (isBreak || chunk.length + line.length > MOST_CHARACTERS)) {
      chunks.push(chunk);
      chunk = "";
    }
    chunk += `${line}\n`;
  }
  return chunk === "" ? chunks : [...chunks, chunk];
}

const COMMENT = /^\s*(?:\/[/*]|\*|#|--)/;
const LONGEST_COMMENT = 30;

/** The comment above a declaration says most about its meaning. */
function withComment(lines: readonly string[], index: number): number {
  let first = index;
  while (index - first < LONGEST_COMMENT && COMMENT.test(lines[first - 1] ?? "")) first--;
  return first;
}

/** The chunks that have the most of the query's words. Among equals, the earlier. */
export function likeliestChunks(chunks: readonly string[], query: string, count: number): string[] {
  if (chunks.length <= count) return [...chunks];
  const wanted = new Set(termsOf(query).filter((term) => !STOP_WORDS.has(term)));
  return chunks
    .map((chunk) => ({ chunk, shared: new Set(termsOf(chunk).filter((term) => wanted.has(term))).size }))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, count)
    .map(({ chunk }) => chunk);
}
