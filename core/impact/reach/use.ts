import type { Hop, Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";

/** One way in which code depends on what was reached before it. */
export interface Use {
  /** The code that is affected in turn. The top level of a file stands for loading it. */
  user: Site;
  /** In the user's file. */
  line: number;
  relation: string;
  /** Why it is only possible. */
  doubt?: string | undefined;
  via?: readonly Hop[] | undefined;
  /** How likely it is that running the user runs what it uses. */
  chance: number;
  /** A file that a test must load for this use to happen in it. */
  needs?: IndexedFile | undefined;
  /** The user does not run it, but hands it on or holds it for later. */
  handsOn?: boolean | undefined;
  /** The user is a class, whose objects may be kept from the loading of a file and called later. */
  isKept?: boolean | undefined;
  /** The user is an object that the affected code was registered on. */
  isHolder?: boolean | undefined;
  /** The user registers something on what it uses, as `app.get(...)` does on `app`. */
  registers?: boolean | undefined;
  /** The kind of path that this use continues, if not all: see `Arrival`. */
  only?: "eager" | "shape" | undefined;
  /** Set on top-level code that loading the file does not run, such as an inline handler. */
  isDeferred?: boolean | undefined;
}
