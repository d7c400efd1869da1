import { folderOf, nameOf } from "../base/folders.ts";
import { addTo } from "../base/groups.ts";
import type { Language } from "../base/languages.ts";
import type { ModuleFacts } from "../extract/facts.ts";
import { positionOf } from "../store/file-table.ts";
import type { IndexedFile, Places, Snapshot } from "../store/snapshot.ts";
import { LookedUpPaths } from "./looked-up-paths.ts";

/** A file that came or went. */
export interface PathChange extends Pick<IndexedFile, "path" | "language"> {
  /** Another file of its language was in its folder all along. */
  hasSibling: boolean;
}

/** All that a resolver may know of the workspace. It notes what was read, so that stored results can be checked. */
export class ResolutionContext {
  /** Every manifest and configuration file that was read. */
  readonly manifests = new Set<string>();
  /** Those of them that could not be parsed. */
  readonly malformed = new Set<string>();
  readonly lookedUp: LookedUpPaths;
  readonly #snapshot: Snapshot;
  readonly #watched: ((change: PathChange) => boolean)[] = [];
  readonly #facts: (ModuleFacts | undefined)[] = [];
  readonly #namespaces = new Map<string, Map<string, IndexedFile[]>>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.lookedUp = LookedUpPaths.forFiles(snapshot.files.length);
  }

  get repos(): readonly string[] {
    return this.#snapshot.repos;
  }

  /** Call it while the resolver opens, so that `watches` knows the test before any import is resolved. */
  filesWhere(test: (file: Pick<IndexedFile, "path" | "language">) => boolean): IndexedFile[] {
    this.#watched.push(test);
    return this.#snapshot.files.filter(test);
  }

  /** The folders with a file of this language directly in them. Call it while the resolver opens. */
  foldersWith(language: Language): Set<string> {
    this.#watched.push((change) => change.language === language && !change.hasSibling);
    const files = this.#snapshot.files.filter((file) => file.language === language);
    return new Set(files.map(({ path }) => folderOf(path)));
  }

  /** Whether a file that came or went would change what `filesWhere` or `foldersWith` gave. */
  watches(change: PathChange): boolean {
    return this.#watched.some((test) => test(change));
  }

  fileAt(path: string | undefined): IndexedFile | undefined {
    if (path === undefined) return undefined;
    this.lookedUp.add("path", path);
    return this.#snapshot.fileAt(path);
  }

  /** The files directly in a folder. */
  filesIn(folder: string): readonly IndexedFile[] {
    this.lookedUp.add("folder", folder);
    return this.#snapshot.byPlaces(filesByFolder).get(folder) ?? [];
  }

  /** The files in a folder and in those below it. */
  filesBelow(folder: string): readonly IndexedFile[] {
    this.lookedUp.add("tree", folder);
    const { files } = this.#snapshot;
    // Files are in path order, and "0" is the character after the slash.
    return folder === "."
      ? files
      : files.slice(positionOf(files, `${folder}/`), positionOf(files, `${folder}0`));
  }

  /** The files with this name, such as "package.json", in any folder. */
  filesNamed(name: string): readonly IndexedFile[] {
    this.lookedUp.add("name", name);
    return this.#snapshot.byPlaces(filesByName).get(name) ?? [];
  }

  /** Anything used from here but `namespaces` must be part of the ecosystem's `surface`. */
  factsOf(file: IndexedFile): ModuleFacts {
    const facts = this.#facts[file.id] ?? this.#snapshot.module(file);
    this.#facts[file.id] = facts;
    return facts;
  }

  forget(file: IndexedFile): void {
    this.#facts[file.id] = undefined;
  }

  /** The files of these languages, by each namespace that they declare. */
  namespaces(languages: readonly Language[]): ReadonlyMap<string, readonly IndexedFile[]> {
    const key = languages.join(" ");
    let byName = this.#namespaces.get(key);
    if (!byName) {
      byName = new Map();
      for (const file of this.#snapshot.files) {
        if (!languages.includes(file.language)) continue;
        for (const name of new Set(this.factsOf(file).namespaces)) addTo(byName, name, file);
      }
      this.#namespaces.set(key, byName);
    }
    return byName;
  }

  /** Reads a manifest. If `parse` throws, the file is noted as malformed and the result is undefined. */
  async read<T>(file: IndexedFile, parse: (text: string) => T): Promise<T | undefined> {
    this.manifests.add(file.path);
    const text = await this.#snapshot.read(file);
    if (text === undefined) return undefined;
    try {
      return parse(text);
    } catch {
      this.malformed.add(file.path);
      return undefined;
    }
  }

  /** Reads every manifest with this name, in path order, leaving out the malformed. */
  async readAll<T>(name: string, parse: (text: string, file: IndexedFile) => T): Promise<T[]> {
    const results: T[] = [];
    for (const file of this.filesNamed(name)) {
      const result = await this.read(file, (text) => parse(text, file));
      if (result !== undefined) results.push(result);
    }
    return results;
  }
}

function filesByFolder({ files }: Places): Map<string, IndexedFile[]> {
  const byFolder = new Map<string, IndexedFile[]>();
  for (const file of files) addTo(byFolder, folderOf(file.path), file);
  return byFolder;
}

function filesByName({ files }: Places): Map<string, IndexedFile[]> {
  const byName = new Map<string, IndexedFile[]>();
  for (const file of files) addTo(byName, nameOf(file.path), file);
  return byName;
}
