// What every ecosystem's manifest has in common. Each reader extends it with what only that ecosystem has.

export type Ecosystem =
  | "npm"
  | "pypi"
  | "go"
  | "pub"
  | "cargo"
  | "hex"
  | "luarocks"
  | "cocoapods"
  | "maven"
  | "rubygems"
  | "composer"
  | "nuget";

export interface Named {
  name: string;
  line: number;
}

export interface Dependency extends Named {
  version?: string | undefined;
  /** `development` covers tests, builds and optional extras. */
  scope: "runtime" | "development" | "indirect";
  /** Whoever uses the package must bring it. */
  isPeer?: true | undefined;
}

export interface Manifest {
  /** The package that it describes. */
  provides?: Named | undefined;
  dependencies: Dependency[];
  /** How the package is started or imported: each `name` is a label such as "command shop". */
  entries?: (Named & { target: string })[] | undefined;
}

export interface WorkspaceManifest extends Manifest {
  path: string;
  repo: string;
  ecosystem: Ecosystem;
}

export interface ReadOptions {
  /** Lets every `line` be 0. A caller that cites none reads TOML several times faster this way. */
  skipLines?: boolean;
}

/** Throws if the text is malformed. `path` and the paths in the result are relative to the workspace's root. */
export type ManifestReader<T = Manifest> = (text: string, path: string, options?: ReadOptions) => T;
