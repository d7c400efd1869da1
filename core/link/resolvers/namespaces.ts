import { addTo, groupBy } from "../../base/groups.ts";
import type { Language } from "../../base/languages.ts";
import { cached } from "../../base/remember.ts";
import type { Import } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import {
  external,
  type Module,
  type Resolution,
  type Resolver,
  resolvedTo,
  unresolved,
} from "../resolver.ts";
import { inPathOrder, narrowed, projects } from "./shared.ts";

export interface Dialect {
  languages: readonly Language[];
  separator: string;
  /** The name of a file that makes its folder a project. */
  buildFile: RegExp;
  /** The namespace of a file that need not spell it. */
  impliedNamespace?(file: IndexedFile): string | undefined;
}

/** Resolves imports in languages whose files say which package or namespace they belong to. */
export class NamespaceResolver implements Resolver {
  protected readonly context: ResolutionContext;
  protected readonly projectOf: (file: IndexedFile) => string;
  readonly #separator: string;
  readonly #implied: Dialect["impliedNamespace"];
  readonly #files = new Map<string, IndexedFile[]>();
  /** Every namespace, with those that only hold others. */
  readonly #known = new Set<string>();
  readonly #declarers = new Map<string, Map<string, IndexedFile[]>>();
  readonly #modules = new Map<string, Module>();
  readonly #packages = new Map<string, readonly IndexedFile[]>();

  constructor(context: ResolutionContext, { languages, separator, buildFile, impliedNamespace }: Dialect) {
    this.context = context;
    this.projectOf = projects(context, buildFile);
    this.#separator = separator;
    this.#implied = impliedNamespace;
    for (const file of context.filesWhere(({ language }) => languages.includes(language))) {
      for (const namespace of this.namespacesOf(file)) addTo(this.#files, namespace, file);
    }
    for (const namespace of this.#files.keys()) {
      for (const outer of this.outwardFrom(namespace)) this.#known.add(outer);
    }
  }

  resolve(from: IndexedFile, { specifier, names: [name] }: Import): Resolution {
    if (name === undefined) return this.namespace(from, specifier);
    const candidates = this.candidates(from, specifier, name);
    if (candidates.length === 0) {
      if (this.#known.has(this.join(specifier, name))) return this.namespace(from, specifier);
      const isOwn = specifier !== "" && this.#files.get(specifier)?.some(({ repo }) => repo === from.repo);
      return isOwn ? unresolved() : external();
    }
    // Within one project, several files of a name are overloads or the parts of one type.
    const byProject = groupBy(candidates, this.projectOf);
    const modules = [...byProject.values()].map((files) => ({
      id: files.map(({ path }) => path).join(" "),
      files,
    }));
    return resolvedTo(modules, [], "several-providers");
  }

  packageOf(file: IndexedFile): readonly IndexedFile[] {
    const namespaces = this.seenFrom(file);
    return cached(this.#packages, [this.projectOf(file), ...namespaces].join("\n"), () => {
      const layers = namespaces.map((namespace) =>
        this.#visible(file, namespace).filter(({ repo }) => repo === file.repo),
      );
      return this.#unhidden(layers);
    });
  }

  submodule({ id }: Module, name: string): Resolution {
    const namespace = this.join(id, name);
    if (!this.#known.has(namespace)) return unresolved();
    return resolvedTo([{ id: namespace, files: this.#files.get(namespace) ?? [] }]);
  }

  moduleNamed(file: IndexedFile, name: string): Resolution {
    return this.namespace(file, name);
  }

  filesTaken({ files }: Module, { names: [name] }: Import): readonly IndexedFile[] {
    return name === undefined ? files : files.filter((file) => this.#namesOf(file).includes(name));
  }

  /** The namespaces whose members a file can use by their bare names, nearest first. */
  protected seenFrom(file: IndexedFile): readonly string[] {
    return this.namespacesOf(file);
  }

  /** The files that may declare a name. A project's own hide those of its repository, and those the rest. */
  protected candidates(from: IndexedFile, namespace: string, name: string): readonly IndexedFile[] {
    const byName = cached(this.#declarers, namespace, () => {
      const declarers = new Map<string, IndexedFile[]>();
      for (const file of this.#files.get(namespace) ?? []) {
        for (const declared of this.#namesOf(file)) addTo(declarers, declared, file);
      }
      return declarers;
    });
    const all = (byName.get(name) ?? []).filter(({ repo }) => namespace !== "" || repo === from.repo);
    const project = this.projectOf(from);
    return narrowed(
      all,
      (file) => this.projectOf(file) === project,
      ({ repo }) => repo === from.repo,
    );
  }

  protected namespace(from: IndexedFile, id: string): Resolution {
    if (!this.#known.has(id)) return external();
    const key = `${this.projectOf(from)}\n${id}`;
    return resolvedTo([cached(this.#modules, key, () => ({ id, files: this.#visible(from, id) }))]);
  }

  protected namespacesOf(file: IndexedFile): readonly string[] {
    const { namespaces } = this.context.factsOf(file);
    return namespaces.length > 0 ? namespaces : [this.#implied?.(file) ?? ""];
  }

  /** `a.b`, `a`, and the namespace without a name. */
  protected outwardFrom(namespace: string): string[] {
    const parts = namespace === "" ? [] : namespace.split(this.#separator);
    return [...parts.map((_, cut) => parts.slice(0, parts.length - cut).join(this.#separator)), ""];
  }

  protected join(namespace: string, name: string): string {
    return namespace === "" ? name : `${namespace}${this.#separator}${name}`;
  }

  #visible(from: IndexedFile, namespace: string): readonly IndexedFile[] {
    const files = this.#files.get(namespace) ?? [];
    const own = files.filter((file) => this.projectOf(file) === this.projectOf(from));
    if (namespace === "" || own.length === files.length) return own;
    return this.#unhidden([own, files.filter(({ repo }) => repo === from.repo), files]);
  }

  /** Leaves out the files of which every name is also declared in an earlier layer. */
  #unhidden(layers: readonly (readonly IndexedFile[])[]): readonly IndexedFile[] {
    const declared = new Set<string>();
    const kept = layers.flatMap((layer) => {
      const files = layer.filter((file) => {
        const names = this.#namesOf(file);
        return names.length === 0 || names.some((name) => !declared.has(name));
      });
      for (const file of files) for (const name of this.#namesOf(file)) declared.add(name);
      return files;
    });
    return inPathOrder(kept);
  }

  #namesOf(file: IndexedFile): readonly string[] {
    return this.context.factsOf(file).exportedNames;
  }
}
