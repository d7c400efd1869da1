import { TOP_LEVEL } from "../../extract/code.ts";
import { type Declaration, isType } from "../../extract/facts.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { Site } from "../../link/bind/index.ts";
import { type Analysis, parentOf, topOf } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { CHANCE } from "../weights.ts";
import { decoratedBy, isRegistered } from "./decorators.ts";
import type { Use } from "./use.ts";

/** Methods that a language or its library calls for an operator, a loop or a conversion. */
export const PROTOCOL_METHOD =
  /^(?:__\w+|\[.*|operator\W.*|toString|toJSON|valueOf|then|equals|hashCode|compareTo|Equals|GetHashCode|ToString|Dispose|String|Error|ServeHTTP|(?:Unm|M)arshal\w+|to_s|each|fmt|drop|[^\w#].*)$/;

/** The type that a member belongs to, also where it is declared outside the type. */
export function typeOf(analysis: Analysis, member: Site): Site | undefined {
  const parent = parentOf(analysis, member);
  const around = analysis.snapshot.declarationAt(parent);
  if (around && isType(around.kind)) return parent;
  const extension = analysis.binder.extensionOf(member);
  const values = extension ? analysis.binder.evaluate(member.file, extension.type) : [];
  return values.flatMap((value) => (value.kind === "type" || value.kind === "instance" ? value.site : []))[0];
}

/** What runs a declaration without naming it. `named` are the uses that do name it. */
export function implicitUsers(analysis: Analysis, site: Site, named: readonly Use[]): Use[] {
  const declaration = analysis.snapshot.declarationAt(site);
  if (!declaration) return [];
  const { line, name, kind } = declaration;
  const parent = parentOf(analysis, site);
  const type = typeOf(analysis, site);
  if (type && !isType(kind)) {
    if (name === "__init_subclass__") return subclassesOf(analysis, type);
    if (!isCalledImplicitly(analysis, site, declaration, type, named)) return [];
    const decorated = decoratedBy(analysis, site);
    if (decorated.length > 0) return decorated;
    const at = type.file === site.file ? line : (analysis.snapshot.declarationAt(type)?.line ?? 1);
    const handsOn = kind === "method";
    return [
      {
        user: type,
        line: at,
        relation: "defines",
        doubt: "called-implicitly",
        chance: CHANCE.implicit,
        handsOn,
      },
    ];
  }
  const around = analysis.snapshot.declarationAt(parent);
  if (around && around.kind !== "module") {
    const isNamedThere = named.some(
      ({ user }) => user.file === site.file && user.declaration === parent.declaration,
    );
    return isNamedThere
      ? []
      : [{ user: parent, line, relation: "defines", chance: CHANCE.nested, handsOn: true }];
  }
  if (rulesOf(site.file.language).loadsWholePackages && name === "init" && parent.declaration === TOP_LEVEL) {
    return [{ user: topOf(site.file), line, relation: "runs", chance: 1 }];
  }
  return registrars(analysis, site, line);
}

function isCalledImplicitly(
  analysis: Analysis,
  site: Site,
  member: Declaration,
  type: Site,
  named: readonly Use[],
) {
  const typeName = analysis.snapshot.declarationAt(type)?.name ?? "";
  if (dialectOf(site.file.language).constructors(typeName).includes(member.name)) {
    return !named.some(({ relation }) => relation === "calls");
  }
  // A field's initial value is worked out for every object.
  if (member.kind !== "method") return true;
  if (PROTOCOL_METHOD.test(member.name)) return true;
  if (isRegistered(analysis, site)) return named.length === 0;
  // No edge leads here from the crate of the trait, since that does not depend on this one.
  const isUpstream = ({ file }: Site) => !analysis.binder.canUse(file, site.file);
  if (analysis.binder.overridden(site).some(isUpstream)) return true;
  const hasForeignBase = analysis.binder.ancestors(type).some(({ kind }) => kind === "external");
  return hasForeignBase && (named.length === 0 || callsSuper(analysis, site, member.name));
}

function subclassesOf(analysis: Analysis, type: Site): Use[] {
  const subclasses = analysis.binder.subtypings(type).filter(({ relation }) => relation === "extends");
  return subclasses.map(({ from, line, doubt }) => ({
    user: from,
    line,
    relation: "extends",
    doubt,
    chance: 1,
  }));
}

function callsSuper({ flow }: Analysis, { file }: Site, name: string): boolean {
  return flow
    .code(file)
    .values()
    .some((value) => {
      const member = flow.memberAt(value);
      return member?.name === name && flow.isSuper(member.holder);
    });
}

/** The objects that a function is handed to by a decorator, such as `app` in `@app.get("/")`. */
function registrars(analysis: Analysis, site: Site, line: number): Use[] {
  const { flow } = analysis;
  return flow.decoratorsOf(site).flatMap((decorator) => {
    const member = flow.memberAt(flow.callAt(decorator)?.callee ?? decorator);
    return member ? holdersNamed(analysis, site.file, member.holder.expr, line) : [];
  });
}

/** The variables or functions that an expression names, as affected by what is handed to them. */
export function holdersNamed(analysis: Analysis, file: Site["file"], expr: number, line: number): Use[] {
  return analysis.binder.named(file, expr).flatMap((holder) => {
    const declaration = analysis.snapshot.declarationAt(holder);
    if (!declaration || isType(declaration.kind) || declaration.kind === "module") return [];
    const at = holder.file === file ? line : declaration.line;
    const needs = holder.file === file ? undefined : file;
    return {
      user: holder,
      line: at,
      relation: "holds",
      doubt: "registered",
      chance: CHANCE.implicit,
      needs,
      handsOn: true,
      isHolder: true,
    };
  });
}
