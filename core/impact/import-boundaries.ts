import type { ImpactBoundary } from "../api/index.ts";
import { folderOf } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import { type Family, familyOf, hasTrait } from "../base/languages.ts";
import type { Gap, Origin } from "../link/bind/index.ts";
import { fileImports } from "../link/file-imports.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { type Analysis, importersOf, kept, remembered } from "./analysis.ts";
import { meantPath } from "./changes/missing-modules.ts";
import { usesOfImports } from "./changes/name-users.ts";
import { rulesOf } from "./languages.ts";
import type { Use } from "./reach/use.ts";
import type { Touched } from "./touched.ts";
import type { Boundary } from "./unseen/boundary.ts";
import { mayLoad } from "./unseen/computed-loads.ts";
import { LIMITS } from "./weights.ts";

function hasOpenImport({ modules }: Analysis, file: IndexedFile): boolean {
  const isOpen = (index: number) =>
    /^(?:ambiguous|unresolved)$/.test(modules.resolutionOf(file, index).status);
  return modules.factsOf(file).imports.some((_, index) => isOpen(index));
}

/** Finding gaps binds the whole file, so its imports are looked at first for a sign of one. */
const gapsIn = kept((analysis, file: IndexedFile) => {
  const { binder, flow, modules } = analysis;
  const { opened } = binder.code(file);
  const { imports } = modules.factsOf(file);
  const hasModuleObjects = hasTrait(file.language, "needsImports");
  const isInside = (index: number) => modules.resolutionOf(file, index).status === "resolved";
  const isDoubtful = (value: Origin) => {
    const whole = flow.importAt(value);
    if (whole !== undefined) return isInside(whole) && imports[whole]?.names.length === 0;
    const module = flow.importAt(flow.memberAt(value)?.holder);
    if (module === undefined || !isInside(module)) return false;
    return new Set(binder.named(file, value.expr).map((site) => site.file)).size !== 1;
  };
  const mayHaveGaps =
    hasOpenImport(analysis, file) ||
    (hasModuleObjects && (opened.length > 0 || flow.code(file).values().some(isDoubtful)));
  return mayHaveGaps ? binder.gaps(file) : [];
});

/** The imports and module objects through which affected code may be used unseen. */
export async function importBoundaries(
  analysis: Analysis,
  touched: Touched,
  isCutShort: boolean,
): Promise<Boundary[]> {
  if (touched.offering.size === 0 && touched.changed.size === 0) return [];
  return [...gapBoundaries(analysis, touched, isCutShort), ...(await loadingBoundaries(analysis, touched))];
}

function gapBoundaries(analysis: Analysis, { offering, changed }: Touched, isCutShort: boolean): Boundary[] {
  const isSweeping = isCutShort && changed.size > LIMITS.filesSearchedFor;
  const examined = new Set([...changed].filter((file) => !isSweeping || hasOpenImport(analysis, file)));
  for (const file of offering.keys()) {
    const near = new Set(isSweeping ? [] : importersOf(analysis, file));
    // A barrel's importers are as near as its own.
    for (const importer of near) {
      if (isCutShort && examined.size >= analysis.limits.importers) break;
      examined.add(importer);
      if (passesOn(analysis, importer)) for (const user of importersOf(analysis, importer)) near.add(user);
    }
  }
  const takesUnaffected = (source: IndexedFile, names: readonly string[]) => {
    const declared = new Set(analysis.snapshot.declarations(source).map(({ name }) => name));
    return names.length > 0 && names.every((name) => declared.has(name) && !offering.get(source)?.has(name));
  };
  const offers = (file: IndexedFile, seen = new Set<IndexedFile>()): boolean => {
    if (offering.has(file)) return true;
    if (seen.has(file) || seen.size > 64 || !passesOn(analysis, file)) return false;
    seen.add(file);
    return fileImports(analysis.modules, file).some(({ imported: { names }, files }) =>
      files.some((source) => !takesUnaffected(source, names) && offers(source, seen)),
    );
  };
  const bearsOnChange = (file: IndexedFile, { reason, name, candidates }: Gap) => {
    if (reason === "unresolved-module") return changed.has(file);
    if (reason === "missing-export" || reason === "ambiguous-star-export") {
      return candidates.some((candidate) => offering.get(candidate)?.has(name));
    }
    return candidates.some((candidate) => offers(candidate));
  };
  return [...examined].flatMap((file) =>
    gapsIn(analysis, file)
      .filter((gap) => bearsOnChange(file, gap))
      // What a changed file fails to import does not use the change.
      .map((gap) => ({
        ...describe(analysis, gap),
        ...(gap.reason === "unresolved-module" && { uses: [] }),
      })),
  );
}

function passesOn({ modules }: Analysis, file: IndexedFile): boolean {
  return (
    file.path.endsWith("__init__.py") || modules.factsOf(file).imports.some(({ kind }) => kind === "reexport")
  );
}

function describe(analysis: Analysis, { from: { file }, line, reason, name }: Gap): ImpactBoundary {
  const at = (why: ImpactBoundary["reason"], detail: string) => ({
    path: file.path,
    line,
    reason: why,
    detail,
  });
  if (reason === "unresolved-module") return at(reason, `No file was found for ${name}.`);
  if (reason === "missing-export") return at("unresolved-module", `The module offers no ${name}.`);
  if (reason === "ambiguous-star-export") return at(reason, `Several modules export ${name} here.`);
  if (reason === "namespace-indexed") {
    return at(
      "unresolved-namespace-use",
      `The module ${name} is indexed by a value, so any export may be used.`,
    );
  }
  if (reason === "namespace-escapes") {
    return at(
      "unresolved-namespace-use",
      `The module ${name} is passed on whole, so any export may be used.`,
    );
  }
  const index = analysis.modules.factsOf(file).imports.findIndex(({ specifier }) => specifier === name);
  return analysis.modules.resolutionOf(file, index).reason === "several-conditions"
    ? at("several-package-conditions", `${name} leads to different files under different conditions.`)
    : at("several-modules", `${name} may mean several files.`);
}

const importsOfFamily = remembered(({ snapshot, modules }, family: Family) =>
  snapshot.files.flatMap((file) => {
    const imports = familyOf(file.language) === family ? modules.factsOf(file).imports : [];
    return imports.map((imported, index) => ({ file, index, imported }));
  }),
);

async function loadingBoundaries(
  analysis: Analysis,
  { offering, changed, loaded }: Touched,
): Promise<Boundary[]> {
  const { modules } = analysis;
  const names = new Set([...offering.values()].flatMap((offered) => [...offered]));
  const nearest = [...changed].slice(0, 20);
  const boundaries: Boundary[] = [];
  for (const [family, sources] of groupBy(offering.keys(), ({ language }) => familyOf(language))) {
    // The uses of global names are bound wherever they stand.
    const targets = sources.filter(
      (file) => !rulesOf(file.language).hasGlobalNames || loaded.has(file) || changed.has(file),
    );
    const byRepository = groupBy(targets, ({ repo }) => repo);
    for (const { file, index, imported } of importsOfFamily(analysis, family)) {
      const { kind, line, specifier } = imported;
      const add = (reason: ImpactBoundary["reason"], detail: string, uses?: Use[]) =>
        boundaries.push({ path: file.path, line, reason, detail, ...(uses && { uses }) });
      const isAffected = () =>
        modules.resolutionOf(file, index).modules.some(({ files }) => files.some((one) => offering.has(one)));
      if (modules.isComputed(file, index)) {
        if (!(await mayLoad(analysis, { file, line }, byRepository.get(file.repo) ?? [], changed))) continue;
        add(
          "runtime-module-loading",
          "A module is loaded by a computed name, which may be that of affected code.",
        );
      } else if (kind === "side-effect" && rulesOf(file.language).importsForEffects && isAffected()) {
        add("side-effect-import", `${specifier} is loaded for its effects, which cannot be traced by name.`);
      } else if (kind === "dynamic" && isAffected()) {
        add("runtime-module-loading", `${specifier} is loaded at run time, so not every use of it may show.`);
      } else if (
        imported.names.some((name) => names.has(name)) ||
        nearest.some(({ path }) => meantPath(analysis, file, index, path))
      ) {
        if (modules.resolutionOf(file, index).status !== "unresolved") continue;
        const uses = usesOfImports(analysis, file, [index]);
        const detail = `No file was found for ${specifier}, which may be affected code.`;
        add("unresolved-module", detail, uses.length > 0 ? uses : undefined);
      }
    }
  }
  const folder = folderOf(nearest[0]?.path ?? "").split("/");
  const distance = ({ path }: ImpactBoundary) =>
    -path.split("/").findIndex((name, at) => name !== folder[at]);
  return boundaries.sort((a, b) => distance(a) - distance(b));
}
