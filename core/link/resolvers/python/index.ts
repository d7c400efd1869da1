import { folderOf, follow, inFolder, nameOf } from "../../../base/folders.ts";
import { cached } from "../../../base/remember.ts";
import { type Import, SHARED_PACKAGE } from "../../../extract/facts.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import {
  external,
  fileModule,
  type Module,
  type Resolution,
  type Resolver,
  resolvedTo,
  unresolved,
} from "../../resolver.ts";
import { Roots, readProjectFiles } from "./roots.ts";
import { type Addition, SearchPath } from "./search-path.ts";
import { STANDARD_LIBRARY } from "./standard-library.ts";

const MAX_PLACED_DEPTH = 8;

export async function openPython(context: ResolutionContext): Promise<Resolver> {
  return new PythonResolver(context, new Roots(context, await readProjectFiles(context)));
}

class PythonResolver implements Resolver {
  readonly #context: ResolutionContext;
  readonly #roots: Roots;
  readonly #searchPath: SearchPath;
  readonly #regulars = new Map<string, Module | undefined>();
  readonly #topLevels = new Map<string, Resolution>();

  constructor(context: ResolutionContext, roots: Roots) {
    this.#context = context;
    this.#roots = roots;
    this.#searchPath = new SearchPath(context);
  }

  resolve(from: IndexedFile, { specifier, form, line }: Import): Resolution {
    if (form.startsWith("path ") || form === SHARED_PACKAGE) return external();
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const names = specifier.slice(dots).split(".").filter(Boolean);
    if (dots > 0) {
      const folder = follow(folderOf(from.path), "../".repeat(dots - 1));
      return folder === undefined ? unresolved() : resolvedTo(this.#descend([this.#package(folder)], names));
    }
    const found = this.#absolute(from, names, line);
    return found.modules.some(({ files }) => files.length > 0) ? found : (this.#placed(from, names) ?? found);
  }

  /** Below the innermost package whose folder a manifest gives. */
  #placed(from: IndexedFile, names: readonly string[]): Resolution | undefined {
    for (let count = Math.min(names.length, MAX_PLACED_DEPTH); count > 0; count--) {
      const roots = this.#roots.placed(from, names.slice(0, count).join("."));
      const packages = roots
        .filter(({ folder }) => this.#roots.hasCode(folder))
        .map(({ folder }) => this.#package(folder));
      if (packages.length > 0)
        return resolvedTo(
          this.#descend(packages, names.slice(count)),
          roots.flatMap(({ decidedBy }) => decidedBy),
        );
    }
    return undefined;
  }

  #absolute(from: IndexedFile, [first = "", ...rest]: readonly string[], line: number): Resolution {
    const top = this.#topLevel(from, first, line);
    if (rest.length === 0 || top.modules.length === 0) return top;
    const modules = this.#descend(top.modules, rest);
    // Other distributions may add to a namespace package, and a lone file is no package.
    const isClosed = top.modules.some(
      (module) => module.files.length > 0 && module.folders && !this.#isShared(module),
    );
    return modules.length === 0 && !isClosed ? external() : resolvedTo(modules, top.decidedBy);
  }

  submodule(parent: Module, name: string): Resolution {
    return resolvedTo(this.#childrenOf(parent.folders ?? [], name));
  }

  /** `from package import name` also loads `name`, if that is a module. */
  filesTaken(module: Module, { names }: Import): readonly IndexedFile[] {
    const { files, folders } = module;
    if (!folders) return files;
    return [
      ...files,
      ...names.flatMap((name) => this.#childrenOf(folders, name)).flatMap((child) => child.files),
    ];
  }

  #topLevel(from: IndexedFile, name: string, line: number): Resolution {
    const added = this.#searchPath.of(from);
    if (added.length > 0) return this.#searchRoots(from, name, added, line);
    // A module that imports its own name means another of that name.
    if (nameOf(from.path) === `${name}.py`) return this.#searchRoots(from, name);
    return cached(this.#topLevels, `${folderOf(from.path)}/${name}`, () => this.#searchRoots(from, name));
  }

  #searchRoots(from: IndexedFile, name: string, added: readonly Addition[] = [], line = 0): Resolution {
    const isOther = ({ files }: Module) => files[0] !== from;
    if (STANDARD_LIBRARY.has(name)) {
      const beside = this.#roots.isProjectTop(from) ? this.#regular(folderOf(from.path), name) : undefined;
      return beside && isOther(beside) ? resolvedTo([beside]) : external();
    }
    const portions = new Set<string>();
    for (const roots of this.#roots.search(from, name, added, line)) {
      const found = roots.flatMap(({ folder, decidedBy }) => {
        const module = this.#regular(folder, name);
        return module && (module.folders || isOther(module)) ? [{ module, decidedBy }] : [];
      });
      const shared = found.find(({ module }) => this.#isShared(module));
      if (shared) {
        const all = [...this.#roots.search(from, name, added, line)].flat().map(({ folder }) => folder);
        return resolvedTo([this.#withPortions(shared.module, all, name)], shared.decidedBy);
      }
      if (found.length > 0) {
        const decidedBy = new Set(found.flatMap((one) => one.decidedBy));
        return resolvedTo(
          found.map(({ module }) => module),
          [...decidedBy],
        );
      }
      for (const { folder } of roots) portions.add(inFolder(folder, name));
    }
    const namespace = this.#namespace([...portions]);
    return namespace ? resolvedTo([namespace]) : external();
  }

  #descend(parents: readonly Module[], names: readonly string[]): readonly Module[] {
    let modules = parents;
    for (const name of names)
      modules = modules.flatMap(({ folders = [] }) => this.#childrenOf(folders, name));
    return modules;
  }

  #childrenOf(folders: readonly string[], name: string): Module[] {
    for (const folder of folders) {
      const module = this.#regular(folder, name);
      if (module) return [this.#isShared(module) ? this.#withPortions(module, folders, name) : module];
    }
    const namespace = this.#namespace(folders.map((folder) => inFolder(folder, name)));
    return namespace ? [namespace] : [];
  }

  /** Whether a package's `__init__.py` adds the folders of its name under other roots, as with `pkgutil`. */
  #isShared({ files: [file], folders }: Module): boolean {
    return (
      !!file && !!folders && this.#context.factsOf(file).imports.some(({ form }) => form === SHARED_PACKAGE)
    );
  }

  #withPortions(module: Module, parents: readonly string[], name: string): Module {
    const folders = new Set([...(module.folders ?? []), ...parents.map((parent) => inFolder(parent, name))]);
    return { ...module, ...this.#namespace([...folders]), files: module.files };
  }

  /** A package with an `__init__.py`, or else a file. */
  #regular(parent: string, name: string): Module | undefined {
    const path = inFolder(parent, name);
    if (!this.#regulars.has(path)) this.#regulars.set(path, this.#findRegular(path));
    return this.#regulars.get(path);
  }

  #findRegular(path: string): Module | undefined {
    const asPackage = this.#roots.hasCode(path) ? this.#package(path) : undefined;
    if (asPackage?.files.length) return asPackage;
    const file = this.#source(path);
    return file && fileModule(file);
  }

  #package(folder: string): Module {
    const file = this.#source(inFolder(folder, "__init__"));
    return { id: file?.path ?? folder, files: file ? [file] : [], folders: [folder] };
  }

  #namespace(candidates: readonly string[]): Module | undefined {
    const folders = candidates.filter((folder) => this.#roots.hasCode(folder));
    return folders.length > 0 ? { id: folders.join("\n"), files: [], folders } : undefined;
  }

  #source(stem: string): IndexedFile | undefined {
    return this.#context.fileAt(`${stem}.py`) ?? this.#context.fileAt(`${stem}.pyi`);
  }
}
