import { TOP_LEVEL, usedBy } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, decoratorNames, filesMentioning, keptBySite, remembered } from "../analysis.ts";
import { CHANCE } from "../weights.ts";
import type { Use } from "./use.ts";

/** Decorators that register a function nowhere. */
const PLAIN_DECORATOR =
  /^(?:property|cached_property|setter|getter|deleter|staticmethod|classmethod|overload|override|Override|abstractmethod|wraps|fixture|contextmanager|lru_cache|cache)$/;
const WRAPS = /^(?:wraps|update_wrapper)$/;

/** Whether a decorator may hand a declaration to something that calls it. */
export function isRegistered(analysis: Analysis, site: Site): boolean {
  const { flow } = analysis;
  return flow
    .decoratorsOf(site)
    .some((it) => !PLAIN_DECORATOR.test(flow.calledNameAt(it)) && !onlyWraps(analysis, it));
}

/** Whether a decorator is a function of the workspace that does nothing but return a wrapper. */
function onlyWraps({ binder, flow, snapshot }: Analysis, decorator: Origin): boolean {
  const [site, other] = binder.named(decorator.file, (flow.callAt(decorator)?.callee ?? decorator).expr);
  const declaration = site && snapshot.declarationAt(site);
  if (!site || other || declaration?.kind !== "function") return false;
  const { file } = site;
  const code = binder.code(file);
  const inner = new Map(
    snapshot
      .declarations(file)
      .flatMap(({ name, parent }, at) => (parent === site.declaration ? [[name, at]] : [])),
  );
  const spelled = binder
    .references(file, site.declaration)
    .map((it) => ({ line: it.line, name: flow.nameAt({ file, expr: usedBy(code, it) }) }));
  const wrapping = spelled.flatMap(({ name, line }) => (WRAPS.test(name) ? line : []));
  const isWrapped =
    wrapping.length > 0 ||
    [...inner.values()].some((at) =>
      flow.decoratorsOf({ file, declaration: at }).some((it) => WRAPS.test(flow.calledNameAt(it))),
    );
  const isHarmless = ({ name, line }: (typeof spelled)[number]) =>
    inner.has(name) || name.startsWith("__") || line === declaration.line || wrapping.includes(line);
  return isWrapped && spelled.every(isHarmless);
}

/**
 * If a method makes a decorator, as `command` does for `@group.command()`, all that may be decorated by it. The
 * object there may be known only as one of a library's base class.
 */
export function decoratedBy(analysis: Analysis, method: Site): Use[] {
  const { binder, flow, snapshot } = analysis;
  const { name = "" } = snapshot.declarationAt(method) ?? {};
  const isNested = ({ parent, kind }: Declaration) => parent === method.declaration && kind === "function";
  if (!snapshot.declarations(method.file).some(isNested)) return [];
  const mayBeIt = (decorator: Origin) => {
    const member = flow.memberAt(flow.callAt(decorator)?.callee ?? decorator);
    const holders = member?.name === name ? binder.evaluate(decorator.file, member.holder.expr) : undefined;
    return (
      holders &&
      !holders.some((it) => it.kind === "module" || (it.kind === "external" && it.path.length === 0))
    );
  };
  const guess = { relation: "calls", doubt: "name-only", chance: CHANCE.nameOnly, needs: method.file };
  return filesMentioning(analysis, name).flatMap((file) =>
    snapshot.declarations(file).flatMap(({ line, parent = TOP_LEVEL }, declaration) => {
      if (!flow.decoratorsOf({ file, declaration }).some(mayBeIt)) return [];
      return [declaration, parent].map((it) => ({ ...guess, user: { file, declaration: it }, line }));
    }),
  );
}

/** What follows a name that is assigned to, alone or among others. */
const ASSIGNED = /^[\w\s.,)\]]{0,200}[-+*/|&%^<>@]{0,2}=(?!=)/;

const isSetter = keptBySite((analysis, site) => decoratorNames(analysis, site).includes("setter"));
const linesOf = remembered(({ snapshot }, file: IndexedFile) => snapshot.lines(file));

/** A property's getter and setter share their uses, but reading it runs no setter. */
export async function withoutReads(analysis: Analysis, site: Site, uses: Use[]): Promise<Use[]> {
  if (!isSetter(analysis, site)) return uses;
  const name = analysis.snapshot.declarationAt(site)?.name;
  const kept: Use[] = [];
  for (const use of uses) {
    const text = (await linesOf(analysis, use.user.file))?.[use.line - 1] ?? "";
    const [, ...after] = use.relation === "references" ? text.split(`.${name}`) : [];
    if (after.length === 0 || after.some((rest) => ASSIGNED.test(rest))) kept.push(use);
  }
  return kept;
}
