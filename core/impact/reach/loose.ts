import { roleOf } from "../../base/file-role.ts";
import { familyOf } from "../../base/languages.ts";
import { usedBy } from "../../extract/code.ts";
import type { AbstractValue, Origin, Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, topOf } from "../analysis.ts";
import { usesOfNames } from "../changes/name-users.ts";
import { rulesOf } from "../languages.ts";
import { CHANCE } from "../weights.ts";
import { attributeUse } from "./top-level.ts";
import type { Use } from "./use.ts";

/** A name that more files than this spell is too common to guess by. */
const MAX_FILES = 60;

/**
 * Uses of a method's name that are too weak for the graph, but must not hide a test: the method is taken without
 * being called, or called through an interface or a library's object that may stand for it.
 */
export function looseUsers(analysis: Analysis, method: Site, bound: readonly Use[]): Use[] {
  const { file: home } = method;
  const { name = "", kind } = analysis.snapshot.declarationAt(method) ?? {};
  const family = familyOf(home.language);
  const files =
    kind === "method" && rulesOf(home.language).isDuckTyped ? filesMentioning(analysis, name) : [];
  if (files.length > MAX_FILES || /^(?:#|__|constructor$)/.test(name)) return [];
  const known = new Set(bound.map(({ user, line }) => `${user.file.id}:${line}`));
  const isPeer = (file: IndexedFile) =>
    file.repo === home.repo && familyOf(file.language) === family && roleOf(file.path) !== "test";
  return (isPeer(home) ? files.filter(isPeer) : []).flatMap((file) => {
    const code = analysis.binder.code(file);
    return code.references.flatMap((reference) => {
      const { relation, line, owner } = reference;
      const used = { file, expr: usedBy(code, reference) };
      const member = analysis.flow.memberAt(used);
      if (member?.name !== name || known.has(`${file.id}:${line}`)) return [];
      if (!mayMean(analysis, used, member.holder, method)) return [];
      const use = { user: { file, declaration: owner }, line, relation, doubt: "name-only", needs: home };
      return attributeUse(analysis, { ...use, chance: CHANCE.loose, handsOn: true });
    });
  });
}

function mayMean(analysis: Analysis, { file, expr }: Origin, holder: Origin, method: Site) {
  const { binder, imports } = analysis;
  const named = binder.named(file, expr);
  if (named.length > 0) {
    // An interface may declare a method as a field that holds a function.
    return named.every((site) => {
      const { kind, parent = -1 } = analysis.snapshot.declarationAt(site) ?? {};
      return (
        kind === "field" &&
        analysis.snapshot.declarationAt({ ...site, declaration: parent })?.kind === "interface"
      );
    });
  }
  const knowsClass = file === method.file || imports.importsOf(file.id).includes(method.file.id);
  const mayBeObject = (value: AbstractValue) =>
    value.kind === "parameter" ||
    (knowsClass && value.kind === "external" && value.module !== "" && value.path.includes("()"));
  return binder.evaluate(file, holder.expr).every(mayBeObject);
}

const JSX_RUNTIME = /(?:^|\/)jsx(?:-dev)?-runtime(?:\/index)?\.[cm]?[jt]sx?$/;

/** A compiler turns every JSX tag into a call of the runtime's functions, which no source spells. */
export function jsxUsers(analysis: Analysis, site: Site): Use[] {
  const { name = "", parent } = analysis.snapshot.declarationAt(site) ?? {};
  if (!JSX_RUNTIME.test(site.file.path) || parent !== undefined || !/^jsx(?:s|DEV)?$/.test(name)) return [];
  const files = analysis.snapshot.files.filter(
    ({ repo, path }) => repo === site.file.repo && /\.[jt]sx$/.test(path),
  );
  return files.map((file) => {
    return { user: topOf(file), line: 1, relation: "calls", doubt: "jsx-runtime", chance: CHANCE.loose };
  });
}

/** What a header declares `static` is exported to no one, yet every file that includes it has a copy. */
export function headerUsers(analysis: Analysis, site: Site): Use[] {
  const { name = "", parent } = analysis.snapshot.declarationAt(site) ?? {};
  const isHeader = /\.(?:h|hh|hpp|hxx|inl)$/i.test(site.file.path);
  if (!isHeader || parent !== undefined || analysis.binder.code(site.file).exports.has(name)) return [];
  const includers = analysis.imports.dependentsOf([site.file.id]);
  return filesMentioning(analysis, name)
    .filter((file) => file !== site.file && includers.has(file.id))
    .flatMap((file) => usesOfNames(analysis, file, new Set([name])));
}
