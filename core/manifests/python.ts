import { folderOf, follow, nameOf } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import { lineFinder } from "../base/lines.ts";
import { listAt, type Table, tableAt, textAt, textsAt } from "./data.ts";
import type { Document } from "./document.ts";
import { readIni } from "./ini.ts";
import type { Dependency, Manifest, ManifestReader, ReadOptions } from "./manifest.ts";
import { readToml } from "./toml.ts";

export interface PythonManifest extends Manifest {
  /** The folders that it says hold top-level packages. */
  sourceRoots?: string[];
  /** The packages whose folders it gives, which may have other names. */
  packageFolders?: [name: string, folder: string][];
  /** Its options for pytest, if it has a section for them. */
  pytest?: Table | undefined;
  /** The modules that it offers to pytest as plugins. */
  pytestPlugins?: string[];
}

type Scope = Dependency["scope"];

/** The keys under `[tool]` that list source roots. */
const ROOT_KEYS = [
  "setuptools.packages.find.where",
  "maturin.python-source",
  "pdm.build.package-dir",
  "uv.build-backend.module-root",
  "hatch.build.sources",
  "hatch.build.targets.wheel.sources",
  "pyright.extraPaths",
  "mypy.mypy_path",
];
/** The keys that list the packages themselves. */
const PACKAGE_KEYS = ["hatch.build.packages", "hatch.build.targets.wheel.packages"];
/** `package_dir={"": "src"}` and `find_packages("src")`. */
const SETUP_ROOT =
  /(?:(?:""|'') ?: ?|find_(?:namespace_)?packages\(\s{0,40}(?:where ?= ?)?)["']([\w./-]{1,200})["']/g;

const READERS = new Map<string, ManifestReader<PythonManifest>>([
  ["pyproject.toml", readPyproject],
  ["setup.py", readSetupScript],
  ["setup.cfg", readIniFile],
  ["pytest.ini", readIniFile],
  [".pytest.ini", readIniFile],
  ["tox.ini", readIniFile],
  ["pytest.toml", readPytestToml],
  [".pytest.toml", readPytestToml],
  ["Pipfile", readPipfile],
]);

/** Any of the files that set up a Python project. One of another name is a list of requirements. */
export function readPython(text: string, path: string, options?: ReadOptions): PythonManifest {
  const manifest = (READERS.get(nameOf(path)) ?? readRequirements)(text, path, options);
  const roots = [...(manifest.sourceRoots ?? []), ...textsAt(manifest.pytest, "pythonpath").flatMap(wordsOf)];
  const packageFolders = (manifest.packageFolders ?? []).flatMap(([name, written]): [string, string][] => {
    const folder = follow(folderOf(path), written);
    return name && folder !== undefined ? [[name, folder]] : [];
  });
  return {
    ...manifest,
    packageFolders,
    sourceRoots: roots.flatMap((root) => follow(folderOf(path), root) ?? []),
  };
}

const wordsOf = (value: string): string[] => value.replace(/[#;].*/g, "").match(/[^\s"']+/g) ?? [];

/** `"shop": "code"` in a script, and `shop = code` in `setup.cfg`. */
function namedFolders(text: string): [string, string][] {
  const pairs = text.matchAll(/(?:^|["'])([\w.]{1,100})(?:["'] ?: ?["']| ?= ?)([\w./-]{1,200})/g);
  return Array.from(pairs, ([, name = "", folder = ""]) => [name, folder]);
}

/** `name[extras] >= 1 ; marker`. A URL, a path or an option is none. */
function requirement(text: string, scope: Scope, line: number): Dependency[] {
  const [, name, rest = ""] =
    /^([A-Za-z\d][\w.-]*)(?:\[[^\]]*\])?(?=$|[\s<>=!~;(@])([^;#@\\]*)/.exec(text.trim()) ?? [];
  return name ? [{ name, version: rest.trim() || undefined, scope, line }] : [];
}

/** Poetry and Pipenv give a table from names to versions. */
function keyed(toml: Document, table: Table, scope: Scope): Dependency[] {
  return toml
    .entries(table)
    .filter(({ name }) => name !== "python")
    .map(({ name, value, line }) => ({
      name,
      version: textAt(value) ?? textAt(value, "version"),
      scope,
      line,
    }));
}

function readPyproject(text: string, _path: string, options?: ReadOptions): PythonManifest {
  const toml = readToml(text, options);
  const [project, tool] = [tableAt(toml.fields, "project"), tableAt(toml.fields, "tool")];
  const poetry = tableAt(tool, "poetry");
  const listed = (list: unknown, scope: Scope) =>
    toml.texts(listAt(list)).flatMap(({ value, line }) => requirement(value, scope, line));
  const groups = [tableAt(project, "optional-dependencies"), tableAt(toml.fields, "dependency-groups")];
  const poetryGroups = Object.values(tableAt(poetry, "group")).map((group) => tableAt(group, "dependencies"));
  const scripts = [project, poetry].flatMap((holder) => toml.entries(tableAt(holder, "scripts")));
  const plugins = [tableAt(project, "entry-points", "pytest11"), tableAt(poetry, "plugins", "pytest11")];
  const under = (keys: string[]) => keys.flatMap((key) => textsAt(tool, ...key.split(".")));
  return {
    provides: toml.nameIn(project) ?? toml.nameIn(poetry),
    dependencies: [
      ...listed(project.dependencies, "runtime"),
      ...keyed(toml, tableAt(poetry, "dependencies"), "runtime"),
      ...groups.flatMap(Object.values).flatMap((group) => listed(group, "development")),
      ...[tableAt(poetry, "dev-dependencies"), ...poetryGroups].flatMap((group) =>
        keyed(toml, group, "development"),
      ),
    ],
    entries: Array.from(
      new Map(scripts.map((script) => [script.name, script])),
      ([name, { value, line }]) => {
        return { name: `command ${name}`, target: textAt(value) ?? "", line };
      },
    ),
    sourceRoots: [
      ...textsAt(tool, "setuptools", "package-dir", ""),
      ...listAt(tool, "poetry", "packages").flatMap((entry) => textAt(entry, "from") ?? []),
      ...under(PACKAGE_KEYS).map(folderOf),
      ...under(ROOT_KEYS),
    ],
    packageFolders: toml
      .texts(tableAt(tool, "setuptools", "package-dir"))
      .map(({ name, value }) => [name, value]),
    pytest: tool.pytest ? pytestIn(tool) : undefined,
    pytestPlugins: textsAt(plugins.flatMap(Object.values)).map((entry) => entry.split(":")[0] ?? ""),
  };
}

const pytestIn = (holder: Table) => ({
  ...tableAt(holder, "pytest"),
  ...tableAt(holder, "pytest", "ini_options"),
});

function readPytestToml(text: string): PythonManifest {
  return { dependencies: [], pytest: pytestIn(readToml(text).fields) };
}

function readPipfile(text: string): PythonManifest {
  const toml = readToml(text);
  const section = (name: string, scope: Scope) => keyed(toml, tableAt(toml.fields, name), scope);
  return { dependencies: [...section("packages", "runtime"), ...section("dev-packages", "development")] };
}

function readRequirements(text: string, path: string): PythonManifest {
  const scope = /(?:dev|test|doc|lint)[^/]*(?:\/requirements[^/]*)?$/.test(path) ? "development" : "runtime";
  return { dependencies: text.split("\n").flatMap((line, index) => requirement(line, scope, index + 1)) };
}

/** A `setup.py` is read and never run, so only what it spells out is found. */
function readSetupScript(source: string): PythonManifest {
  const text = source.replace(/#.*/g, "");
  const lineAt = lineFinder(text);
  const start = Math.max(0, text.search(/\bsetup\(/));
  const name = /\bname ?= ?["']([\w.-]+)["']/.exec(text.slice(start));
  const list = /\binstall_requires ?= ?[[(]((?:"[^"\n]*"|'[^'\n]*'|[\s,])*)/.exec(text);
  const [folders = ""] = /\bpackage_dir ?= ?\{[^{}]{1,2000}/.exec(text) ?? [];
  const items = list ? [...list[0].matchAll(/"[^"]*"|'[^']*'/g)] : [];
  return {
    provides: name?.[1] ? { name: name[1], line: lineAt(start + name.index) } : undefined,
    dependencies: items.flatMap((item) =>
      requirement(item[0].slice(1, -1), "runtime", lineAt((list?.index ?? 0) + item.index)),
    ),
    sourceRoots: Array.from(text.matchAll(SETUP_ROOT), ([, root = ""]) => root),
    packageFolders: namedFolders(folders),
  };
}

/** A `setup.cfg`, `tox.ini` or `pytest.ini`. */
function readIniFile(text: string, path: string): PythonManifest {
  const file = nameOf(path);
  const lines = readIni(text);
  const isSetup = file === "setup.cfg";
  const under = (name: string) => lines.filter(({ key }) => isSetup && key?.toLowerCase() === name);
  const named = under("name").find(({ section }) => section === "metadata");
  const name = /[\w.-]+/.exec(named?.value ?? "")?.[0];
  const options = lines.filter(({ section }) => section === (isSetup ? "tool:pytest" : "pytest"));
  const pytest = Array.from(
    groupBy(options, ({ key }) => key ?? ""),
    ([key, parts]) => [key, parts.map(({ value }) => value)],
  );
  return {
    provides: named && name ? { name, line: named.line } : undefined,
    dependencies: under("install_requires").flatMap(({ value, line }) => requirement(value, "runtime", line)),
    sourceRoots: [
      ...under("where").flatMap(({ value }) => wordsOf(value)),
      // `= src` is the folder of the package with the empty name, which holds all others.
      ...under("package_dir").flatMap(({ value }) => (value.startsWith("=") ? wordsOf(value.slice(1)) : [])),
    ],
    packageFolders: under("package_dir").flatMap(({ value }) => namedFolders(value)),
    pytest: options.length > 0 || file.includes("pytest") ? Object.fromEntries(pytest) : undefined,
  };
}
