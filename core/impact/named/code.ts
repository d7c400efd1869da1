// Code that a string names: `ROOT_URLCONF = "shop.urls"`, `patch("shop.cart.total")`, `class_name: "Order"`, or the
// path of a script.

import { roleOf } from "../../base/file-role.ts";
import { folderOf, nameOf } from "../../base/folders.ts";
import { cached } from "../../base/remember.ts";
import { type Declaration, isType } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import {
  type Analysis,
  importersOf,
  keptBySite,
  type Place,
  remembered,
  siteAtLine,
  siteKey,
} from "../analysis.ts";
import { isCode, isInert, isRouteTable } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
import { typeOf } from "../reach/implicit.ts";
import type { Use } from "../reach/use.ts";
import { isRunnerSetting } from "../tests/loaded.ts";
import { testsIn } from "../tests/recognise.ts";
import { placesComposing } from "./composed.ts";
import { hasWordOn, linesWith, usesAt, withToken } from "./tokens.ts";

const SEPARATOR = /[.:\\#@]+/;
/** Django runs the file `management/commands/NAME.py` for the command NAME. */
const COMMAND = /(?:^|\/)management\/commands\/\w+\.py$/;

/** The code that names a declaration, or its file, in a string. */
export const usersByString = keptBySite(async (analysis, site): Promise<Use[]> => {
  // Whoever finds a class by its name may call any of its methods.
  const type = analysis.snapshot.declarationAt(site)?.kind === "method" ? typeOf(analysis, site) : undefined;
  const places: (Place & Pick<Use, "needs">)[] = [
    ...(await placesNaming(analysis, site)),
    ...(await placesComposing(analysis, site, type)).map((place) => ({ ...place, needs: type?.file })),
    ...(type ? await placesNamingType(analysis, type) : []),
  ];
  return places
    .filter(
      (place) =>
        isCode(place.file) &&
        !isRootOfRoutes(analysis, place) &&
        !isRunnerSetting(analysis, place, site.file),
    )
    .flatMap((place) =>
      usesAt(analysis, place, { doubt: "named-in-string", handsOn: true, needs: place.needs }),
    );
});

/** The code that still names a module or a script that is gone from its path. */
export async function usersOfMissingModule(analysis: Analysis, path: string): Promise<Use[]> {
  const places = (await placesNamingFile(analysis, path)).filter(({ file }) => isCode(file));
  return places.flatMap((place) => usesAt(analysis, place, { doubt: "named-in-string" }));
}

/** An application's routes are followed to their requests. Through its settings, each would lead to every test. */
function isRootOfRoutes(analysis: Analysis, { file, line }: Place): boolean {
  return (
    analysis.snapshot.declarationAt(siteAtLine(analysis, file, line))?.name === "ROOT_URLCONF" &&
    roleOf(file.path) !== "test"
  );
}

const knownTypes = () => new Map<number, Promise<Place[]>>();

function placesNamingType(analysis: Analysis, type: Site): Promise<Place[]> {
  const { name = "" } = analysis.snapshot.declarationAt(type) ?? {};
  return cached(analysis.snapshot.memo(knownTypes), siteKey(type), async () =>
    withToken(analysis, await placesNamingDeclaration(analysis, type), (token) => token.endsWith(name)),
  );
}

/** The same in files of any kind. */
export const placesNaming = keptBySite(findPlaces);

async function findPlaces(analysis: Analysis, site: Site): Promise<Place[]> {
  const tests = testsIn(analysis, site.file);
  if (!isCode(site.file) || tests.isCase(site.declaration)) return [];
  const isTopLevel = analysis.snapshot.declarationAt(site)?.parent === undefined;
  const isTest = tests.isRunnable && tests.isTestCode;
  const ofFile =
    isTopLevel && !isTest && !isRouteTable(site.file.path)
      ? await placesNamingFile(analysis, site.file.path)
      : [];
  return [...ofFile, ...(await placesNamingDeclaration(analysis, site))];
}

const segmentsOf = (path: string) => path.replace(/(?:\/__init__)?\.\w+$/, "").split("/");

const mayName = (home: IndexedFile) => (file: IndexedFile) => file.repo === home.repo && !isInert(file.path);

/** A Python module by its dotted name, and a program that nothing imports by its path. */
const placesNamingFile = remembered(async (analysis, path: string): Promise<Place[]> => {
  const home = analysis.snapshot.fileAt(path);
  const isEntry = !home || importersOf(analysis, home).every((importer) => roleOf(importer.path) === "test");
  const isOther = (file: IndexedFile) => (home ? file !== home && mayName(home)(file) : !isInert(file.path));
  const name = nameOf(path);
  const isPath = (token: string, { file }: Place) => {
    const written = token.split("/").filter(isPlain).join("/");
    const isVague = /^(?:__init__|index|mod)\.\w+$/.test(written) && folderOf(file.path) !== folderOf(path);
    return `/${path}`.endsWith(`/${written}`) && !isVague;
  };
  // Configuration lists source files to publish or to check them.
  const mayRun = (file: IndexedFile) =>
    isOther(file) && (isCode(file) || /^(?:shell|fish|make)$/.test(file.language));
  const byPath = isEntry
    ? await withToken(analysis, unimported(analysis, linesWith(analysis, name, mayRun)), isPath)
    : [];
  if (!path.endsWith(".py")) return byPath;

  const segments = segmentsOf(path);
  const standsAlone = isEntry && (COMMAND.test(path) || !isInPackage(analysis, path));
  const lines = linesWith(analysis, segments.slice(standsAlone ? -1 : -2).join(" "), isOther);
  const dotted = `.${segments.join(".")}`;
  const isModule = (token: string) => (standsAlone || token.includes(".")) && dotted.endsWith(`.${token}`);
  const named = await withToken(analysis, unimported(analysis, lines), isModule);
  return [...byPath, ...named.filter((place) => !isLabel(analysis, place))];
});

/** Loggers and warnings bear the name of their module, and load nothing. */
function isLabel(analysis: Analysis, place: Place): boolean {
  return ["logger", "loggers", "logs", "warning", "warnings"].some((word) =>
    hasWordOn(analysis, place, word),
  );
}

const isPlain = (segment: string) => /^\w/.test(segment);

function isInPackage({ snapshot }: Analysis, path: string): boolean {
  return snapshot.fileAt(path.replace(/[^/]*$/, "__init__.py")) !== undefined;
}

async function placesNamingDeclaration(analysis: Analysis, site: Site): Promise<Place[]> {
  const { file: home } = site;
  const declaration = analysis.snapshot.declarationAt(site);
  if (!declaration || !rulesOf(home.language).findsClassesByName) return [];
  const { name, kind, container, parent, start, end } = declaration;
  const around =
    parent === undefined ? undefined : analysis.snapshot.declarationAt({ file: home, declaration: parent });
  if (around && !isType(around.kind) && around.kind !== "module") return [];
  const key = JSON.stringify([home.id, name, isType(kind), container]);
  const places = await cached(analysis.snapshot.memo(knownSpellings), key, () =>
    placesSpelling(analysis, home, declaration),
  );
  return places.filter(({ file, line }) => file !== home || line < start || line > end);
}

/** Overloads share a spelling, and are looked for once. */
const knownSpellings = () => new Map<string, Promise<Place[]>>();

function placesSpelling(
  analysis: Analysis,
  home: IndexedFile,
  { name, kind, container }: Declaration,
): Promise<Place[]> {
  const owners = container?.split(SEPARATOR) ?? [];
  const isMember = !isType(kind) && owners.length > 0;
  const qualifiers = isMember ? owners.slice(-1) : [...segmentsOf(home.path).slice(-4), ...owners];
  const { classNameWords = [] } = rulesOf(home.language);
  const isBare = isType(kind) && classNameWords.length > 0;
  const lines = isBare
    ? classNameWords.flatMap((word) => linesWith(analysis, `${name} ${word}`, mayName(home)))
    : [];
  for (const qualifier of new Set(qualifiers))
    lines.push(...linesWith(analysis, `${name} ${qualifier}`, mayName(home)));

  const known = new Set([...segmentsOf(home.path), ...owners].map(folded));
  const names = (token: string) => {
    const segments = token.split(SEPARATOR).filter(Boolean);
    const at = segments.indexOf(name);
    if (at <= 0) return at === 0 && isBare && segments.length === 1;
    return isMember
      ? segments[at - 1] === owners.at(-1)
      : segments.slice(0, at).every((one) => known.has(folded(one)));
  };
  const distinct = new Map(lines.map((place) => [`${place.file.id}:${place.line}`, place]));
  return withToken(analysis, unimported(analysis, [...distinct.values()]), names);
}

/** A namespace `AdminArea` lies in the folder `admin_area`. */
const folded = (segment: string) => segment.toLowerCase().replace(/[_-]/g, "");

const importLines = remembered(({ modules }, file: IndexedFile) => {
  const { imports } = modules.factsOf(file);
  return new Set(imports.flatMap(({ kind, line }) => (kind === "computed" ? [] : line)));
});

/** Imports are traced already, and are most of the lines that spell a module. */
function unimported(analysis: Analysis, places: readonly Place[]): Place[] {
  return places.filter(({ file, line }) => !importLines(analysis, file).has(line));
}
