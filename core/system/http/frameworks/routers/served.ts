// Hono and chi make a router just as they make an application. One that nothing mounts is an application only if
// the code shows it.

import { roleOf } from "../../../../base/file-role.ts";
import { groupBy } from "../../../../base/groups.ts";
import { UNKNOWN, WHOLE_MODULE } from "../../../../extract/code.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { assignmentsNamed } from "../../../../link/flow/assignments.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { words } from "../../names.ts";
import type { Router } from "../../route-tree.ts";
import type { RouterFramework } from "./framework.ts";
import type { UnresolvedMount } from "./inferred-mounts.ts";
import type { RouterResolver } from "./values.ts";
import { routersBehind } from "./wrapped.ts";

const isTest = (file: IndexedFile) => roleOf(file.path) === "test";

/** Sets `needsMount` on each such router that is not shown to be an application. */
export function doubtUnserved(
  flow: BoundFlow,
  resolver: RouterResolver,
  unresolved: readonly UnresolvedMount[],
): void {
  const made = [...resolver.maker.made.values()].flatMap(({ router, framework, maker }) =>
    maker && framework.servedBy && !isTest(maker.file) ? { router, framework, file: maker.file } : [],
  );
  for (const group of groupBy(made, ({ framework, file }) => `${framework.name} ${file.repo}`).values()) {
    const [first] = group;
    if (!first) continue;
    const { framework, file } = first;
    const tops = new Set(group.flatMap(({ router }) => topsOf(router)).filter((it) => !it.needsMount));
    const lost = unresolved.filter(
      (it) =>
        it.file.repo === file.repo && it.file.language === file.language && !isTest(it.file) && it.prefix,
    );
    // Without a prefix that went astray, a lone router has nothing to be mounted on.
    const [isLone, isWhole] = [tops.size <= 1, lost.length === 0];
    if (tops.size === 0 || (framework.isRarelyMounted ? isLone || isWhole : isLone && isWhole)) continue;
    const behind = (value: Origin) => routersBehind(resolver, flow, value).map(({ root }) => root);
    const hosts = new Set(lost.map(({ parent }) => parent));
    for (const host of hosts) for (const { parent } of host.mounts) hosts.add(parent);
    const exported = [...new Set(group.map((it) => it.file))].flatMap((it) => entryExports(flow, it));
    const unshared = [...tops].filter((router) => staysInModule(flow, resolver.maker.makers.get(router)));
    const served = [
      ...(framework.isRarelyMounted ? hosts : []),
      ...servedValues(flow, framework, file).flatMap(behind),
      ...[...exported.flatMap(behind), ...unshared].filter((router) => isWhole || hosts.has(router)),
    ];
    const applications = new Set(served.flatMap(topsOf));
    for (const router of tops) {
      let model: Router | undefined = router;
      while (model && !applications.has(model)) model = model.model;
      router.needsMount ||= !model;
    }
  }
}

/** No other module can mount what a module keeps in a constant of its own. */
function staysInModule(flow: BoundFlow, maker: Call | undefined): boolean {
  const held = maker && flow.snapshot.declarations(maker.file)[maker.owner];
  return !!held && maker.file.language !== "go" && held.kind === "constant" && !held.exported;
}

/** The router and its copies, of those that are mounted nowhere. */
export function topsOf(start: Router): Router[] {
  const family = new Set([start]);
  const tops: Router[] = [];
  for (const router of family) {
    const mounts = router.mounts.filter(({ file }) => !isTest(file));
    for (const { parent, isCopy } of mounts) if (isCopy) family.add(parent);
    if (mounts.length === 0) tops.push(router);
  }
  return tops;
}

/** What is passed to a server. */
function servedValues(
  flow: BoundFlow,
  { servedBy = "", languages }: RouterFramework,
  from: IndexedFile,
): Origin[] {
  const names = words(servedBy);
  return filesWithAny(flow.snapshot, "structure", names.map(TERMS.mention))
    .filter((file) => file.repo === from.repo && languages.includes(file.language) && !isTest(file))
    .flatMap((file) => {
      const calls = names.flatMap((name) => flow.code(file).callsNamed(name));
      const given = calls.flatMap((call) => [
        ...call.positional,
        ...[call.receiver, flow.option(call, "fetch")].flatMap((it) => it ?? []),
      ]);
      const isServer = (holder: Origin | undefined) =>
        !!holder && flow.binder.evaluate(file, holder.expr).some(({ kind }) => kind === "external");
      const handlers = assignmentsNamed(flow, file, "Handler").filter(({ holder }) => isServer(holder));
      return [...given, ...handlers.map(({ value }) => value)];
    });
}

/** Workers, Bun and Deno serve the default export of a module that nothing imports, or its `fetch`. */
function entryExports(flow: BoundFlow, made: IndexedFile): Origin[] {
  const importers = (file: IndexedFile) =>
    [...flow.importTable.importersOf(file.id)]
      .map((id) => flow.snapshot.file(id))
      .filter((it) => !isTest(it));
  return [made, ...importers(made)].flatMap((file) => {
    const { exports } = flow.code(file).facts;
    const value = { file, expr: exports.get("default") ?? exports.get(WHOLE_MODULE) ?? UNKNOWN };
    const fetch = flow.entry(value, "fetch");
    return fetch ? [fetch] : importers(file).length === 0 ? [value] : [];
  });
}
