import { cached } from "../base/remember.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { type Adjacency, neighbours } from "./adjacency.ts";

type Links = Map<string, Set<string>>;

const known = new WeakMap<Adjacency, Links[]>();

/** The repositories that one imports from, directly or through others, and those that so import from it. */
export function linkedRepos(files: readonly IndexedFile[], imports: Adjacency, repo: string): string[] {
  const reached = cached(known, imports, () => linksBothWays(files, imports)).flatMap((links) => {
    const repos = new Set([repo]);
    for (const one of repos) for (const next of links.get(one) ?? []) repos.add(next);
    return [...repos];
  });
  return [...new Set(reached)].sort();
}

function linksBothWays(files: readonly IndexedFile[], imports: Adjacency): Links[] {
  const [forward, back]: [Links, Links] = [new Map(), new Map()];
  for (const { id, repo } of files) {
    for (const imported of neighbours(imports, id)) {
      const other = files[imported]?.repo ?? repo;
      if (other === repo) continue;
      forward.set(repo, (forward.get(repo) ?? new Set<string>()).add(other));
      back.set(other, (back.get(other) ?? new Set<string>()).add(repo));
    }
  }
  return [forward, back];
}
