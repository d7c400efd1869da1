/** Plain data that names files by path, so that it can be stored. Lines are 1-based and ranges inclusive. */

export type Basis = "proven" | "possible";

export interface Place {
  file: string;
  line: number;
}

/** Code that a framework runs, such as for an endpoint or a message. */
export interface Handler {
  file: string;
  /** Its index in `Snapshot.declarations(file)`. An inline function has none, and a whole file has `TOP_LEVEL`. */
  declaration?: number;
  start: number;
  end: number;
}
