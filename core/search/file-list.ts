import type { Snapshot } from "../store/snapshot.ts";
import type { SearchRequest, SearchResult } from "./ask.ts";
import { toHit } from "./hit.ts";

/** Every file in scope by path, each with its first line that is not blank. */
export async function listFiles(snapshot: Snapshot, { scope, limit }: SearchRequest): Promise<SearchResult> {
  const hits: SearchResult["hits"] = [];
  for (const file of snapshot.files.filter(({ id }) => scope.has(id)).slice(0, limit)) {
    const lines = await snapshot.lines(file);
    const at = Math.max(0, lines?.findIndex((text) => /\S/.test(text)) ?? 0);
    if (lines)
      hits.push(
        toHit({ file, line: at + 1, text: lines[at] ?? "", score: 0, held: 0, byPathOnly: true }, [], []),
      );
  }
  return { match: "all", hits, total: scope.size, terms: [], truncated: scope.size > limit, capped: false };
}
