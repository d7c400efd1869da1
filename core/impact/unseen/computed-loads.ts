import { roleOf } from "../../base/file-role.ts";
import { folderOf, inFolder, nameOf } from "../../base/folders.ts";
import { isWithin } from "../../base/paths.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, importersOf, keptBy, keptByFile, type Place } from "../analysis.ts";
import { isCode, isInert, isRouteTable } from "../file-kinds.ts";
import { rulesOf } from "../languages.ts";
import { linesWith, stringsOn, tokensIn, withToken } from "../named/tokens.ts";
import { isHook } from "../tests/set-up.ts";

const LOAD =
  /\b(?:import_module|__import__|import|require_relative|require_once|require|include_once|include|load)\b/g;
/** Strings that look a value up, and are no part of it. */
const LOOKUP = /(?<!\bDir)\[["'][^"']{0,80}["']\]|(?:\.get|\.fetch|getenv|\benv|config)\([^()]{0,160}\)/g;
const CHOICE = /\|\||\?\?| or | \? | if .{1,200} else /;
const OWN_PACKAGE = ["__package__", "__path__", "pkgutil", "import_module __name__"];
/** How far above a load the value of its variable is looked for. */
const REACH = 15;

/** By line, the words that the path of what is loaded there must have. None means that it could be any module. */
const fixedWordsIn = keptByFile(async ({ snapshot, modules }, file: IndexedFile) => {
  const text = ((await snapshot.lines(file)) ?? []).map((line) => line.slice(0, 400));
  const loads = modules.factsOf(file).imports.filter(({ kind }) => kind === "computed");
  return new Map(loads.map(({ line }) => [line, fixedWords(text, line)]));
});

const hasHook = keptByFile((analysis, file) =>
  analysis.snapshot.declarations(file).some((_, declaration) => isHook(analysis, { file, declaration })),
);

/**
 * Whether the load on a line could mean affected code, by its constant prefix, folder or glob. A name with no constant
 * part comes from elsewhere, and is traced from the string that spells it. What is left is a module that is there to be
 * found, as a plugin is.
 */
export async function mayLoad(
  analysis: Analysis,
  { file, line }: Place,
  affected: readonly IndexedFile[],
  changed: ReadonlySet<IndexedFile>,
): Promise<boolean> {
  const words = (await fixedWordsIn(analysis, file)).get(line) ?? [];
  // The product does not load the helpers of tests, whatever their names.
  const isHelper = (target: IndexedFile) =>
    roleOf(file.path) !== "test" &&
    roleOf(target.path) === "test" &&
    !changed.has(target) &&
    hasHook(analysis, target);
  const others = affected.filter((target) => target !== file && !isHelper(target));
  if (words.length > 0)
    return others.some(({ path }) => words.every((word) => path.toLowerCase().includes(word)));
  for (const target of others) {
    const isOffered = changed.has(target) || [roleOf(file.path), "source"].includes(roleOf(target.path));
    if (isOffered && isPlugin(analysis, target, file) && (await mayFind(analysis, file, target))) return true;
  }
  return false;
}

/**
 * A library's public modules are not imported by the product either. If tests show how a module is used, it counts as a
 * plugin only where a loader could come upon it: beside or below the loader, or in a folder that the product names.
 */
async function mayFind(analysis: Analysis, loader: IndexedFile, target: IndexedFile): Promise<boolean> {
  const [folder, home] = [folderOf(target.path), folderOf(loader.path)];
  if (folder !== home && isWithin(folder, home)) return true;
  // A helper of the tests is traced through its importers.
  if (roleOf(target.path) === "test" && importersOf(analysis, target).length > 0) return false;
  if (rulesOf(target.language).discoveredAt?.test(target.path)) return true;
  if (folder === home && mayLoadBeside(analysis, loader)) return true;
  const [parent = "", stem = ""] = target.path
    .replace(/\.\w+$/, "")
    .split("/")
    .slice(-2);
  const isSpelled = () =>
    linesWith(analysis, `${parent} ${stem}`, (file) => file !== target && isCode(file)).length > 0;
  if (importersOf(analysis, target).length === 0 && !isSpelled()) return true;
  if (!(await tokensIn(analysis, loader)).lines((token) => token === parent).next().done) return true;
  // The name of a Django app stands for its usual modules, and for those that are asked for by name.
  return analysis.snapshot.fileAt(inFolder(folder, "apps.py"))
    ? linesWith(analysis, `autodiscover ${stem}`).length > 0
    : isFolderNamed(analysis, folder);
}

/** In a Python package, a module's name begins with the package's, which the loader must get from somewhere. */
function mayLoadBeside(analysis: Analysis, loader: IndexedFile): boolean {
  const top = analysis.snapshot.fileAt(inFolder(folderOf(loader.path), "__init__.py"));
  const spells = (words: string) => linesWith(analysis, words, (file) => file === loader).length > 0;
  return !top || top === loader || OWN_PACKAGE.some(spells);
}

/** Whether the product has a string that goes on from a folder with a hole, or outside it one that ends in it. */
const isFolderNamed = keptBy(String, async (analysis, folder: string) => {
  const name = nameOf(folder);
  const isProduct = (file: IndexedFile) => roleOf(file.path) === "source" && !isInert(file.path);
  const endsInIt = (token: string, { file }: Place) => {
    const parts = token.split(/[./\\:]/).filter((part) => /^\w/.test(part));
    if (parts.length === 0 || !`/${folder}`.endsWith(`/${parts.slice(-2).join("/")}`)) return false;
    if (isWithin(file.path, folder)) return /[./]\*?$/.test(token);
    // A word by itself is the folder only as seen from above it.
    return token !== name || folder === name || isWithin(folder, folderOf(file.path));
  };
  return (await withToken(analysis, linesWith(analysis, name, isProduct), endsInIt)).length > 0;
});

/** No code of the product imports it, other than the other plugins of its folder. */
function isPlugin(analysis: Analysis, target: IndexedFile, loader: IndexedFile): boolean {
  if (/(?:^|\/)(?:__main__|setup|manage)\.py$/.test(target.path)) return false;
  // A script among the tests, such as their runner, is started and not loaded.
  if (
    roleOf(target.path) === "test" &&
    linesWith(analysis, "if __name__ __main__", (it) => it === target).length > 0
  )
    return false;
  // A table of routes is followed to its requests, and is no plugin beside its views.
  const isRoutes = (path: string) => isRouteTable(path) || nameOf(path) === "urls.py";
  const hasPatterns = analysis.snapshot.declarations(target).some(({ name }) => name === "urlpatterns");
  if (isRoutes(target.path) || hasPatterns) return false;
  const folder = folderOf(target.path);
  const isPeer = ({ path }: IndexedFile) =>
    folderOf(path) === folder && !isRoutes(path) && !isWithin(loader.path, folder);
  return importersOf(analysis, target).every(
    (importer) => roleOf(importer.path) === "test" || isPeer(importer),
  );
}

function fixedWords(text: readonly string[], line: number): string[] {
  const own = text[line - 1] ?? "";
  const call = [...own.matchAll(LOAD)].findLast(({ index }) => !/["'/]/.test(own[index - 1] ?? ""));
  const rest = own.slice(call ? call.index + call[0].length : own.length);
  const argument = firstArgument(/^\(\s*$/.test(rest) ? `(${text[line] ?? ""}` : rest);
  const variable = /^\$?\w+$/.exec(argument)?.[0];
  const source = (
    variable ? sourceOf(variable, text.slice(Math.max(0, line - REACH), line)) : argument
  ).replace(LOOKUP, "");
  if (CHOICE.test(source)) return [];
  // A gem's program is none of the project's files.
  if (/\bGem\.(?:activate_)?bin_path\b/.test(source)) return ["\0"];
  // An ending may be that of the compiled file, and a first folder an alias or the folder of the build.
  const paths = stringsOn(source).map((string) =>
    string.replace(
      /\{[^{}]*\}|\.(?:[cm]?[jt]sx?|rb|py|php)$|^(?:file:|[@~#$][\w-]*\/)|\b(?:dist|build|lib|out)\//g,
      " ",
    ),
  );
  return paths.flatMap((path) => path.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
}

/** Up to the comma or the bracket that ends it, or to a modifier such as Ruby's `if`. */
function firstArgument(rest: string): string {
  const text = rest.trim().replace(/^\(/, "");
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(
    /"[^"]*"|'[^']*'|`[^`]*`|[()[\]{},;]| (?:if|unless) (?!.{0,200} else )/g,
  )) {
    if (/^[([{]/.test(mark)) depth++;
    else if (/^[)\]}]/.test(mark) ? depth-- === 0 : depth === 0 && /^[,; ]/.test(mark))
      return text.slice(0, index).trim();
  }
  return text.trim();
}

/** What a variable is given, or loops over, if just one of the lines says so. */
function sourceOf(variable: string, lines: readonly string[]): string {
  const name = variable.replace("$", "\\$");
  const assigned = new RegExp(`(?<![\\w.$])${name} (?:[+.|]*=|in|of) (.*)`);
  const looped = new RegExp(`\\|${name}\\|| as ${name}\\b`);
  const values = lines.flatMap((line) => {
    const loop = looped.exec(line);
    return assigned.exec(line)?.[1] ?? (loop ? line.slice(0, loop.index) : []);
  });
  const isParameter = lines.some((line) => /\b(?:def|function)\b|=>/.test(line) && line.includes(variable));
  const [value = ""] = values;
  // A list of names is a choice.
  return values.length === 1 && !isParameter && !/^\s*(?:[[(]|%w)/.test(value) ? value : "";
}
