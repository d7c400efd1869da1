// Questions about code that the readers of messages share.
import { lastCovering } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import { isType, qualifiedName } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import { hierarchyOf } from "../../link/flow/classes.ts";
import type { Call, FileFlow } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { chainOf } from "../../link/flow/references.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { Line } from "./topics.ts";

const MAX_LINE = 300;
const references = new WeakMap<FileFlow, Map<number, { line: number; owner: number }>>();

export const nameOf = (flow: Flow, site: Site) => flow.snapshot.declarationAt(site)?.name ?? "";

export const isClass = (flow: Flow, site: Site) => isType(flow.snapshot.declarationAt(site)?.kind ?? "field");

export function sitesIn(flow: Flow, file: IndexedFile): Site[] {
  return flow.snapshot.declarations(file).map((_, declaration) => ({ file, declaration }));
}

export function parentOf(flow: Flow, site: Site): Site | undefined {
  const declaration = flow.snapshot.declarationAt(site)?.parent;
  return declaration === undefined ? undefined : { file: site.file, declaration };
}

export function annotationsOf(flow: Flow, site: Site): Call[] {
  return flow.decoratorsOf(site).flatMap((it) => flow.callAt(it) ?? []);
}

/** The methods of a class whose names fit, with those that it inherits and does not override. */
export function methodsOf(flow: Flow, type: Site, names: RegExp): Site[] {
  const taken = new Set<string>();
  return hierarchyOf(flow, type).flatMap((owner) => {
    const methods = flow.membersOf(owner).filter((it) => {
      const name = nameOf(flow, it);
      return names.test(name) && !taken.has(name) && flow.functionAt(flow.valueOf(it));
    });
    for (const method of methods) taken.add(nameOf(flow, method));
    return methods;
  });
}

/** The last names of all that a class inherits from, in the workspace or not. */
export function baseNamesOf(flow: Flow, type: Site): string[] {
  return hierarchyOf(flow, type).flatMap((it) => flow.writtenBasesOf(it).map((base) => flow.nameAt(base)));
}

/** The declared functions that a value may be. */
export function functionsAt(flow: Flow, value: Origin | undefined): Site[] {
  return flow.origins(value).flatMap(({ file, expr }) => {
    const declaration = flow.functionAt({ file, expr }) && flow.code(file).declarationAt(expr);
    return declaration === undefined ? [] : { file, declaration };
  });
}

/** The workspace's classes that a value is itself, and not an instance of. */
export function classesAt(flow: Flow, value: Origin | undefined): Site[] {
  const values = value ? flow.binder.evaluate(value.file, value.expr) : [];
  return values.flatMap((it) => (it.kind === "type" ? it.site : []));
}

/** The classes that a text such as `Billing::ChargeJob` names. */
export function classesNamed(flow: Flow, from: IndexedFile, text: string): Site[] {
  const names = text.split(/::|\\/).filter(Boolean);
  return filesWithAny(flow.snapshot, "structure", [TERMS.type(names.at(-1) ?? "")])
    .filter(({ repo }) => repo === from.repo)
    .flatMap((file) => sitesIn(flow, file))
    .filter((site) => {
      const declaration = flow.snapshot.declarationAt(site);
      const [namespace = ""] = site.file.language === "php" ? flow.binder.module(site.file).namespaces : [];
      const whole = `${namespace}.${declaration && qualifiedName(declaration)}`
        .split(/::|[.\\]/)
        .filter(Boolean);
      // Rails knows a class by its path, and its modules need no declaration.
      const isAtPath = site.file.path.replaceAll("_", "").endsWith(`/${names.join("/").toLowerCase()}.rb`);
      const isIt =
        whole.join(".") === names.join(".") ||
        (isAtPath && names.length > 1 && whole.at(-1) === names.at(-1));
      return isIt && isClass(flow, site);
    });
}

/** The links of `a.b().c()` from its end to its start. */
export const linksOf = (flow: Flow, { file, expr }: Origin) => chainOf(flow.code(file), expr);

/** The names in `a.b.c`. */
export const spellingOf = (flow: Flow, value: Origin) =>
  linksOf(flow, value)
    .map((it) => flow.nameAt(it))
    .filter(Boolean)
    .reverse();

/** Where a name is written. */
export function lineOf(flow: Flow, value: Origin | undefined): Line | undefined {
  if (!value) return undefined;
  const code = flow.code(value.file);
  const byTarget = cached(
    references,
    code,
    () => new Map(code.facts.references.map((it) => [it.target, it])),
  );
  const found = byTarget.get(value.expr);
  return found && { file: value.file, line: found.line, owner: found.owner };
}

/** What a pattern's first group takes from each line. Facts keep no line for a string, and nothing of a YAML file. */
export async function textsIn(
  flow: Flow,
  file: IndexedFile,
  pattern: RegExp,
): Promise<(Line & { text: string })[]> {
  const ownerAt = lastCovering(flow.snapshot.declarations(file));
  return ((await flow.snapshot.lines(file)) ?? []).flatMap((whole, at) => {
    const [code = ""] = whole.slice(0, MAX_LINE).split("#");
    const text = pattern.exec(code)?.[1];
    return text ? { file, line: at + 1, owner: ownerAt(at + 1), text } : [];
  });
}
