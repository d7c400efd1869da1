import { roleOf } from "../../../base/file-role.ts";
import { folderOf, foldersUpFrom, inFolder, nameOf } from "../../../base/folders.ts";
import { addTo, groupBy } from "../../../base/groups.ts";
import { isWithin, relativeTo } from "../../../base/paths.ts";
import { cached } from "../../../base/remember.ts";
import { readPython } from "../../../manifests/python.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import { narrowed } from "../shared.ts";
import type { Addition } from "./search-path.ts";

/** A folder that may be on Python's path. */
export interface Root {
  folder: string;
  decidedBy: readonly string[];
}

interface Published {
  repo: string;
  root: Root;
  order: number;
}

const PROJECT_FILES = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "pytest.ini",
  ".pytest.ini",
  "tox.ini",
  "pytest.toml",
  ".pytest.toml",
];

interface ProjectFile {
  manifest: IndexedFile;
  sourceRoots: string[];
  packageFolders: [name: string, folder: string][];
}

/** The files that mark a folder as a project. A malformed one does so too, and a `tox.ini` only if it names a root. */
export async function readProjectFiles(context: ResolutionContext): Promise<ProjectFile[]> {
  const found: ProjectFile[] = [];
  for (const manifest of PROJECT_FILES.flatMap((name) => context.filesNamed(name))) {
    const { sourceRoots = [], packageFolders = [] } =
      (await context.read(manifest, (text) => readPython(text, manifest.path, { skipLines: true }))) ?? {};
    if (sourceRoots.length > 0 || nameOf(manifest.path) !== "tox.ini")
      found.push({ manifest, sourceRoots, packageFolders });
  }
  return found;
}

/** Where a top-level module may lie. Only the running program knows its path, so this follows the usual layouts. */
export class Roots {
  readonly #context: ResolutionContext;
  /** Folders with a Python file in or below them. */
  readonly #codeFolders = new Set<string>();
  /** The source roots of each project's folder. */
  readonly #projects = new Map<string, Root[]>();
  /** By name, the outermost packages. */
  readonly #topPackages = new Map<string, IndexedFile[]>();
  /** By folder, the roots that other projects may import from. */
  readonly #published = new Map<string, Published[]>();
  readonly #codeFoldersByName: Map<string, string[]>;
  /** By dotted name, the packages that a manifest puts in a folder. */
  readonly #placed = new Map<string, { manifest: IndexedFile; folder: string }[]>();
  readonly #publishersByName = new Map<string, Published[]>();

  constructor(context: ResolutionContext, manifests: readonly ProjectFile[]) {
    this.#context = context;
    for (const folder of context.foldersWith("python")) {
      for (let at = folder; !this.#codeFolders.has(at); at = folderOf(at)) this.#codeFolders.add(at);
    }
    this.#codeFoldersByName = groupBy(this.#codeFolders, nameOf);
    for (const file of context.filesNamed("__init__.py")) {
      const folder = folderOf(file.path);
      if (!this.#isPackage(folderOf(folder))) addTo(this.#topPackages, nameOf(folder), file);
    }
    let order = 0;
    for (const { manifest, sourceRoots, packageFolders } of manifests) {
      const folder = folderOf(manifest.path);
      // A `setup.py` inside a package is just a module of that name.
      if (nameOf(manifest.path) === "setup.py" && folder !== manifest.repo && this.#isPackage(folder))
        continue;
      for (const [name, held] of packageFolders) addTo(this.#placed, name, { manifest, folder: held });
      const declared = sourceRoots.map((root) => ({ folder: root, decidedBy: [manifest.path] }));
      for (const root of [...declared, ...this.#customary(folder)]) {
        addTo(this.#projects, folder, root);
        if (isSource(manifest.repo, root.folder))
          addTo(this.#published, root.folder, { repo: manifest.repo, root, order: order++ });
      }
    }
  }

  hasCode(folder: string): boolean {
    return this.#codeFolders.has(folder);
  }

  /** The folders that manifests give a package: those of the importer's project, or else of its repository, if any. */
  placed(from: IndexedFile, name: string): readonly Root[] {
    const isOwn = ({ manifest }: { manifest: IndexedFile }) => isWithin(from.path, folderOf(manifest.path));
    const offered = (this.#placed.get(name) ?? []).filter(
      (one) => isOwn(one) || isSource(one.manifest.repo, one.folder),
    );
    return narrowed(offered, isOwn, ({ manifest }) => manifest.repo === from.repo).map(
      ({ manifest, folder }) => ({ folder, decidedBy: [manifest.path] }),
    );
  }

  isProjectTop({ path, repo }: IndexedFile): boolean {
    return folderOf(path) === repo || this.#projects.has(folderOf(path));
  }

  /** Groups of roots, the likeliest first. Within a group, none is preferred. */
  *search(
    from: IndexedFile,
    name: string,
    added: readonly Addition[],
    line: number,
  ): Generator<readonly Root[]> {
    const above = foldersUpFrom(folderOf(from.path)).filter((folder) => isWithin(folder, from.repo));
    const alone = ({ folder }: { folder: string }) => [{ folder, decidedBy: [] }];
    const first = added.filter(({ isFirst }) => isFirst).reverse();
    yield* first.filter((one) => one.file === from && one.line <= line).map(alone);
    const inherited = first.filter(({ file }) => file !== from);
    // pytest puts a test's own folder first when it comes to the test, after each `conftest.py` has run.
    const own = folderOf(from.path);
    if (inherited.some(({ file }) => folderOf(file.path) !== own) && !this.#isPackage(own))
      yield alone({ folder: own });
    yield* inherited.map(alone);
    for (const folder of above) {
      const project = this.#projects.get(folder);
      if (project) yield project.filter(({ decidedBy }) => decidedBy.length > 0);
      if (this.#isPackage(folder) && !project && folder !== from.repo) continue;
      // A folder with no `__init__.py` inside a package is part of it, unless it holds a package of its own.
      const isInner = this.#isPackage(folderOf(folder)) && folder === above[0] && !project;
      if (!isInner)
        yield project || folder === from.repo ? this.#customary(folder) : [{ folder, decidedBy: [] }];
    }
    yield* added.map(alone);

    const packages = (this.#topPackages.get(name) ?? []).filter(({ repo }) => repo === from.repo);
    const rootOf = ({ path }: IndexedFile) => ({ folder: folderOf(folderOf(path)), decidedBy: [] });
    const loose = packages.map(rootOf).filter(({ folder }) => !this.#isInsidePackage(folder, from.repo));
    const published = (isNear: boolean) =>
      this.#publishers(name)
        .filter(({ repo }) => (repo === from.repo) === isNear)
        .map(({ root }) => root);
    const offers = (repo: string | undefined, { folder }: Root) =>
      isSource(repo ?? folder, inFolder(folder, name));
    yield [...published(true), ...loose].filter((root) => offers(from.repo, root));
    yield published(false).filter((root) => offers(undefined, root));
    // Tests put the folders of their own sample packages on the path.
    if (!isSource(from.repo, folderOf(from.path))) yield loose;
  }

  /** The published roots that hold a file or folder of a module's name. */
  #publishers(name: string): readonly Published[] {
    if (this.#published.size === 0) return [];
    return cached(this.#publishersByName, name, () => {
      const files = ["py", "pyi"].flatMap((ending) => this.#context.filesNamed(`${name}.${ending}`));
      const entries = [...files.map(({ path }) => path), ...(this.#codeFoldersByName.get(name) ?? [])];
      const folders = [...new Set(entries.map(folderOf))];
      return folders.flatMap((folder) => this.#published.get(folder) ?? []).sort((a, b) => a.order - b.order);
    });
  }

  #customary(folder: string): Root[] {
    const below = ["src", "lib"].map((name) => inFolder(folder, name));
    const folders = [folder, ...below.filter((root) => this.hasCode(root) && !this.#isPackage(root))];
    return folders.map((root) => ({ folder: root, decidedBy: [] }));
  }

  #isPackage(folder: string): boolean {
    return this.#context.fileAt(inFolder(folder, "__init__.py")) !== undefined;
  }

  #isInsidePackage(folder: string, repo: string): boolean {
    return foldersUpFrom(folder).some(
      (above) => above !== repo && isWithin(above, repo) && this.#isPackage(above),
    );
  }
}

function isSource(repo: string, folder: string): boolean {
  return roleOf(relativeTo(repo, inFolder(folder, "__init__.py"))) === "source";
}
