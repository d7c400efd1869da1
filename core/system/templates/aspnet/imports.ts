import { TOP_LEVEL } from "../../../extract/code.ts";
import { importFilesOf } from "../../../link/resolvers/razor.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { fileHandler } from "../../reading/handlers.ts";
import type { Connection } from "../../wiring/types.ts";

/** A template is compiled with the `_Imports` files above it. Each leads to the next, so the nearest is enough. */
export function importsOf(snapshot: Snapshot, file: IndexedFile): Connection[] {
  const [nearest] = importFilesOf(snapshot, file);
  if (!nearest) return [];
  const to = fileHandler(nearest);
  return [{ file: file.path, line: 1, owner: TOP_LEVEL, to, relation: "references", basis: "proven" }];
}
