import type { ImpactChange } from "../../api/index.ts";
import type { Expr } from "../../extract/code.ts";
import type { Import } from "../../extract/facts.ts";
import { boundNames, targetOf } from "../../link/flow/names.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, topOf } from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import type { Use } from "../reach/use.ts";
import { changedAt, type Found } from "./found.ts";
import { importersOfMissingExports, importersOfName } from "./importers.ts";
import { usesOfImports, usesOfNames } from "./name-users.ts";
import type { Side } from "./side.ts";

/** A changed import affects the code that uses what it brings, and a changed export the code that imports it. */
export function addLinkChanges(
  analysis: Analysis,
  file: IndexedFile,
  edit: Edit,
  today: Side,
  other: Side | undefined,
  found: Found,
): void {
  const line = today.linkLines[0] ?? other?.linkLines[0];
  if (line === undefined) return;
  const status = edit.status === "added" ? "added" : "modified";
  const at = Math.min(line, today.text.length) || 1;
  const change: ImpactChange = { path: file.path, line: at, status, kind: "import" };
  found.add(change);
  if (found.isSweeping && !other) return;

  const { imports } = today.facts.module;
  const statements = new Set(today.linkLines.map((changed) => today.statementOf[changed]));
  const spell = ({ specifier, kind }: Import) => `${kind} ${specifier}`;
  const kept = new Set(other?.facts.module.imports.map(spell));
  const rewritten = imports.flatMap((imported, index) =>
    !kept.has(spell(imported)) && statements.has(today.statementOf[imported.line]) ? index : [],
  );
  found.seed(change, usesOfImports(analysis, file, rewritten));

  if (other) {
    const rebound = differing(importedNames(today), importedNames(other));
    found.seed(change, usesOfNames(analysis, file, new Set(rebound)));
    const effects = differing(sideEffects(today), sideEffects(other));
    if (effects.length > 0) found.seed(change, [changedAt(topOf(file), at)]);
    // Which names an `export *` gave is no longer known, so all that is now missing counts.
    const forwards = differing(forwardedModules(other), forwardedModules(today));
    if (forwards.length > 0) found.seed(change, importersOfMissingExports(analysis, file.path));
  }
  const spelt = new Set(
    today.linkLines.flatMap((changed) => today.text[changed - 1]?.match(/[\w$]+/g) ?? []),
  );
  const exported = other
    ? differing(exportedNames(today), exportedNames(other))
    : [...today.facts.code.exports.keys()].filter((name) => spelt.has(name));
  for (const name of exported) found.seed(change, importersOfName(analysis, file.path, file.language, name));
}

/** For a declaration that stays but is exported no more, which no import or export statement shows. */
export function importersOfFormerExports(
  analysis: Analysis,
  file: IndexedFile,
  today: Side,
  other: Side,
): Use[] {
  const declared = new Set(today.facts.declarations.map(({ name }) => `own ${name}`));
  return [...exportedNames(other)]
    .filter(([name, meant]) => declared.has(meant) && !today.facts.code.exports.has(name))
    .flatMap(([name]) => importersOfName(analysis, file.path, file.language, name));
}

function differing(one: ReadonlyMap<string, string>, another: ReadonlyMap<string, string>): string[] {
  return [...new Set([...one.keys(), ...another.keys()])].filter((key) => one.get(key) !== another.get(key));
}

/** What an expression stands for, in words that mean the same on both sides of a change. */
function meaning({ facts }: Side, expr: Expr): string {
  const target = targetOf(facts.code, expr);
  if (!target) return "";
  const { from, index, members } = target;
  const start =
    from === "import"
      ? `import ${facts.module.imports[index]?.specifier}`
      : `own ${facts.declarations[index]?.name}`;
  return [start, ...members].join(".");
}

function importedNames(side: Side): Map<string, string> {
  const pairs = boundNames(side.facts.code).map(({ name, expr }) => [name, meaning(side, expr)] as const);
  return new Map(pairs.filter(([, meant]) => meant.startsWith("import ")));
}

function exportedNames(side: Side): Map<string, string> {
  return new Map(Array.from(side.facts.code.exports, ([name, expr]) => [name, meaning(side, expr)]));
}

function sideEffects({ facts }: Side): Map<string, string> {
  const loaded = facts.module.imports.filter(({ kind }) => kind === "side-effect");
  return new Map(loaded.map(({ specifier }) => [specifier, ""]));
}

function forwardedModules(side: Side): Map<string, string> {
  return new Map(side.facts.code.forwarded.map((expr) => [meaning(side, expr), ""]));
}
