import { folderOf, follow } from "../../base/folders.ts";
import type { Import } from "../../extract/facts.ts";
import { type ComposerManifest, readComposer } from "../../manifests/composer.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolution, type Resolver, resolvedTo } from "../resolver.ts";
import { NamespaceResolver } from "./namespaces.ts";
import { manifestsNamed, narrowed } from "./shared.ts";

type Autoload = ComposerManifest["autoloads"][number];

export async function openPhp(context: ResolutionContext): Promise<Resolver> {
  const manifests = await manifestsNamed(context, "composer.json", readComposer);
  return new PhpResolver(
    context,
    manifests.flatMap(({ autoloads }) => autoloads),
  );
}

/** A class is found by the namespace that its file declares. If several files declare it, PSR-4 decides. */
class PhpResolver extends NamespaceResolver {
  readonly #autoloads: readonly Autoload[];

  constructor(context: ResolutionContext, autoloads: readonly Autoload[]) {
    super(context, { languages: ["php"], separator: "\\", buildFile: /^composer\.json$/ });
    this.#autoloads = autoloads;
  }

  override resolve(from: IndexedFile, imported: Import): Resolution {
    if (imported.form !== "include") return super.resolve(from, imported);
    const { specifier } = imported;
    const at = (folder: string) => this.context.fileAt(follow(folder, specifier));
    const file =
      at(folderOf(from.path)) ?? (specifier.startsWith(".") ? undefined : at(this.projectOf(from)));
    if (!file && /(?:^|\/)vendor\//.test(specifier)) return external();
    return resolvedTo(file ? [fileModule(file)] : []);
  }

  /** A bare name never means a namespace. */
  override moduleNamed(): Resolution {
    return external();
  }

  /** Functions and constants fall back on the global namespace. */
  protected override seenFrom(file: IndexedFile): readonly string[] {
    return [...new Set([...this.namespacesOf(file), ""])];
  }

  protected override candidates(from: IndexedFile, namespace: string, name: string): readonly IndexedFile[] {
    const full = this.join(namespace, name);
    const isAutoloaded = ({ path }: IndexedFile) =>
      this.#autoloads.some(
        ({ prefix, folder }) =>
          full.startsWith(prefix) && follow(folder, `${full.slice(prefix.length)}.php`) === path,
      );
    return narrowed(super.candidates(from, namespace, name), isAutoloaded);
  }
}
