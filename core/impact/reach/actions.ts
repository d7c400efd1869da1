// A controller is made by its framework, so no other code holds one. `$book->update()` fits `UserController.update`
// by name alone, and would lead from there to most of the application.

import { roleOf } from "../../base/file-role.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { EndpointMap } from "../../system/http/index.ts";
import { type Analysis, compared, filesMentioning, remembered, siteKey } from "../analysis.ts";
import { linesIn } from "../edits/edit.ts";
import { testsIn } from "../tests/recognise.ts";
import { isSuite } from "../tests/set-up.ts";
import { typeOf } from "./implicit.ts";
import type { Use } from "./use.ts";

const MAX_RELATIVES = 200;

/** The methods that handle routes, and the lines that register a route with nothing but methods. */
const actionsOf = remembered(({ snapshot }, { endpoints }: EndpointMap) => {
  const methods = new Set<number>();
  const lines = new Set<string>();
  const mixed = new Set<string>();
  for (const { inTest, handlers, file: registering, line, end } of endpoints) {
    const own = (inTest ? [] : handlers).flatMap(({ file: path, declaration = TOP_LEVEL }) => {
      const file = snapshot.fileAt(path);
      return file && snapshot.declarations(file)[declaration]?.kind === "method" ? { file, declaration } : [];
    });
    for (const site of own) methods.add(siteKey(site));
    const isPlain = own.length > 0 && own.length === handlers.length;
    for (const at of linesIn([{ start: line, end }])) (isPlain ? lines : mixed).add(`${at} ${registering}`);
  }
  for (const line of mixed) lines.delete(line);
  return { methods, lines };
});

const handlesRoute = compared((analysis, site: number) =>
  actionsOf(analysis, analysis.routes()).methods.has(site),
);
const namesOnlyActions = compared((analysis, place: string) =>
  actionsOf(analysis, analysis.routes()).lines.has(place),
);

export function isAction(analysis: Analysis, site: Site): boolean {
  const isMethod = analysis.snapshot.declarationAt(site)?.kind === "method";
  return isMethod && handlesRoute(analysis, siteKey(site));
}

/** Such a line names a controller only to pick actions of it. */
export function registersAction(analysis: Analysis, { user, line }: Use): boolean {
  return namesOnlyActions(analysis, `${line} ${user.file.path}`);
}

/**
 * Tells in which files the bare name of a method can mean it. For one of a controller, those are the files that name
 * its class or a subclass, and those of its bases. A runner makes a test class likewise, so no other test holds one.
 */
export function mayNameIn(analysis: Analysis, method: Site): (file: IndexedFile) => boolean {
  const isMethod = analysis.snapshot.declarationAt(method)?.kind === "method";
  const isTest = (file: IndexedFile) => roleOf(file.path) === "test" && testsIn(analysis, file).isRunnable;
  const inTest = isMethod && isTest(method.file);
  const type = inTest || isAction(analysis, method) ? typeOf(analysis, method) : undefined;
  const files = type && (!inTest || isSuite(analysis, type)) ? filesHolding(analysis, type) : undefined;
  return (file) => !files || file === method.file || files.has(file) || (inTest && !isTest(file));
}

/** Undefined where the application makes an object of the type itself, which may then be anywhere. */
function filesHolding(analysis: Analysis, type: Site): Set<IndexedFile> | undefined {
  const { binder, snapshot } = analysis;
  const types = new Map([[siteKey(type), type]]);
  const files = new Set<IndexedFile>();
  for (const one of types.values()) {
    if (types.size > MAX_RELATIVES) return undefined;
    for (const { relation, from } of binder.incoming(one.file, one.declaration)) {
      if (relation === "extends" || relation === "implements") types.set(siteKey(from), from);
      else if (relation === "calls" && roleOf(from.file.path) !== "test") return undefined;
    }
    const bases = binder.ancestors(one).flatMap((base) => (base.kind === "instance" ? base.site.file : []));
    const naming = filesMentioning(analysis, snapshot.declarationAt(one)?.name ?? "");
    for (const file of [one.file, ...bases, ...naming]) files.add(file);
  }
  return files;
}
