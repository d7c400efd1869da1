// The places that name a template, a fixture or any other file: by its path, by a glob, or by its folder.

import { roleOf } from "../../base/file-role.ts";
import { folderOf, foldersUpFrom, nameOf } from "../../base/folders.ts";
import { GLOB_SYNTAX, globMatcher } from "../../base/glob.ts";
import { isWithin } from "../../base/paths.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, type Place, remembered } from "../analysis.ts";
import { isCode, isInert, templateAt } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
import { projectOf } from "../tests/projects.ts";
import { hasWord, linesWith, withToken } from "./tokens.ts";

/** Words of the calls that list a folder, in any language. */
const LISTING =
  "glob rglob iglob globby readdir read_dir listdir scandir iterdir walk walkdir opendir listfiles getfiles enumeratefiles children entries dirfs copytree cpsync";

export interface FileMentions {
  /** They mean this file, or all the files of its folder. */
  sure: Place[];
  /** They name its folder, and may add its name. */
  unsure: Place[];
}

export const placesNamingPath = remembered(async (analysis, path: string): Promise<FileMentions> => {
  const name = nameOf(path);
  const stem = /^_?(\.?[^.]*)/.exec(name)?.[1] ?? name;
  const project = projectOf(analysis, path);
  const isOther = (file: IndexedFile) => file.path !== path && !isInert(file.path);
  const isNear = (file: IndexedFile) => isOther(file) && isWithin(file.path, project);
  // Frameworks add the ending to the name of a template or a fixture.
  const takesEnding = templateAt(path) !== undefined || roleOf(path) === "test";
  const whole = `/${path}`;
  const short = `/${folderOf(path)}/${stem}`;

  const byName = await withToken(analysis, linesWith(analysis, name, isOther), (token, { file }) => {
    const written = segmentsOf(token);
    if (written.at(-1) !== name || (written.length > 1 && !whole.endsWith(`/${written.slice(-2).join("/")}`)))
      return false;
    return (
      isNear(file) ||
      written.length > 1 ||
      projectOf(analysis, file.path) !== nearestNamesake(analysis, file, name)
    );
  });
  const byStem = await withToken(
    analysis,
    takesEnding ? linesWith(analysis, stem, isNear) : [],
    (token, { file }) => {
      const written = token.replace(/^.*::/, "").split(/[./]/);
      if (written.length > 1) return short.endsWith(`/${written.join("/")}`);
      return (
        token === stem && (roleOf(path) === "test" ? roleOf(file.path) === "test" : isBeside(file, path))
      );
    },
  );
  const { sure, unsure } = await placesNamingFolder(analysis, folderOf(path));
  const fits = (token: string) => globOf(analysis, token)?.(path) ?? true;
  const byPattern = await withToken(
    analysis,
    sure.filter(({ file }) => isOther(file)),
    (token) => {
      return mayLeadTo(token, path) && fits(token);
    },
  );
  const ending = name.slice(name.lastIndexOf(".") + 1);
  const listings = listingsWith(analysis, ending).filter(({ file }) => isOther(file) && isUnder(path, file));
  const byEnding = await withToken(analysis, listings, (token) => {
    return /^[.*/]*\*[^/]*$/.test(token) && fits(token);
  });
  const patterns = [...byPattern, ...byEnding].filter(
    ({ file, line }) => !resolvedGlobs(analysis, file).has(line),
  );
  return { sure: [...byName, ...byStem, ...patterns], unsure: isInert(path) ? [] : unsure };
});

/** The lines of a bundler's globs. Their imports say exactly which files they load. */
const resolvedGlobs = remembered(({ modules }, file: IndexedFile) => {
  const isResolved = (index: number) => modules.resolutionOf(file, index).modules.length > 0;
  const { imports } = modules.factsOf(file);
  return new Set(
    imports.flatMap(({ kind, line }, index) => (kind === "glob" && isResolved(index) ? line : [])),
  );
});

/** The project of a file, if that has a file of this name too, which a bare name would then mean. */
function nearestNamesake(analysis: Analysis, file: IndexedFile, name: string): string | undefined {
  const project = projectOf(analysis, file.path);
  return projectsWith(analysis, name).has(project) ? project : undefined;
}

const projectsWith = remembered((analysis, name: string) => {
  const namesakes = analysis.snapshot.files.filter(
    ({ path }) => path.endsWith(name) && nameOf(path) === name,
  );
  return new Set(namesakes.map(({ path }) => projectOf(analysis, path)));
});

/** The names in a written path, without `..`, an alias such as `@`, and a start that is filled in. */
function segmentsOf(token: string): string[] {
  const segments = token.replace(/^\w+:/, "").split(/[/\\]+/);
  const first = segments.findIndex((segment) => !/^(?:\.*|\*|[@~$].*)$/.test(segment));
  return first < 0 ? [] : segments.slice(first).filter(Boolean);
}

/** A template may be named without its folder from that folder, from the top of the templates, or by its controller. */
function isBeside(file: IndexedFile, path: string): boolean {
  const folder = nameOf(folderOf(path));
  return /^(?:views|templates)$/.test(folder) || file.path.toLowerCase().includes(folder.toLowerCase());
}

/** A bare `*.json` is taken to start at the folder of the file that has it. */
function isUnder(path: string, file: IndexedFile): boolean {
  return (
    isWithin(path, folderOf(file.path)) &&
    (roleOf(file.path) === "test" || folderOf(path) === folderOf(file.path))
  );
}

const lists = remembered((analysis, file: IndexedFile) => {
  const words = [...LISTING.split(" "), ...(rulesOf(file.language).listingWords ?? [])];
  return words.some((word) => hasWord(analysis, file, word));
});

const listingsWith = remembered((analysis, ending: string) =>
  linesWith(analysis, ending, (file) => isCode(file) && lists(analysis, file)),
);

const isPattern = (token: string) => GLOB_SYNTAX.test(token) || /\w\.$/.test(token);

/** Undefined for a token that is no pattern. `errors.` is the start of a dotted name. */
const globOf = remembered((_, token: string) => {
  if (!isPattern(token)) return undefined;
  const written = /^[\w.-]+\.\*?$/.test(token) ? `${token.replace(/\*$/, "").replaceAll(".", "/")}*` : token;
  const glob = segmentsOf(written).join("/") || "*";
  // What is filled in at the end may be a longer path.
  return globMatcher(`**/${glob}${/(?:^|\/)\*$/.test(glob) ? "*" : ""}`);
});

/** Whether the fixed folders of a token are some that lie above a path. */
function mayLeadTo(token: string, path: string): boolean {
  const segments = /^[\w.-]+\.\*?$/.test(token) ? token.split(".").filter(Boolean) : segmentsOf(token);
  const open = segments.findIndex((segment) => GLOB_SYNTAX.test(segment));
  const fixed = open < 0 ? segments : segments.slice(0, open);
  return fixed.length > 0 && `/${path}`.includes(`/${fixed.join("/")}/`);
}

/** The lines that spell a folder, or one above it, as a pattern or for a listing; and the others that end in it. */
const placesNamingFolder = remembered(async (analysis, folder: string): Promise<FileMentions> => {
  const naming: FileMentions = { sure: [], unsure: [] };
  const project = projectOf(analysis, folder);
  const isNear = (file: IndexedFile) => isWithin(file.path, project) && isCode(file);
  for (const above of foldersUpFrom(folder)) {
    if (above === project || above === ".") break;
    const isOwn = above === folder;
    const lines = linesWith(
      analysis,
      nameOf(above),
      (file) => isNear(file) && (isOwn || lists(analysis, file)),
    );
    const isFolder = (token: string) => `/${above}`.endsWith(`/${segmentsOf(token).join("/")}`);
    const isSure = (token: string, { file }: Place) =>
      isPattern(token) ? mayLeadTo(token, `${folder}/`) : isFolder(token) && lists(analysis, file);
    naming.sure.push(...(await withToken(analysis, lines, isSure)));
    if (isOwn && roleOf(`${folder}/`) === "test") {
      const inTests = lines.filter(({ file }) => roleOf(file.path) === "test");
      const namesFile = new Set(await withToken(analysis, inTests, (token) => /\w\.\w+$/.test(token)));
      naming.unsure.push(
        ...(await withToken(
          analysis,
          inTests.filter((place) => !namesFile.has(place)),
          isFolder,
        )),
      );
    }
  }
  return naming;
});
