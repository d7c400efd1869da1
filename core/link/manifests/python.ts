import { folderOf, follow } from "../../base/folders.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { listAt, type Table, tableAt, textAt, textsAt } from "./data.ts";

/** One file that marks a folder as a Python project. */
export interface PythonManifest {
  manifest: IndexedFile;
  folder: string;
  /** The folders that it says hold top-level packages. */
  sourceRoots: string[];
  /** The content of a `pyproject.toml`. */
  fields?: Table;
}

/** Settings under `[tool]` that list source roots. */
const ROOT_SETTINGS = [
  "setuptools.packages.find.where",
  "maturin.python-source",
  "pdm.build.package-dir",
  "uv.build-backend.module-root",
  "hatch.build.sources",
  "hatch.build.targets.wheel.sources",
  "pyright.extraPaths",
  "mypy.mypy_path",
];
/** Settings that list the packages themselves. */
const PACKAGE_SETTINGS = ["hatch.build.packages", "hatch.build.targets.wheel.packages"];

/** `package_dir={"": "src"}` and `find_packages("src")`. A `setup.py` is only ever read, never run. */
const SETUP_ROOT =
  /(?:(?:""|'') ?: ?|find_(?:namespace_)?packages\(\s{0,40}(?:where ?= ?)?)["']([\w./-]{1,200})["']/g;
/** `where = src`, and the `= src` of `package_dir`. */
const INI_ROOT = /^(?:where|package_dir ?=|[ \t]) {0,8}= {0,8}["']?([\w./ -]{1,200})["']?(?:[#;].*)?$/gim;
/** pytest's `pythonpath`, with the indented lines that continue it. */
const INI_PYTHONPATH = /^pythonpath {0,8}=(.{0,400}(?:\r?\n[ \t].{0,400}){0,64})/m;

export async function readPythonManifests(context: ResolutionContext): Promise<PythonManifest[]> {
  const found: PythonManifest[] = [];
  const add = (manifest: IndexedFile, written: string[] = [], fields?: Table) => {
    const folder = folderOf(manifest.path);
    const sourceRoots = written.flatMap((root) => follow(folder, root) ?? []);
    found.push({ manifest, folder, sourceRoots, fields });
  };

  for (const manifest of context.filesNamed("pyproject.toml")) {
    const { parse } = await import("smol-toml");
    const fields = await context.read(
      manifest,
      (text): Table => parse(text, { integersAsBigInt: "asNeeded" }),
    );
    add(manifest, declaredRoots(tableAt(fields, "tool")), fields);
  }
  for (const manifest of context.filesNamed("setup.py")) {
    add(manifest, await context.read(manifest, (text) => captured(text, SETUP_ROOT)));
  }
  for (const manifest of context.filesNamed("setup.cfg")) {
    add(
      manifest,
      await context.read(manifest, (text) => [...captured(text, INI_ROOT), ...iniPythonPath(text)]),
    );
  }
  for (const name of ["pytest.ini", ".pytest.ini", "tox.ini"]) {
    for (const manifest of context.filesNamed(name)) {
      const roots = await context.read(manifest, iniPythonPath);
      if (name !== "tox.ini" || roots?.length) add(manifest, roots);
    }
  }
  for (const manifest of [...context.filesNamed("pytest.toml"), ...context.filesNamed(".pytest.toml")]) {
    const { parse } = await import("smol-toml");
    add(manifest, await context.read(manifest, (text) => textsAt(parse(text), "pytest", "pythonpath")));
  }
  return found;
}

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, roots = ""]) => roots.split(" ").filter(Boolean));
}

function iniPythonPath(text: string): string[] {
  const value = INI_PYTHONPATH.exec(text)?.[1] ?? "";
  return value.replace(/[#;].*/g, "").match(/[^\s"']+/g) ?? [];
}

function declaredRoots(tool: Table): string[] {
  const settings = (names: string[]) => names.flatMap((name) => textsAt(tool, ...name.split(".")));
  return [
    ...textsAt(tool, "setuptools", "package-dir", ""),
    ...listAt(tool, "poetry", "packages").flatMap((entry) => textAt(entry, "from") ?? []),
    ...settings(PACKAGE_SETTINGS).map(folderOf),
    ...settings(ROOT_SETTINGS),
    ...settings(["pytest.ini_options.pythonpath", "pytest.pythonpath"]).flatMap(
      (roots) => roots.match(/\S+/g) ?? [],
    ),
  ];
}
