// What a key asks about: the name to look for, and the declarations that go with it.

import type { GraphNode } from "../../api/graph.ts";
import { familyOf } from "../../base/languages.ts";
import { lastCovering } from "../../base/ranges.ts";
import { type Declaration, isType, qualifiedName } from "../../extract/facts.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { nameOfNode, sitesOf } from "../../nodes/nodes.ts";
import { KIND_TRAITS } from "../../nodes/traits.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";

const HEADER = /\.(?:h|hh|hpp|hxx|h\+\+|cuh)$/i;

/** How text spells a node, if it does. */
export function spellingOf(snapshot: Snapshot, node: GraphNode): string | undefined {
  const [site] = sitesOf(snapshot, node);
  // Ruby calls `total=` as `total =`.
  if (site) return snapshot.declarationAt(site)?.name.replace(/(?<=\w)=$|^\(anonymous\)$/g, "") || undefined;
  return KIND_TRAITS[node.kind].spelling?.(nameOfNode(node));
}

/**
 * The declarations behind a node that are one thing. Those in different inline functions, such as the cases of a
 * test, share a key but no scope: the one at `line` is meant, or else the first.
 */
export function sitesMeant(flow: Flow, node: GraphNode, line?: number): Site[] {
  const sites = sitesOf(flow.snapshot, node);
  const [first] = sites;
  if (!first || sites.length === 1) return sites;
  const { file } = first;
  const { callables, definitions } = flow.code(file).facts;
  const owned = new Set(definitions.map(({ value }) => flow.functionAt({ file, expr: value })?.index));
  const scopeAt = lastCovering(callables.filter((_, index) => !owned.has(index)));
  const scopeOf = (site: Site) => scopeAt(flow.snapshot.declarationAt(site)?.start ?? 0);
  const covers = ({ start = 0, end = 0 }: Partial<Declaration> = {}) =>
    start <= (line ?? 0) && (line ?? 0) <= end;
  const scope = scopeOf(sites.find((site) => covers(flow.snapshot.declarationAt(site))) ?? first);
  return sites.filter((site) => scopeOf(site) === scope);
}

/** The other declarations that may be the same thing: a reopened or partial class, a prototype and its definition. */
export function partsOf(flow: Flow, site: Site): Site[] {
  const { snapshot, binder } = flow;
  const declared = snapshot.declarationAt(site);
  const family = familyOf(site.file.language);
  const { reopensTypes } = dialectOf(site.file.language);
  const isReopened = reopensTypes && declared && (isType(declared.kind) || declared.kind === "module");
  if (!declared || (!isReopened && family !== "c")) return [];
  const namespaces = binder.module(site.file).namespaces.join();
  return filesWithAny(snapshot, "structure", [declaresTerm(declared.name)]).flatMap((file) => {
    if (file === site.file || file.repo !== site.file.repo || familyOf(file.language) !== family) return [];
    const fits = isReopened
      ? family === "ruby" || binder.module(file).namespaces.join() === namespaces
      : HEADER.test(file.path) !== HEADER.test(site.file.path);
    return (fits ? snapshot.declarations(file) : []).flatMap((other, declaration) =>
      qualifiedName(other) === qualifiedName(declared) ? { file, declaration } : [],
    );
  });
}
