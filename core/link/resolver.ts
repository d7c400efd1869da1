import { compareText } from "../base/paths.ts";
import type { Import, ModuleFacts } from "../extract/facts.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import type { ResolutionContext } from "./context.ts";

/** What an import can name: one file, or a package of many. */
export interface Module {
  /** The same module always has the same id: a file's path, a package's folder, or a namespace's name. */
  id: string;
  /** The files whose exports are the module's, in path order. A Python namespace package has none. */
  files: readonly IndexedFile[];
  /** Where its submodules lie, in languages that have them. */
  folders?: readonly string[];
}

/** `module-not-found` has no candidate. The others have several, or one that is not sure. */
export type ResolutionProblem =
  | "module-not-found"
  | "computed-specifier"
  | "assumed-root"
  | "several-conditions"
  | "several-roots"
  | "several-providers";

export interface Resolution {
  /**
   * `external` is the language's own library or a package from outside the workspace. `unresolved` should be in
   * the workspace but is not, or cannot be told. `ambiguous` has candidates, none of which is sure.
   */
  status: "resolved" | "ambiguous" | "external" | "unresolved";
  /** One if resolved, one or more if ambiguous, else none. */
  modules: readonly Module[];
  reason?: ResolutionProblem;
  /** The manifests and configuration files that decided it. A change to one of them is a change to the import. */
  decidedBy: readonly string[];
  /** For a glob, whether it would take a file at this path. */
  matches?(path: string): boolean;
}

/** Finds modules for the files of one ecosystem. Every method is synchronous. */
export interface Resolver {
  /** Never called for a `computed` import. */
  resolve(from: IndexedFile, imported: Import): Resolution;
  /** The files whose declarations `file` can use without an import, itself included. */
  packageOf?(file: IndexedFile): readonly IndexedFile[];
  /** The module called `name` inside a package, as in Python's `from package import name`. */
  submodule?(parent: Module, name: string): Resolution;
  /** The package, namespace or crate that `file` can name without importing it, as in `java.util.List`. */
  moduleNamed?(file: IndexedFile, name: string): Resolution;
  /** False if the build keeps the code of `from` from using anything in `to`. */
  canUse?(from: IndexedFile, to: IndexedFile): boolean;
  /** Types of one name in files with the same scope are parts of one type. */
  typeScopeOf?(file: IndexedFile): string;
  /** The files that a resolved import makes an edge to, if they are not just the module's files. */
  filesTaken?(module: Module, imported: Import): readonly IndexedFile[];
}

/** One entry of the registry in `resolvers/index.ts`. */
export interface ResolverEntry {
  /** Reads manifests through the context. Called only if the workspace has a file that needs it. */
  open(context: ResolutionContext): Promise<Resolver>;
  /**
   * What in one file's facts can change how the imports of other files resolve, beyond its namespaces. Stored
   * imports are resolved again when this differs, so it must cover whatever the resolver reads from `factsOf`.
   */
  surface?(facts: ModuleFacts): readonly string[];
}

export function fileModule(file: IndexedFile): Module {
  return { id: file.path, files: [file] };
}

export function external(decidedBy: readonly string[] = []): Resolution {
  return { status: "external", modules: [], decidedBy };
}

export function unresolved(decidedBy: readonly string[] = []): Resolution {
  return { status: "unresolved", modules: [], reason: "module-not-found", decidedBy };
}

/** Resolved if the candidates are one module, ambiguous for `reason` if several, unresolved if none. */
export function resolvedTo(
  candidates: readonly Module[],
  decidedBy: readonly string[] = [],
  reason: ResolutionProblem = "several-roots",
): Resolution {
  if (candidates.length === 0) return unresolved(decidedBy);
  if (candidates.length === 1) return { status: "resolved", modules: candidates, decidedBy };
  const modules = [...new Map(candidates.map((module) => [module.id, module])).values()];
  if (modules.length === 1) return { status: "resolved", modules, decidedBy };
  return { status: "ambiguous", modules: modules.sort((a, b) => compareText(a.id, b.id)), reason, decidedBy };
}
