import { untracked } from "../base/dependencies.ts";
import { PARSED_LANGUAGES } from "../base/languages.ts";
import { cached } from "../base/remember.ts";
import type { Import, ModuleFacts } from "../extract/facts.ts";
import { RecordingSnapshot } from "../store/recording-snapshot.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { ResolutionContext } from "./context.ts";
import { noteResolution } from "./import-inputs.ts";
import { recordingOf } from "./recording-modules.ts";
import { type Module, type Resolution, type Resolver, type ResolverEntry, unresolved } from "./resolver.ts";
import { RESOLVERS } from "./resolvers/index.ts";

const COMPUTED: Resolution = {
  status: "unresolved",
  modules: [],
  reason: "computed-specifier",
  decidedBy: [],
};

/** Resolves imports in every language of one snapshot. */
export class Modules {
  readonly context: ResolutionContext;
  readonly #snapshot: Snapshot;
  readonly #resolvers: ReadonlyMap<string, Resolver>;
  readonly #resolutions: (Resolution[] | undefined)[] = [];

  constructor(
    snapshot: Snapshot,
    context: ResolutionContext,
    resolversByLanguage: ReadonlyMap<string, Resolver>,
  ) {
    this.#snapshot = snapshot;
    this.context = context;
    this.#resolvers = resolversByLanguage;
  }

  factsOf(file: IndexedFile): ModuleFacts {
    this.#snapshot.contentOf(file);
    return this.context.factsOf(file);
  }

  /** The outcome for entry `index` of the file's `ModuleFacts.imports`. It is worked out once. */
  resolutionOf(file: IndexedFile, index: number): Resolution {
    const known = this.#resolutions[file.id] ?? [];
    this.#resolutions[file.id] = known;
    this.#snapshot.outward(file);
    const imported = untracked(() => this.context.factsOf(file)).imports[index];
    noteResolution(this.#snapshot, undefined);
    known[index] ??= imported ? this.resolve(file, imported) : unresolved();
    return known[index];
  }

  /** Whether an import has a specifier of which so little can be read that it might load any module. */
  isComputed(file: IndexedFile, index: number): boolean {
    const kind = this.factsOf(file).imports[index]?.kind;
    if (kind !== "glob") return kind === "computed";
    const { status, reason } = this.resolutionOf(file, index);
    return status === "unresolved" && reason === "computed-specifier";
  }

  /** Runs `work` without keeping what it learns of `file`, for a pass over all files that would else hold them all. */
  inPassing<T>(file: IndexedFile, work: () => T): T {
    const wasKnown = this.#resolutions[file.id] !== undefined;
    const result = work();
    if (!wasKnown) {
      this.#resolutions[file.id] = undefined;
      this.context.forget(file);
    }
    return result;
  }

  resolve(from: IndexedFile, imported: Import): Resolution {
    if (imported.kind === "computed") return COMPUTED;
    return this.#ask(from, (it) => it.resolve(from, imported)) ?? unresolved();
  }

  /** The files whose declarations `file` can use without an import, itself included. */
  packageOf(file: IndexedFile): readonly IndexedFile[] {
    return this.#ask(file, (it) => it.packageOf?.(file)) ?? [file];
  }

  /** The module called `name` inside `parent`, by the rules of the language of `from`. */
  submodule(from: IndexedFile, parent: Module, name: string): Resolution {
    return this.#ask(from, (it) => it.submodule?.(parent, name)) ?? unresolved();
  }

  /** The package, namespace or crate that a name unbound in `file` stands for. */
  moduleNamed(file: IndexedFile, name: string): Resolution {
    return this.#ask(file, (it) => it.moduleNamed?.(file, name)) ?? unresolved();
  }

  canUse(from: IndexedFile, to: IndexedFile): boolean {
    return this.#ask(from, (it) => it.canUse?.(from, to)) ?? true;
  }

  /** Types of one name in files with the same scope are parts of one type. */
  typeScopeOf(file: IndexedFile): string {
    return this.#ask(file, (it) => it.typeScopeOf?.(file)) ?? file.path;
  }

  /** The files that an import makes an edge to, given one of the modules it resolved to. */
  filesTaken(from: IndexedFile, module: Module, imported: Import): readonly IndexedFile[] {
    return this.#ask(from, (it) => it.filesTaken?.(module, imported)) ?? module.files;
  }

  /** A resolver reads the facts of many files, but of all except `from` only their surface counts. */
  #ask<T>(from: IndexedFile, question: (resolver: Resolver) => T): T | undefined {
    const resolver = this.#resolvers.get(from.language);
    this.#snapshot.outward(from);
    noteResolution(this.#snapshot, undefined);
    return resolver && untracked(() => question(resolver));
  }
}

/** Reads the workspace's manifests, once for a snapshot. */
export function openModules(snapshot: Snapshot): Promise<Modules> {
  return snapshot.service(open);
}

const openRecording = recordingOf(openModules);

async function open(snapshot: Snapshot): Promise<Modules> {
  if (snapshot instanceof RecordingSnapshot) return openRecording(snapshot);
  const context = new ResolutionContext(snapshot);
  const present = new Set(snapshot.files.map((file) => file.language));
  const resolvers = new Map<string, Resolver>();
  const opened = new Map<ResolverEntry, Promise<Resolver>>();
  for (const language of PARSED_LANGUAGES) {
    const entry = present.has(language) ? RESOLVERS[language] : undefined;
    if (entry) resolvers.set(language, await cached(opened, entry, () => entry.open(context)));
  }
  return new Modules(snapshot, context, resolvers);
}
