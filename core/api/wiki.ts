import type { QueryInput } from "./common.ts";
import type { UnmappedProject } from "./receipt.ts";
import type { UnboundMention } from "./refs.ts";

export interface WikiInput extends QueryInput {
  /** The folder to write the pages to. Only a local caller may name one. */
  out?: string;
  /** With `false`, the pages are only returned. */
  write?: boolean;
}

export interface Cited {
  path: string;
  line: number;
}

/** A function, type or file that does something, and where. */
export interface Actor extends Cited {
  /** Its key in the graph. */
  key: string;
  /** Empty for a file's own code. */
  name: string;
  basis: "proven" | "possible";
}

/** The product's lines that spell a name and that nothing binds, outside comments and documents. */
export interface Mentioned {
  /** The likeliest few. */
  mentions: UnboundMention[];
  mentionCount: number;
}

export interface StoreOverview extends Cited, Mentioned {
  key: string;
  kind: "table" | "collection";
  name: string;
  /** Whether the citation is a definition. Otherwise this repository only uses it. */
  defined: boolean;
  /** The names of its columns, as far as the workspace defines them. */
  columns: string[];
  readers: Actor[];
  writers: Actor[];
}

export interface EndpointOverview extends Cited {
  key: string;
  method: string;
  route: string;
  basis: "proven" | "possible";
  handlers: (Cited & { name: string })[];
}

/** An RPC or a topic, as one repository takes part in it. It is cited where it is first offered or requested there. */
export interface ChannelOverview extends Cited {
  key: string;
  kind: "rpc" | "topic";
  name: string;
  /** The repository's code that requests it or publishes to it. */
  senders: Actor[];
  handlers: Actor[];
}

/** A service of Compose, Kubernetes or a Procfile, or else a project that talks to another. */
export interface ComponentOverview extends Cited {
  name: string;
  /** A service's key in the graph. */
  key?: string;
  /** Where its code lies. A database that is run from an image has none. */
  folder?: string;
  /** The names of the variables that it is given. */
  sets: string[];
}

export interface PackageOverview extends Cited {
  key: string;
  ecosystem: string;
  name: string;
  role: "provided" | "runtime" | "development";
  version?: string;
  /** The other repositories of the workspace that provide it. */
  providers: string[];
}

/** What a repository's product holds. Its tests, examples and vendored code count only in `languages` and `folders`. */
export interface RepositoryOverview {
  path: string;
  name: string;
  /** The name of its page. */
  page: string;
  head?: string;
  stale: boolean;
  dirty: boolean;
  /** The first paragraph of its README. */
  summary?: Cited & { text: string };
  files: number;
  /** Programming languages, the most used first. */
  languages: { language: string; files: number }[];
  /** Where the code lies. */
  folders: { path: string; files: number; withSubfolders: boolean; role: string }[];
  entryPoints: (Cited & { name: string; target?: string })[];
  /** `users` counts the product's files that import it or use its declarations. The mentions are of `symbols`. */
  centralFiles: (Cited & Mentioned & { users: number; symbols: string[] })[];
  endpoints: EndpointOverview[];
  /** Its web projects whose endpoints are missing. */
  unmapped: UnmappedProject[];
  /** Its calls through HTTP clients, and the repositories that serve each. */
  requests: (Cited & { method: string; url: string; servedBy: string[] })[];
  /** RPCs and topics. */
  channels: ChannelOverview[];
  /** Tables and collections. */
  tables: StoreOverview[];
  packages: PackageOverview[];
  environment: (Cited & { name: string })[];
  /** What it is made of, where that is more than one service or project. */
  components: ComponentOverview[];
  /** Between its components, by their names. */
  componentLinks: RepositoryLink[];
}

/** One repository's or component's use of another, cited at its first instance. */
export interface RepositoryLink extends Cited {
  from: string;
  to: string;
  through: "package" | "import" | "endpoint" | "rpc" | "topic" | "table" | "dependency";
  basis: "proven" | "possible";
  /** The packages, files, endpoints, RPCs, topics, tables or services. */
  names: string[];
}

export interface Overview {
  name: string;
  repositories: RepositoryOverview[];
  links: RepositoryLink[];
}

export interface WikiPage {
  /** A file name. The workspace's page comes first. */
  name: string;
  markdown: string;
}

export interface Wiki {
  pages: WikiPage[];
  overview: Overview;
  /** Present if the pages were written. `folder` is absolute, and `removed` names our own outdated pages. */
  written?: { folder: string; removed: string[] };
}
