import { type Expr, type Reference, usedBy, WHOLE_MODULE } from "../../extract/code.ts";
import { takesWhole } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { evaluate, resolve } from "./evaluate.ts";
import type { Unit, Values } from "./model.ts";
import type { Gap } from "./types.ts";
import { NONE } from "./values.ts";

export function gapsOf(unit: Unit): Gap[] {
  const gaps = [...importGaps(unit), ...namespaceGaps(unit)];
  for (const reference of unit.code.references) {
    const gap = nameGap(unit, reference);
    if (gap) gaps.push(gap);
  }
  return gaps.sort((a, b) => a.line - b.line);
}

function importGaps(unit: Unit): Gap[] {
  return unit.imports.flatMap((imported, index): Gap[] => {
    const { specifier, line, kind } = imported;
    if (kind === "computed" || kind === "implied" || takesWhole(imported)) return [];
    const { status, modules } = unit.world.modules.resolutionOf(unit.file, index);
    if (status !== "unresolved" && status !== "ambiguous") return [];
    const reason = status === "unresolved" ? "unresolved-module" : "several-targets";
    return [
      { from: unit.top, line, reason, name: specifier, candidates: modules.flatMap(({ files }) => files) },
    ];
  });
}

function filesOfModules(values: Values): IndexedFile[] {
  return values.flatMap((value) => (value.kind === "module" ? value.module.files : NONE));
}

function nameOf(unit: Unit, expr: Expr): string {
  const expression = unit.at(expr);
  return "name" in expression ? expression.name : "";
}

/** A module that is reached in any other way was passed on first, which is a gap of its own. */
function isDottedName(unit: Unit, expr: Expr): boolean {
  let root = unit.at(expr);
  while (root.kind === "member") root = unit.at(root.of);
  return root.kind === "bound" || root.kind === "free" || root.kind === "import" || root.kind === "either";
}

function nameGap(unit: Unit, reference: Reference): Gap | undefined {
  const expr = usedBy(unit.code, reference);
  if (!isDottedName(unit, expr)) return undefined;
  const values = resolve(unit, expr);
  const place = { from: unit.site(reference.owner), line: reference.line };
  const conflicting = values.flatMap((value) =>
    value.kind === "named" && value.doubt === "ambiguous-star-export" ? value.entity.unit.file : [],
  );
  if (conflicting.length > 0) {
    return {
      ...place,
      reason: "ambiguous-star-export",
      name: nameOf(unit, expr),
      candidates: [...new Set(conflicting)],
    };
  }
  const used = unit.at(expr);
  const member = used.kind === "bound" ? unit.at(used.of) : used;
  if (values.length > 0 || member.kind !== "member") return undefined;
  const candidates = filesOfModules(evaluate(unit, member.of));
  const isOffered = candidates.some((file) => {
    const other = unit.world.unit(file);
    // A data file, such as JSON, has no exports to miss.
    return other.family !== unit.family || other.exported(member.name) !== undefined;
  });
  if (candidates.length === 0 || isOffered || /^__\w+__$/.test(member.name)) return undefined;
  return { ...place, reason: "missing-export", name: member.name, candidates };
}

/** Uses of a module object other than taking a member by its name. */
function namespaceGaps(unit: Unit): Gap[] {
  const opened = new Set<Expr>();
  const indexed = new Set<Expr>();
  for (const expression of unit.code.expressions) {
    if (expression.kind === "member") opened.add(expression.of);
    else if (expression.kind === "element") indexed.add(expression.of);
  }
  return unit.code.references.flatMap(({ relation, target, line, owner }): Gap[] => {
    if (relation !== "references" || (opened.has(target) && !indexed.has(target))) return [];
    if (!isDottedName(unit, target)) return [];
    const values = resolve(unit, target);
    const isReplaced = (file: IndexedFile) =>
      unit.world.unit(file).exported(WHOLE_MODULE) !== undefined &&
      values.some(({ kind }) => kind === "named");
    const candidates = filesOfModules(values).filter((file) => !isReplaced(file));
    if (candidates.length === 0) return [];
    const reason = indexed.has(target) ? "namespace-indexed" : "namespace-escapes";
    return [{ from: unit.site(owner), line, reason, name: nameOf(unit, target), candidates }];
  });
}
