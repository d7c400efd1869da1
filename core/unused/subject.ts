import type { GraphNode } from "../api/graph.ts";
import { type Family, familyOf } from "../base/languages.ts";
import { type Declaration, isType } from "../extract/facts.ts";
import type { Site } from "../link/bind/index.ts";
import type { Flow } from "../link/flow/flow.ts";
import { nodesIn } from "../nodes/nodes.ts";
import type { IndexedFile } from "../store/snapshot.ts";

/** A declaration to judge. Its overloads are one with it. */
export interface Subject extends Declaration {
  node: GraphNode;
  file: IndexedFile;
  family: Family;
  site: Site;
  sites: Site[];
  /** What it lies in, or the type that it is added to in the same file. */
  owner?: Subject | undefined;
  members: Subject[];
}

export const holdsMembers = ({ kind }: Declaration) => isType(kind) || kind === "module";

export function subjectsIn({ snapshot }: Flow, file: IndexedFile): Subject[] {
  const nodes = nodesIn(snapshot, file);
  const declarations = snapshot.declarations(file);
  const byKey = new Map<string, Subject>();
  for (const node of nodes.distinct) {
    const sites = nodes.indexesOf(node.key).map((declaration) => ({ file, declaration }));
    const [site] = sites;
    const declared = site && declarations[site.declaration];
    if (declared && /^[\p{L}_$#]/u.test(declared.name))
      byKey.set(node.key, {
        ...declared,
        node,
        file,
        family: familyOf(file.language),
        site,
        sites,
        members: [],
      });
  }
  for (const subject of byKey.values()) {
    const { parent, container } = subject;
    const key = parent === undefined ? `type:${file.path}#${container}` : nodes.nodes[parent]?.key;
    subject.owner = byKey.get(key ?? "");
    subject.owner?.members.push(subject);
  }
  return [...byKey.values()];
}

/** Whether a line lies in the declaration itself, or in a method that is added to it from outside. */
export function isInside(flow: Flow, subject: Subject, path: string, line: number): boolean {
  const covers = ({ start = 0, end = 0 }: Partial<Declaration> = {}) => start <= line && line <= end;
  if (path !== subject.file.path) return false;
  return (
    subject.sites.some((site) => covers(flow.snapshot.declarationAt(site))) || subject.members.some(covers)
  );
}
