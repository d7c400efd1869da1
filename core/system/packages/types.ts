export type Ecosystem = "npm" | "pypi" | "go" | "cargo" | "maven" | "rubygems" | "composer" | "nuget";

export interface Named {
  name: string;
  line: number;
}

export interface Dependency extends Named {
  version?: string | undefined;
  /** `development` covers tests, builds and optional extras. */
  scope: "runtime" | "development" | "indirect";
}

/** What one manifest says. It is plain data, so that it can be stored. */
export interface Declared {
  provides?: Named | undefined;
  dependencies: Dependency[];
  /** How it is started or imported: each `name` is a label such as "command shop". */
  entries?: (Named & { target: string })[];
}

export interface Manifest extends Declared {
  path: string;
  repo: string;
  ecosystem: Ecosystem;
}

export interface Format {
  ecosystem: Ecosystem;
  /** Throws if the text is malformed. */
  read(text: string, path: string): Declared;
}
