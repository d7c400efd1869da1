// What a result that is kept across edits may depend on in the import table.
import { InputSource } from "../store/inputs.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { neighbours } from "./adjacency.ts";
import type { StoredImports } from "./import-format.ts";
import { linkedRepos } from "./linked-repos.ts";

export const IMPORT_INPUTS = new InputSource<StoredImports & { files: readonly IndexedFile[] }>();

export const noteNeighbours = {
  imports: IMPORT_INPUTS.define(({ imports }, file: number) => [...neighbours(imports, file)]),
  importers: IMPORT_INPUTS.define(({ importers }, file: number) => [...neighbours(importers, file)]),
};

export const noteLinkedRepos = IMPORT_INPUTS.define(({ files, imports }, repo: string) =>
  linkedRepos(files, imports, repo),
);

/** All that resolvers know besides paths and the importing file: the manifests, and the surface of each file. */
export const noteResolution = IMPORT_INPUTS.define(({ manifests, surfaces }, _: undefined) => [
  manifests,
  surfaces.join(),
]);
