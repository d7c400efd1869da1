import { addTo } from "../../base/groups.ts";
import type { Import } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, type Resolution, type Resolver } from "../resolver.ts";
import { NamespaceResolver } from "./namespaces.ts";

export function openCSharp(context: ResolutionContext): Resolver {
  return new CSharpResolver(context);
}

/** Code sees the namespaces around its own, and a namespace's name may be relative to any of them. */
class CSharpResolver extends NamespaceResolver {
  /** The namespaces of `global using`, by project. */
  readonly #global = new Map<string, string[]>();

  constructor(context: ResolutionContext) {
    super(context, { languages: ["csharp"], separator: ".", buildFile: /\.csproj$/ });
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
    const found = this.#around(file).map((outer) => this.namespace(file, this.join(outer, name)));
    return found.find(({ modules }) => modules.length > 0) ?? external();
  }

  typeScopeOf(file: IndexedFile): string {
    return `${this.projectOf(file)}\n${this.namespacesOf(file).at(-1)}`;
  }

  protected override seenFrom(file: IndexedFile): readonly string[] {
    return [...new Set([...this.#around(file), ...(this.#global.get(this.projectOf(file)) ?? [])])];
  }

  #around(file: IndexedFile): string[] {
    const around = new Set(this.namespacesOf(file).flatMap((namespace) => this.outwardFrom(namespace)));
    return [...around].sort((a, b) => b.length - a.length);
  }
}
