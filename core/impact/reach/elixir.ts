// In Elixir a module is a value. Whoever hands one to a supervisor, a pipeline or a protocol has its functions called.

import { roleOf } from "../../base/file-role.ts";
import { takesWhole } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import { type Analysis, importersOf, parentOf } from "../analysis.ts";
import { CHANCE } from "../weights.ts";
import { loadingUse } from "./loaders.ts";
import type { Use } from "./use.ts";

/** What runs a declaration of a module without naming it. `named` are the uses that do name it. */
export function elixirUsers(analysis: Analysis, site: Site, named: readonly Use[]): Use[] {
  const parent = parentOf(analysis, site);
  const declaration = analysis.snapshot.declarationAt(site);
  if (!declaration?.exported) return [];
  const { kind, line, container } = declaration;
  const through = (user: Site): Use => ({
    user,
    line: user.file === site.file ? line : (analysis.snapshot.declarationAt(user)?.line ?? 1),
    relation: "defines",
    doubt: "called-implicitly",
    chance: CHANCE.implicit,
    handsOn: true,
  });
  if (kind === "module") return implementedFor(analysis, site).map(through);
  if (kind === "type" || analysis.snapshot.declarationAt(parent)?.kind !== "module") return [];
  const isCalled = named.some(({ user, doubt }) => !doubt && roleOf(user.file.path) !== "test");
  // A field's default is part of every struct.
  const isImplicit = kind !== "function" || !isCalled;
  return [...(isImplicit ? [through(parent)] : []), ...doctestsOf(analysis, site, container)];
}

/** The structs that a `defimpl` is for, if its protocol is a library's, so that no call of it leads here. */
function implementedFor(analysis: Analysis, site: Site): Site[] {
  const { binder, snapshot } = analysis;
  const line = snapshot.declarationAt(site)?.line;
  const head = binder.references(site.file, site.declaration).filter((it) => it.line === line);
  if (!head.some(({ relation }) => relation === "implements")) return [];
  if (binder.ancestors(site).some(({ kind }) => kind === "instance")) return [];
  const structs = head.flatMap(({ target }) => binder.named(site.file, target));
  const parent = parentOf(analysis, site);
  return structs.length > 0 || !snapshot.declarationAt(parent) ? structs : [parent];
}

/** The examples in a module's documentation are not parsed, so they may run any of its functions. */
function doctestsOf(analysis: Analysis, { file: home }: Site, module: string | undefined): Use[] {
  return importersOf(analysis, home).flatMap((file) =>
    analysis.modules
      .factsOf(file)
      .imports.flatMap((imported, index) =>
        takesWhole(imported) && imported.specifier === module ? loadingUse(analysis, { file, index }) : [],
      ),
  );
}
