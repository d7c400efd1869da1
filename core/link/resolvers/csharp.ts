import { folderOf } from "../../base/folders.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Import } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import {
  external,
  fileModule,
  type Module,
  type Resolution,
  type Resolver,
  resolvedTo,
} from "../resolver.ts";
import { NamespaceResolver } from "./namespaces.ts";
import { classNameOf, isRazor, razorNamespaces } from "./razor.ts";
import { narrowed } from "./shared.ts";

export async function openCSharp(context: ResolutionContext): Promise<Resolver> {
  return new CSharpResolver(context, await razorNamespaces(context));
}

/** Code sees the namespaces around its own, and a namespace's name may be relative to any of them. */
class CSharpResolver extends NamespaceResolver {
  /** The namespaces of `global using`, by project. */
  readonly #global = new Map<string, string[]>();
  /** Blazor's components, by the names of their classes. */
  readonly #components: Map<string, IndexedFile[]>;

  constructor(context: ResolutionContext, namespaceOfRazor: (file: IndexedFile) => string) {
    const known = new Map<IndexedFile, string>();
    super(context, {
      languages: ["csharp", "razor"],
      separator: ".",
      buildFile: /\.csproj$/,
      impliedNamespace: (file) =>
        isRazor(file) ? cached(known, file, () => namespaceOfRazor(file)) : undefined,
    });
    this.#components = groupBy(
      context.filesWhere(({ language }) => language === "razor"),
      classNameOf,
    );
    for (const file of context.filesWhere(({ language }) => language === "csharp")) {
      for (const { form, specifier } of context.factsOf(file).imports) {
        if (form === "global") addTo(this.#global, this.projectOf(file), specifier);
      }
    }
  }

  override resolve(from: IndexedFile, imported: Import): Resolution {
    const absolute = super.resolve(from, imported);
    if (absolute.modules.length > 0) return absolute;
    // Only a `using` inside a namespace is relative, so this is the rarer reading.
    for (const outer of this.#around(from)) {
      const relative = super.resolve(from, { ...imported, specifier: this.join(outer, imported.specifier) });
      if (relative.modules.length > 0) return relative;
    }
    return absolute;
  }

  override moduleNamed(file: IndexedFile, name: string): Resolution {
    const component = this.#components.has(name) && this.#component(file, name, this.seenFrom(file));
    if (component) return component;
    const found = this.#around(file).map((outer) => this.namespace(file, this.join(outer, name)));
    return found.find(({ modules }) => modules.length > 0) ?? external();
  }

  override submodule(parent: Module, name: string): Resolution {
    const named = this.#components.get(name)?.filter((file) => this.namespacesOf(file).includes(parent.id));
    const visible = named?.filter((file) => parent.files.includes(file)) ?? [];
    return visible.length > 0 ? resolvedTo(visible.map(fileModule)) : super.submodule(parent, name);
  }

  typeScopeOf(file: IndexedFile): string {
    return `${this.projectOf(file)}\n${this.namespacesOf(file).at(-1)}`;
  }

  protected override seenFrom(file: IndexedFile): readonly string[] {
    return [...new Set([...this.#around(file), ...(this.#global.get(this.projectOf(file)) ?? [])])];
  }

  #component(from: IndexedFile, name: string, opened: readonly string[]): Resolution | undefined {
    const named = (this.#components.get(name) ?? []).filter(({ repo }) => repo === from.repo);
    const visible = named.filter((file) => this.namespacesOf(file).some((it) => opened.includes(it)));
    const nearest = narrowed(
      visible,
      (file) => folderOf(file.path) === folderOf(from.path),
      (file) => this.projectOf(file) === this.projectOf(from),
    );
    return nearest.length > 0 ? resolvedTo(nearest.map(fileModule), [], "several-providers") : undefined;
  }

  #around(file: IndexedFile): string[] {
    const around = new Set(this.namespacesOf(file).flatMap((namespace) => this.outwardFrom(namespace)));
    return [...around].sort((a, b) => b.length - a.length);
  }
}
