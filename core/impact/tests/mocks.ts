// The files that a runner gives in place of a module: those in `__mocks__`, and the targets of its mappings.

import { folderOf, inFolder } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import type { Origin } from "../../link/bind/index.ts";
import { chainOf, namedCalls } from "../../link/flow/references.ts";
import { HOLE } from "../../link/flow/strings.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, type Place, remembered } from "../analysis.ts";
import type { Matcher } from "../runners/runner.ts";
import { spellingsOf } from "./spellings.ts";

const MOCK_PATH = /^(?:(.*)\/)?__mocks__\/(.+)$/s;
const MOCKING_CALLS = ["mock", "doMock", "requireMock", "importMock", "enableAutomock"];

export const isMock = (path: string) => /(?:^|\/)__mocks__\//.test(path);

const importsBySpecifier = remembered(({ snapshot, modules }, _: undefined) => {
  const bySpecifier = new Map<string, (Place & { index: number })[]>();
  for (const file of snapshot.files.filter(({ language }) => JAVASCRIPT.includes(language))) {
    for (const [index, { specifier, line }] of modules.factsOf(file).imports.entries()) {
      addTo(bySpecifier, specifier, { file, line, index });
    }
  }
  return bySpecifier;
});

const substitutes = remembered(({ runners }, _: undefined) => {
  const byPath = new Map<string, { folder: string; replaces: Matcher }[]>();
  for (const { folder, substitutes = [] } of runners.suites) {
    for (const { path, replaces } of substitutes) addTo(byPath, path, { folder, replaces });
  }
  return byPath;
});

/** The imports that lead to a path only under a runner. */
export const substitutedImports = remembered((analysis, path: string): Place[] => {
  const mappings = spellingsOf(path).flatMap(
    (spelling) => substitutes(analysis, undefined).get(spelling) ?? [],
  );
  if (mappings.length === 0) return [];
  const repo = analysis.runners.context.foldersUpFrom(folderOf(path)).at(-1) ?? ".";
  return [...importsBySpecifier(analysis, undefined)]
    .flatMap(([specifier, imports]) => (mappings.some(({ replaces }) => replaces(specifier)) ? imports : []))
    .filter(({ file, index }) => {
      const { modules } = analysis.modules.resolutionOf(file, index);
      return (
        isWithin(file.path, repo) && !modules.some(({ files }) => files.some((each) => each.path === path))
      );
    });
});

/** By what they mock, the calls such as `jest.mock("./gauge")` that give no factory. "" is for what is not spelt out. */
const mockingCalls = remembered((analysis, _: undefined) => {
  const byModule = new Map<string, Place[]>();
  for (const file of new Set(MOCKING_CALLS.flatMap((name) => filesMentioning(analysis, name)))) {
    if (!JAVASCRIPT.includes(file.language)) continue;
    const { flow, modules } = analysis;
    for (const { name, receiver, positional, line } of namedCalls(flow.code(file))) {
      const [given, factory] = positional;
      if (
        !MOCKING_CALLS.includes(name) ||
        !receiver ||
        !isMocker(analysis, receiver) ||
        flow.functionAt(factory)
      )
        continue;
      const written =
        modules.factsOf(file).imports[flow.importAt(given) ?? -1]?.specifier ?? flow.literalAt(given) ?? "";
      const specifier = written.includes(HOLE) ? "" : written;
      for (const key of modulesNamed(analysis, file, specifier)) addTo(byModule, key, { file, line });
    }
  }
  return byModule;
});

/** The calls can be chained, so any link may be the runner's object. */
function isMocker({ flow }: Analysis, { file, expr }: Origin): boolean {
  return chainOf(flow.code(file), expr).some((link) => /^(?:jest|vi|vitest)$/.test(flow.nameAt(link)));
}

/** The paths that a specifier leads to. Where it leads to none, its last name stands for any mock of that name. */
function modulesNamed({ modules }: Analysis, file: IndexedFile, specifier: string): string[] {
  if (specifier === "") return [""];
  const found = modules.resolve(file, { specifier, kind: "import", line: 1, names: [], form: "" });
  const paths = found.modules.flatMap(({ files }) =>
    files.map(({ path }) => `path ${spellingsOf(path)[1] ?? path}`),
  );
  const name = specifier.replace(/^node:/, "");
  const last = name.slice(name.lastIndexOf("/") + 1);
  return [
    ...paths,
    `package ${name}`,
    ...(paths.length === 0 ? [`name ${spellingsOf(last)[1] ?? last}`] : []),
  ];
}

/** Where the mock at a path takes its module's place. */
export function mockedImports(analysis: Analysis, path: string): Place[] {
  const [, folder = ".", below] = MOCK_PATH.exec(path) ?? [];
  if (below === undefined) return [];
  const [, stem = below, name = stem] = spellingsOf(below).filter(
    (each, at) => at < 2 || !each.endsWith("js"),
  );
  const original = inFolder(folder, stem);
  const calls = mockingCalls(analysis, undefined);
  const keys = [`path ${original}`, `package ${name}`, `name ${name.slice(name.lastIndexOf("/") + 1)}`, ""];
  const asked = keys.flatMap((key) => calls.get(key) ?? []);

  // Jest mocks a package unasked, from any `__mocks__` below its roots.
  const jest = analysis.runners
    .around({ path, language: "javascript" })
    .filter(({ runner }) => runner.name === "jest");
  const isKnown = analysis.runners.suites.some(({ runner }) => runner.name === "vitest");
  const bySpecifier = importsBySpecifier(analysis, undefined);
  const unasked = jest.length > 0 || !isKnown ? [...(bySpecifier.get(name) ?? [])] : [];
  if (jest.some(({ mocksAll }) => mocksAll)) {
    const isOriginal = ({ path }: IndexedFile) => spellingsOf(path).includes(original);
    for (const each of [...bySpecifier.values()].flat()) {
      if (
        analysis.modules
          .resolutionOf(each.file, each.index)
          .modules.some(({ files }) => files.some(isOriginal))
      )
        unasked.push(each);
    }
  }
  const top = jest.at(-1)?.folder ?? analysis.runners.context.foldersUpFrom(folder).at(-1) ?? ".";
  return [...asked, ...unasked].filter(({ file }) => file.path !== path && isWithin(file.path, top));
}
