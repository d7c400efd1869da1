import { folderOf, follow, nameOf } from "../../base/folders.ts";
import { addTo } from "../../base/groups.ts";
import { languagesOfFamily } from "../../base/languages.ts";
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
  unresolved,
} from "../resolver.ts";
import { inPathOrder, narrowed } from "./shared.ts";

const LANGUAGES = languagesOfFamily("c");
const HEADER = /\.h(?:h|pp|xx|\+\+)?$/;
const INCLUDE_FOLDER = /(?:^|\/)(?:include|inc|public)$/;
/** Far deeper than real headers nest. Without a bound, each header of a long chain would walk the rest of it. */
const MAX_INCLUDE_DEPTH = 32;

export function openC(context: ResolutionContext): Resolver {
  return new CResolver(context);
}

/** Include paths are a matter of the build, so a header is found by how its path ends. */
class CResolver implements Resolver {
  readonly #context: ResolutionContext;
  readonly #sources: readonly IndexedFile[];
  readonly #included = new Map<IndexedFile, ReadonlySet<IndexedFile>>();
  readonly #namespaces = new Map<string, Resolution>();
  readonly #headers = new Map<string, Resolution>();
  #macros: Map<string, string[]> | undefined;
  #definers: Map<string, IndexedFile[]> | undefined;

  constructor(context: ResolutionContext) {
    this.#context = context;
    this.#sources = context.filesWhere(({ language }) => LANGUAGES.includes(language));
  }

  resolve(from: IndexedFile, { specifier, form, names }: Import): Resolution {
    if (form === "linked") return this.#definitions(from, names);
    if (form === "class") return this.#classDefinition(from, specifier, names[0] ?? "");
    if (form === "namespace") return external();
    const beside =
      form === "system" ? undefined : this.#context.fileAt(follow(folderOf(from.path), specifier));
    if (beside) return resolvedTo([fileModule(beside)]);
    const key = `${from.repo}\n${form}\n${specifier}`;
    return cached(this.#headers, key, () => this.#search(from.repo, specifier, form === "system"));
  }

  /** A namespace is the files that `file` includes and that open it. */
  moduleNamed(file: IndexedFile, name: string): Resolution {
    if (name === "std" || this.#spellingsOf(name).length === 0) return external();
    return this.#namespaceIn({ id: file.path, files: [file] }, name);
  }

  /** A header has only part of a namespace, so the includer looks for the whole. */
  submodule(parent: Module, name: string): Resolution {
    return parent.id.includes("::") ? this.#namespaceIn(parent, name) : unresolved();
  }

  #namespaceIn(parent: Module, name: string): Resolution {
    const spellings = this.#spellingsOf(name);
    if (spellings.length === 0) return unresolved();
    const id = `${parent.id}::${name}`;
    return cached(this.#namespaces, id, () => {
      const reached = inPathOrder(parent.files.flatMap((file) => [...this.#includedBy(file)]));
      const files = reached.filter((file) => this.#opensAny(file, spellings));
      return resolvedTo(files.length > 0 ? [{ id, files }] : []);
    });
  }

  /** The name of a namespace and those of the macros that open it, as far as any file uses them. */
  #spellingsOf(name: string): string[] {
    if (!this.#macros) {
      this.#macros = new Map();
      for (const file of this.#sources)
        for (const { form, specifier, names } of this.#context.factsOf(file).imports)
          for (const opened of form === "namespace" ? names : []) addTo(this.#macros, opened, specifier);
    }
    const used = this.#context.namespaces(LANGUAGES);
    return [name, ...(this.#macros.get(name) ?? [])].filter((spelling) => used.has(spelling));
  }

  #opensAny(file: IndexedFile, spellings: readonly string[]): boolean {
    return this.#context.factsOf(file).namespaces.some((name) => spellings.includes(name));
  }

  /** The file that defines a class which `header` only declares. One in another namespace is another class. */
  #classDefinition(header: IndexedFile, namespace: string, name: string): Resolution {
    const around = namespace === "" ? this.#context.factsOf(header).namespaces : this.#spellingsOf(namespace);
    const fitting = this.#definersOf(name).filter((file) => {
      const isGlobal = namespace === "" && this.#context.factsOf(file).namespaces.length === 0;
      return file.repo === header.repo && (isGlobal || this.#opensAny(file, around));
    });
    const files = narrowed(
      fitting,
      (file) => this.#includedBy(header).has(file),
      (file) => HEADER.test(file.path),
      (file) => this.#includedBy(file).has(header),
    );
    return files.length > 0 ? resolvedTo(files.map(fileModule)) : external();
  }

  #search(repo: string, specifier: string, isSystem: boolean): Resolution {
    const ending = specifier.replaceAll("\\", "/");
    const found = this.#context.filesNamed(nameOf(ending)).filter((file) => {
      if (!`/${file.path}`.endsWith(`/${ending}`)) return false;
      const root = file.path.slice(0, -ending.length - 1) || ".";
      const isPublic = INCLUDE_FOLDER.test(root) || (ending.includes("/") && !ending.startsWith("sys/"));
      // A stray `time.h` is not what `<time.h>` means, nor is another repository's `config.h` this one's.
      return isPublic || (file.repo === repo && (!isSystem || root === repo));
    });
    const near = narrowed(
      found.length > 0 ? found : this.#inFramework(repo, ending),
      (file) => file.repo === repo,
    );
    return near.length > 0 ? resolvedTo(near.map(fileModule)) : external();
  }

  /** Apple's `<Kit/View.h>` is any `View.h` of the framework `Kit`, which has a folder or a header of its name. */
  #inFramework(repo: string, specifier: string): IndexedFile[] {
    const [, framework, name = ""] = /^([A-Z]\w*)\/([A-Z][\w+]*\.h)$/.exec(specifier) ?? [];
    if (!framework) return [];
    const hasUmbrella = this.#context.filesNamed(`${framework}.h`).some((file) => file.repo === repo);
    return this.#context
      .filesNamed(name)
      .filter((file) => file.repo === repo && (hasUmbrella || `/${file.path}`.includes(`/${framework}/`)));
  }

  /** The files that define what `header` announces. Those that include it are the ones it was written for. */
  #definitions(header: IndexedFile, names: readonly string[]): Resolution {
    const files = names.flatMap((name) => {
      const all = this.#definersOf(name).filter(({ repo }) => repo === header.repo);
      return narrowed(
        all,
        (file) => this.#directlyIncludedBy(file).includes(header),
        (file) => this.#includedBy(file).has(header),
      );
    });
    return files.length > 0
      ? resolvedTo([{ id: `${header.path}::`, files: inPathOrder(files) }])
      : external();
  }

  #definersOf(name: string): readonly IndexedFile[] {
    if (!this.#definers) {
      this.#definers = new Map();
      for (const file of this.#sources) {
        const { exportedNames, imports } = this.#context.factsOf(file);
        const announced = new Set(imports.flatMap(({ form, names }) => (form === "namespace" ? [] : names)));
        for (const exported of exportedNames)
          if (!announced.has(exported)) addTo(this.#definers, exported, file);
      }
    }
    return this.#definers.get(name) ?? [];
  }

  #directlyIncludedBy(file: IndexedFile): IndexedFile[] {
    const includes = this.#context.factsOf(file).imports.filter(({ kind }) => kind === "import");
    return includes.flatMap((include) => this.resolve(file, include).modules.flatMap(({ files }) => files));
  }

  /** The file itself and all that it includes, however indirectly. */
  #includedBy(file: IndexedFile): ReadonlySet<IndexedFile> {
    return cached(this.#included, file, () => {
      const depths = new Map([[file, 0]]);
      for (const [includer, depth] of depths) {
        if (depth === MAX_INCLUDE_DEPTH) break;
        for (const header of this.#directlyIncludedBy(includer))
          if (!depths.has(header)) depths.set(header, depth + 1);
      }
      return new Set(depths.keys());
    });
  }
}
