import { roleOf } from "../../base/file-role.ts";
import { folderOf, foldersUpFrom, follow, inFolder, nameOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Import } from "../../extract/facts.ts";
import type { Binder } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { ImportTable } from "../../link/import-table.ts";
import type { Modules } from "../../link/modules.ts";
import type { ManifestReader } from "../../manifests/manifest.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

const MAX_HELPERS = 200;

export interface Linked {
  snapshot: Snapshot;
  binder: Binder;
  modules: Modules;
  imports: ImportTable;
}

/** What a runner may ask of the workspace. */
export class RunnerContext {
  readonly linked: Linked;
  readonly flow: Flow;
  readonly repos: ReadonlySet<string>;
  readonly #byName: Map<string, IndexedFile[]>;
  readonly #memos = new Map<unknown, unknown>();

  constructor(linked: Linked, flow: Flow) {
    this.flow = flow;
    this.linked = linked;
    this.repos = new Set([".", ...linked.snapshot.repos]);
    this.#byName = groupBy(linked.snapshot.files, ({ path }) => nameOf(path));
  }

  memo<T>(compute: (context: RunnerContext) => T): T {
    return cached(this.#memos, compute, () => compute(this)) as T;
  }

  named(name: string | RegExp): IndexedFile[] {
    if (typeof name === "string") return this.#byName.get(name) ?? [];
    const files = [...this.#byName].flatMap(([each, files]) => (name.test(each) ? files : []));
    return files.sort((a, b) => a.id - b.id);
  }

  foldersWith(name: string | RegExp): string[] {
    return [...new Set(this.named(name).map(({ path }) => folderOf(path)))];
  }

  /** The file at a path that a configuration names from a folder. */
  fileAt(folder: string, written: string | undefined): IndexedFile | undefined {
    return this.linked.snapshot.fileAt(follow(folder, written ?? ".") ?? "");
  }

  /** The first of these files that a folder has. */
  fileIn(folder: string, ...names: string[]): IndexedFile | undefined {
    return names.map((name) => this.linked.snapshot.fileAt(inFolder(folder, name))).find(Boolean);
  }

  /** `folder` and those above it, ending with its repository. */
  foldersUpFrom(folder: string): string[] {
    const folders = foldersUpFrom(folder);
    return folders.slice(0, folders.findIndex((above) => this.repos.has(above)) + 1);
  }

  /** The files of these names in a folder and above it, the nearest first. */
  above(folder: string, ...names: string[]): IndexedFile[] {
    return this.foldersUpFrom(folder).flatMap((above) => this.fileIn(above, ...names) ?? []);
  }

  async text(file: IndexedFile | undefined): Promise<string> {
    return (file && (await this.linked.snapshot.read(file))) ?? "";
  }

  /** Undefined if the file is malformed, which leaves a runner with its defaults. */
  async parsed<T>(file: IndexedFile | undefined, parse: (text: string) => T): Promise<T | undefined> {
    const text = await this.text(file);
    try {
      return parse(text);
    } catch {
      return undefined;
    }
  }

  /** What a manifest says. Undefined if it is missing or malformed. */
  async manifest<T>(file: IndexedFile | undefined, read: ManifestReader<T>): Promise<T | undefined> {
    return file && this.parsed(file, (text) => read(text, file.path, { skipLines: true }));
  }

  /** The files that `from` would get by importing a specifier. */
  resolve(from: IndexedFile, specifier: string): IndexedFile[] {
    const imported: Import = { specifier, kind: "import", line: 1, names: [], form: "" };
    return this.linked.modules.resolve(from, imported).modules.flatMap(({ files }) => files);
  }

  imports(file: IndexedFile, specifier: RegExp): boolean {
    return this.linked.modules.factsOf(file).imports.some((imported) => specifier.test(imported.specifier));
  }

  /** Whether a test imports a library, itself or through other test code such as a file of fixtures. */
  importsThroughHelpers(file: IndexedFile, specifier: RegExp): boolean {
    const { snapshot, imports } = this.linked;
    const reached = new Set([file]);
    for (const each of reached) {
      if (this.imports(each, specifier)) return true;
      for (const id of imports.importsOf(each.id)) {
        const helper = snapshot.file(id);
        if (reached.size < MAX_HELPERS && roleOf(helper.path) === "test") reached.add(helper);
      }
    }
    return false;
  }

  /** The full names of a file's outermost types. */
  typesIn(file: IndexedFile): string[] {
    const declarations = this.linked.snapshot.declarations(file);
    const [namespace] = this.linked.modules.factsOf(file).namespaces;
    return declarations
      .filter(({ kind, parent = -1 }) => kind === "class" && declarations[parent]?.kind !== "class")
      .map(({ name }) => (namespace ? `${namespace}.${name}` : name));
  }
}
