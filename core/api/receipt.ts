export interface IndexInput {
  /** Rebuild every file, whether or not it changed. */
  force?: boolean;
  /** Read only the files whose size or times changed, as a query does. */
  quick?: boolean;
  /** Has no effect: call edges are always built. */
  deep?: boolean;
}

export const AGENT_NAMES = [
  "claude",
  "cursor",
  "copilot",
  "codex",
  "gemini",
  "opencode",
  "copilot-cli",
] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export interface InitInput {
  /** The coding agents to add the MCP server and instructions for. */
  agent?: AgentName | AgentName[];
  /** Set them up for all of the user's projects, and leave this workspace alone. */
  global?: boolean;
  /** Undo the set-up of these agents. With none named, undo every `init`. */
  remove?: boolean;
}

export interface AgentFile {
  /** Absolute after `global`. */
  path: string;
  outcome: "created" | "updated" | "unchanged" | "removed";
}

export interface Initialised {
  path: string;
  /** Whether this run created the folder. */
  created: boolean;
  /** Present after `remove`: whether this run removed the folder. */
  removed?: boolean;
  global?: true;
  /** The settings and instructions of the agents that were named. */
  files: AgentFile[];
  /** How those agents will start the MCP server. */
  server?: { command: string; args: string[]; env: Record<string, string> };
  /** Where the package was copied, because it was running from a temporary cache. */
  copy?: string;
}

/** What is in the index, what is not and why, and how it got there. */
export interface Receipt {
  /** From content and policy alone: equal workspaces have equal fingerprints, wherever they lie. */
  fingerprint: string;
  discovery: "git" | "filesystem" | "unavailable";
  inventoryComplete: boolean;
  /** `indexedFiles` plus the length of `skipped`. */
  inventoryFiles: number;
  indexedFiles: number;
  parsedFiles: number;
  /** How many of the indexed files each language has, the most used first. */
  languages: { language: string; files: number }[];
  bytesOnDisk: number;
  repos: {
    path: string;
    /** The commit that was checked out when the repository was indexed. */
    head?: string;
    /** Another commit is checked out now. */
    stale: boolean;
    /** It has uncommitted edits. */
    dirty: boolean;
    error?: string;
  }[];
  /** Not searchable. */
  skipped: { path: string; reason: string }[];
  /** Searchable, but its structure is missing or incomplete. */
  partial: { path: string; reason: string }[];
  /** The web projects whose endpoints are missing. Only `status` looks for them, since that means reading routes. */
  unmapped?: UnmappedProject[];
  limits: Record<string, number>;
  reuse: Reuse;
}

/** A project that depends on a web framework, and in which no route of it was found. */
export interface UnmappedProject {
  folder: string;
  framework: string;
  reason: "no-route-found" | "unsupported-framework";
  /** The manifest, and the line that names the framework. */
  path: string;
  line: number;
}

export interface Reuse {
  status: "cold" | "warm" | "incremental" | "rebuilt" | "disabled" | "unavailable";
  storage: "saved" | "unchanged" | "skipped" | "failed";
  reason?: string;
  /** Whether there was an earlier index to compare with. */
  hasBaseline: boolean;
  readFiles: number;
  readBytes: number;
  reusedFiles: number;
  rebuiltFiles: number;
  changedFiles: string[];
  /** The files that import a changed one, at any remove, through the previous or the current imports. */
  affectedImporters: string[];
}
