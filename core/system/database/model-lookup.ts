import type { Origin, Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { ClassOptions } from "./class-options.ts";
import type { Mapper, Model } from "./types.ts";

/** What the readers of classes, relations and companions need of the `Models` that calls them. */
export interface ModelLookup {
  readonly snapshot: Snapshot;
  readonly flow: Flow;
  in(file: IndexedFile): Model[];
  candidatesOf(file: IndexedFile): Model[];
  atDeclaration(mapper: Mapper, site: Site): Model | undefined;
  ofClassName(mapper: Mapper, name: string, from: Site): Model | undefined;
  ofLibrary(mapper: Mapper, value: Origin): Model | undefined;
  userModel(mapper: Mapper, user: IndexedFile): Model | undefined;
  classAround(site: Site): Site | undefined;
  descends(type: Site, pattern: RegExp): boolean;
  optionsOf(type: Site): ClassOptions | undefined;
}
