import { folderOf, follow, inFolder, nameOf } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Import } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";

/** Files whose submodules lie beside them, not in a folder of their name. */
const OWNS_FOLDER = /(?:^|\/)(?:lib|main|mod|build|(?:tests|examples|benches|src\/bin)\/[^/]+)\.rs$/;

/** `#[path]` can nest modules deeper than any folders do. */
const MAX_DEPTH = 64;

/** The tree that `mod` items make of a workspace's Rust files. */
export class ModuleTree {
  readonly #context: ResolutionContext;
  readonly #roots: ReadonlySet<string>;
  readonly #children = new Map<IndexedFile, Map<string, IndexedFile[]>>();
  readonly #rootsByFile = new Map<IndexedFile, IndexedFile[]>();
  readonly #parents = new Map<IndexedFile, IndexedFile[]>();

  /** `roots` are the crate roots that manifests name. */
  constructor(context: ResolutionContext, roots: ReadonlySet<string>) {
    this.#context = context;
    this.#roots = roots;
    for (const file of context.filesWhere(({ language }) => language === "rust")) {
      const children = new Map<string, IndexedFile[]>();
      this.#children.set(file, children);
      for (const item of context.factsOf(file).imports) {
        for (const child of item.form === "" ? [] : this.declaredBy(file, item)) {
          addTo(children, item.specifier, child);
          addTo(this.#parents, child, file);
        }
      }
    }
  }

  /** The file of a `mod name;` item. */
  declaredBy(file: IndexedFile, { specifier, form }: Import): IndexedFile[] {
    const path = specifier.replaceAll("r#", "").replaceAll("::", "/");
    const [beside, below] = [folderOf(file.path), file.path.replace(/\.rs$/, "")];
    const ownsFolder = OWNS_FOLDER.test(file.path) || this.#roots.has(file.path);
    if (form.startsWith("path=")) {
      const start = path.includes("/") ? inFolder(ownsFolder ? beside : below, folderOf(path)) : beside;
      return this.#existing(follow(start, form.slice("path=".length)));
    }
    // A file that is loaded by `#[path]` owns its folder too, and one under `src/tests/` does not.
    const [likely = [], other = []] = (ownsFolder ? [beside, below] : [below, beside]).map((folder) =>
      this.#existing(inFolder(folder, `${path}.rs`), inFolder(folder, `${path}/mod.rs`)),
    );
    return (likely.length > 0 ? likely : other).filter((child) => child !== file);
  }

  childrenOf(file: IndexedFile, name: string): readonly IndexedFile[] {
    return this.#children.get(file)?.get(name) ?? [];
  }

  parentsOf(file: IndexedFile): readonly IndexedFile[] {
    return this.#parents.get(file) ?? this.#parentsByLayout(file);
  }

  /** Whether a file without a parent is where Cargo starts a crate, and not a stray one. */
  isRoot({ path }: IndexedFile): boolean {
    return this.#roots.has(path) || (OWNS_FOLDER.test(path) && nameOf(path) !== "mod.rs");
  }

  /** The roots of the crates that a file is compiled into. */
  rootsOf(file: IndexedFile): readonly IndexedFile[] {
    return cached(this.#rootsByFile, file, () => this.#findRoots(file));
  }

  #findRoots(file: IndexedFile): IndexedFile[] {
    const depths = new Map([[file, 0]]);
    for (const [module, depth] of depths) {
      if (depth === MAX_DEPTH) break;
      for (const parent of this.parentsOf(module)) if (!depths.has(parent)) depths.set(parent, depth + 1);
    }
    return [...depths.keys()].filter((module) => this.parentsOf(module).length === 0);
  }

  /** For a file whose `mod` item is hidden in a macro. */
  #parentsByLayout({ path }: IndexedFile): IndexedFile[] {
    const isFolderModule = nameOf(path) === "mod.rs";
    if (!isFolderModule && (OWNS_FOLDER.test(path) || this.#roots.has(path))) return [];
    const folder = folderOf(isFolderModule ? folderOf(path) : path);
    const inside = ["mod.rs", "lib.rs", "main.rs"].map((name) => inFolder(folder, name));
    return this.#existing(`${folder}.rs`, ...inside)
      .filter((parent) => parent.path !== path)
      .slice(0, 1);
  }

  #existing(...paths: (string | undefined)[]): IndexedFile[] {
    return paths.flatMap((path) => this.#context.fileAt(path) ?? []);
  }
}
