import type { Cited, Mentioned } from "../api/wiki.ts";
import { isProduct } from "../base/file-role.ts";
import { likeliestFirst, unboundMentions } from "../graph/refs/mentions.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";

const MOST_MENTIONS = 3;

/** Adds to each item the mentions of its names in a repository, less the lines that are `cited` for it already. */
export async function withMentions<Item>(
  snapshot: Snapshot,
  repo: string,
  items: readonly Item[],
  describe: (item: Item) => { names: readonly string[]; cited?: readonly Cited[] },
): Promise<(Item & Mentioned)[]> {
  const wanted = (file: IndexedFile) => file.repo === repo && isProduct(file.path);
  const byName = await unboundMentions(
    snapshot,
    items.flatMap((item) => describe(item).names),
    { wanted },
  );
  return items.map((item) => {
    const { names, cited = [] } = describe(item);
    const seen = new Set(cited.map(({ path, line }) => `${line} ${path}`));
    const mentions = likeliestFirst(names.flatMap((name) => byName.get(name) ?? [])).filter((mention) => {
      const place = `${mention.line} ${mention.path}`;
      return mention.in !== "comment" && mention.in !== "document" && !seen.has(place) && seen.add(place);
    });
    return { ...item, mentions: mentions.slice(0, MOST_MENTIONS), mentionCount: mentions.length };
  });
}
