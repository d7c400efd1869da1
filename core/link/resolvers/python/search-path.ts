import { folderOf, foldersUpFrom, follow, inFolder } from "../../../base/folders.ts";
import { isWithin } from "../../../base/paths.ts";
import { cached } from "../../../base/remember.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";

/** Each import of a file is looked for in all of them. */
const MAX_FOLDERS = 64;

/** A folder that code puts on `sys.path`. */
export interface Addition {
  folder: string;
  isFirst: boolean;
  file: IndexedFile;
  line: number;
}

/** What files do to `sys.path`. */
export class SearchPath {
  readonly #context: ResolutionContext;
  readonly #own = new Map<IndexedFile, Addition[]>();
  readonly #inherited = new Map<string, Addition[]>();

  constructor(context: ResolutionContext) {
    this.#context = context;
  }

  /** In the order in which they are made: by each `conftest.py` from the top down, then by the file itself. */
  of(file: IndexedFile): Addition[] {
    const inherited = cached(this.#inherited, folderOf(file.path), () =>
      foldersUpFrom(folderOf(file.path))
        .filter((folder) => isWithin(folder, file.repo))
        .reverse()
        .flatMap((folder) => this.#context.fileAt(inFolder(folder, "conftest.py")) ?? [])
        .flatMap((conftest) => this.#madeBy(conftest)),
    );
    return [...inherited.filter((addition) => addition.file !== file), ...this.#madeBy(file)];
  }

  #madeBy(file: IndexedFile): Addition[] {
    return cached(this.#own, file, () => {
      const added = this.#context.factsOf(file).imports.filter(({ form }) => form.startsWith("path "));
      return added.slice(0, MAX_FOLDERS).flatMap(({ specifier, form, line }) => {
        // A script is usually run from its own folder, or from the top.
        const starts = [folderOf(file.path), ...(form === "path assumed" ? [file.repo] : [])];
        const folders = starts.flatMap((start) => follow(start, specifier) ?? []);
        return folders.map((folder) => ({ folder, isFirst: form === "path first", file, line }));
      });
    });
  }
}
