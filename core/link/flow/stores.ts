// What the code puts into a struct's field, whichever instance that is.

import { roleOf } from "../../base/file-role.ts";
import { folderOf } from "../../base/folders.ts";
import { TERMS } from "../../extract/terms.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { Origin, Site } from "../bind/index.ts";
import { allAssignmentsNamed, assignmentsNamed } from "./assignments.ts";
import { assignedIn, classesOf, isSameSite } from "./classes.ts";
import type { Flow } from "./flow.ts";

const MAX_STORES = 16;

/** What Go code gives a name, outside tests, at the places that `isIt` accepts. */
function stores(flow: Flow, { file }: Site, name: string, isIt: (target: Origin) => boolean): Origin[] {
  const folder = folderOf(file.path);
  const isExported = /^\p{Lu}/u.test(name);
  return filesWithAny(flow.snapshot, "structure", [TERMS.mention(name)])
    .filter((it) => it.language === "go" && it.repo === file.repo && roleOf(it.path) !== "test")
    .filter((it) => folderOf(it.path) === folder || (isExported && flow.imports(it, file)))
    .flatMap((user) => allAssignmentsNamed(flow, user, name))
    .flatMap(({ target, value }) => (isIt(target) ? value : []))
    .slice(0, MAX_STORES);
}

/** For the declared type of a Go field or variable, at which a trail ends, the values that are stored there. */
export function storedAt(flow: Flow, { file, expr }: Origin): Origin[] {
  const declaration = file.language === "go" ? flow.code(file).declarationAt(expr) : undefined;
  if (declaration === undefined) return [];
  const site = { file, declaration };
  const { name = "", kind } = flow.snapshot.declarationAt(site) ?? {};
  if (kind !== "field" && kind !== "variable") return [];
  return stores(flow, site, name, (it) =>
    flow.binder.named(it.file, it.expr).some((to) => isSameSite(to, site)),
  );
}

/** What is stored in the types that a Go struct embeds, of those whose name is wanted. */
export function storedInEmbedded(flow: Flow, type: Site, wanted: RegExp): Origin[] {
  if (type.file.language !== "go") return [];
  const isOfType = (target: Origin) => {
    const holder = flow.memberAt(target)?.holder;
    return !!holder && classesOf(flow, holder).some((it) => isSameSite(it, type));
  };
  return assignedIn(flow, type).flatMap(({ name }) =>
    wanted.test(name) ? stores(flow, type, name, isOfType) : [],
  );
}

/** For `holder.name`, what its own file and that of the holder's type put into the field. */
export function storedInField(flow: Flow, use: Origin): Origin[] {
  const name = flow.memberAt(use)?.name;
  if (name === undefined) return [];
  return flow.binder
    .named(use.file, use.expr)
    .filter((site) => flow.snapshot.declarationAt(site)?.kind === "field")
    .flatMap((field) => {
      const type = flow.snapshot.declarationAt(field)?.parent;
      const isOfType = (holder: Origin) =>
        flow.binder
          .evaluate(holder.file, holder.expr)
          .some((it) => "site" in it && it.site?.file === field.file && it.site.declaration === type);
      return [...new Set([field.file, use.file])]
        .flatMap((file) => assignmentsNamed(flow, file, name))
        .flatMap(({ holder, value }) => (holder && isOfType(holder) ? value : []));
    });
}
