import { nameOf } from "../../base/folders.ts";
import { familyOf, hasTrait } from "../../base/languages.ts";
import { wordsOf } from "../../base/terms.ts";
import { TERMS } from "../../extract/terms.ts";
import type { LocalFlow } from "../../link/flow/local-flow.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { EndpointIndex } from "./endpoint-index.ts";

/** A larger group of files is not searched further, and counts as near. */
const MAX_GROUP = 100;
const GLOBAL_OBJECT = /^(window|global|globalThis)$/;

/**
 * Tells from the index alone whether a file is near web code. It knows no framework: whatever a reader finds, it
 * finds from the files that it is given, by an import, a name or a convention. The graph gives endpoint edges to near
 * files only, so a query that skips the others agrees with the export.
 */
export class Prefilter {
  readonly #snapshot: Snapshot;
  readonly #index: EndpointIndex;
  readonly #flow: LocalFlow;
  readonly #known = new Map<IndexedFile, boolean>();
  #web: { files: Set<IndexedFile>; families: Set<string> } | undefined;

  constructor(snapshot: Snapshot, index: EndpointIndex, flow: LocalFlow) {
    this.#snapshot = snapshot;
    this.#index = index;
    this.#flow = flow;
  }

  isNear(path: string | undefined): boolean {
    const file = path === undefined ? undefined : this.#snapshot.fileAt(path);
    if (!file) return false;
    this.#web ??= this.#webCode();
    const { files, families } = this.#web;
    if (files.has(file)) return true;
    if (!families.has(familyOf(file.language))) return false;
    // Where names are global, a convention can lead to any file, as from `resources :bills` to its controller.
    if (!hasTrait(file.language, "needsImports")) return true;
    return this.#known.get(file) ?? this.#search(file, files);
  }

  /** The files that the readers are given. Without a route or an operation, no request has an edge. */
  #webCode() {
    const { routeFiles, documents } = this.#index;
    const describing = documents.operations.flatMap(({ file }) => this.#snapshot.fileAt(file) ?? []);
    const serving = [...routeFiles.flat(), ...describing];
    const files = new Set(serving.length > 0 ? [...serving, ...this.#index.clientFiles] : []);
    return { files, families: new Set(Array.from(files, ({ language }) => familyOf(language))) };
  }

  /** Whether imports and names, in either direction, lead to web code. Imports cost less, and are tried first. */
  #search(start: IndexedFile, web: ReadonlySet<IndexedFile>): boolean {
    const { imports } = this.#index;
    const group = new Set([start]);
    const imported = ({ id }: IndexedFile) =>
      [...imports.importsOf(id), ...imports.importersOf(id)].map((other) => this.#snapshot.file(other));
    const leadsToWeb = (linked: (file: IndexedFile) => IndexedFile[]) => {
      for (const file of group) {
        if (web.has(file) || group.size > MAX_GROUP) return true;
        for (const other of linked(file)) group.add(other);
      }
      return false;
    };
    const isNear = leadsToWeb(imported) || leadsToWeb((file) => [...imported(file), ...this.#named(file)]);
    this.#known.set(start, isNear);
    return isNear;
  }

  /**
   * The files that spell its name or what it exports, in a string too, those that declare a name or a member that it
   * uses without an import, and those that share a global with it.
   */
  #named(file: IndexedFile): IndexedFile[] {
    const flow = this.#flow;
    const code = flow.code(file);
    const own = [nameOf(file.path).replace(/\..*/, ""), ...code.facts.exports.keys()];
    const used = code.values().flatMap((value) => {
      const member = flow.memberAt(value);
      if (member && GLOBAL_OBJECT.test(flow.nameAt(member.holder))) return TERMS.mention(member.name);
      const name = member || flow.isFreeName(value) || flow.isFixture(value) ? flow.nameAt(value) : "";
      return name ? [declaresTerm(name), TERMS.export(name)] : [];
    });
    const words = own.flatMap(wordsOf).map(({ whole }) => whole);
    return [
      ...filesWithAny(this.#snapshot, "text", words),
      ...filesWithAny(this.#snapshot, "structure", [...new Set(used)]),
    ].filter(({ language }) => familyOf(language) === familyOf(file.language));
  }
}
