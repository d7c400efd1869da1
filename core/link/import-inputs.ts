// What a result that is kept across edits may depend on in the import table.
import { InputSource } from "../store/inputs.ts";
import { neighbours } from "./adjacency.ts";
import type { StoredImports } from "./import-format.ts";

export const IMPORT_INPUTS = new InputSource<StoredImports>();

export const noteNeighbours = {
  imports: IMPORT_INPUTS.define(({ imports }, file: number) => [...neighbours(imports, file)]),
  importers: IMPORT_INPUTS.define(({ importers }, file: number) => [...neighbours(importers, file)]),
};

/** All that resolvers know besides paths and the importing file: the manifests, and the surface of each file. */
export const noteResolution = IMPORT_INPUTS.define(({ manifests, surfaces }, _: undefined) => [
  manifests,
  surfaces.join(),
]);
