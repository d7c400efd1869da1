import type { DeclarationKind } from "../extract/facts.ts";
import type { QueryInput } from "./common.ts";
import type { Receipt } from "./receipt.ts";

export const IMPACT_FORMATS = ["text", "json", "markdown", "agent", "tests", "commands"] as const;

export type ImpactFormat = (typeof IMPACT_FORMATS)[number];
export type ImpactBasis = "proven" | "possible";

/** With no argument, the change is the uncommitted work. `paths` alone and `diff` need no git. */
export interface ImpactInput extends QueryInput {
  /**
   * `PATH`, `PATH:LINE`, `PATH:START-END`, `PATH#symbol` or a folder. Alone, they are the change. Beside `base`,
   * `head`, `staged` or `diff`, they narrow it to those files and folders.
   */
  paths?: string | string[];
  /** Compare with the commit at which the work branched off this one. */
  base?: string;
  /** The commit that ends the change. Without `base`, the change is that commit alone. */
  head?: string;
  staged?: boolean;
  /** The text of a unified diff, applied to the workspace or not yet. */
  diff?: string;
  format?: ImpactFormat;
  /** Leave `untracedTests` empty, so that only the traced tests are printed. */
  tracedOnly?: boolean;
  /** The most entries in `paths`. */
  limit?: number;
  /** The most test cases to list for each test file. */
  cases?: number;
}

export interface ImpactChange {
  path: string;
  /** A declaration as `Container.name`, a setting such as `scripts.test`, or an operation such as `GET /bills`. */
  symbol?: string;
  /** A line of the working tree, unless `lineIn` says otherwise. */
  line: number;
  lineIn?: "old-text" | "patch";
  status: "added" | "modified" | "deleted" | "renamed";
  kind: DeclarationKind | "module-code" | "import" | "configuration" | "script" | "operation" | "file";
  /** The earlier name of a renamed declaration, or path of a renamed file. */
  from?: string;
}

export interface ImpactTest {
  path: string;
  basis: ImpactBasis;
  /** Orders the tests, from 0 to 1. It is not a probability. */
  score: number;
  /** The test cases that are known to reach the change. Set-up code may bring the file's others to it too. */
  cases: { name: string; line: number }[];
  /** How many there are: `cases` holds the nearest, by default 20. */
  caseCount: number;
}

/** A test that no path leads to, but that a boundary could hide. */
export interface UntracedTest {
  path: string;
  /** An index into `Impact.boundaries`. */
  boundary: number;
}

/** A command that runs some tests. It is only printed. */
export interface TestCommand {
  /** Such as `vitest` or `cargo`. */
  runner: string;
  /** Where the runner is started. */
  folder: string;
  /** One line for a POSIX shell, from the folder that the question was asked in. */
  command: string;
  /** The test files that it is for. A runner that cannot select files runs others with them. */
  tests: string[];
}

/** A registration is a candidate: it does not prove that the route is served. */
export interface ImpactEndpoint {
  key: string;
  path: string;
  line: number;
  basis: ImpactBasis;
  /** Where code other than tests requests it, if any does. */
  requestedBy?: { path: string; line: number; basis: ImpactBasis }[];
}

export interface ImpactStep {
  path: string;
  line: number;
  symbol?: string;
  /** How this step depends on the one before. The first is `changed`. */
  relation: string;
  /** Why the step is only possible. */
  doubt?: string;
  lineIn?: "old-text" | "patch";
}

export interface ImpactPath {
  /** A test file's path, or the key of an endpoint, RPC or topic. */
  to: string;
  basis: ImpactBasis;
  /** From the change to the test or endpoint. */
  evidence: ImpactStep[];
}

/** The most important first. */
export const BOUNDARY_REASONS = [
  "repository-snapshot-mismatch",
  "repository-not-compared",
  "patch-mismatch",
  "traversal-limit",
  "unbound-mention",
  "changed-lockfile",
  "unindexed-file",
  "unsupported-language",
  "syntax-error",
  "unrecognised-declaration",
  "indirect-mention",
  "loaded-by-convention",
  "unmapped-routes",
  "unresolved-module",
  "ambiguous-star-export",
  "several-package-conditions",
  "several-modules",
  "unresolved-namespace-use",
  "side-effect-import",
  "runtime-module-loading",
  "browser-test",
  "subprocess-test",
  "unmatched-request",
] as const;

export type BoundaryReason = (typeof BOUNDARY_REASONS)[number];

/** A place past which the change may reach more than is listed. */
export interface ImpactBoundary {
  path: string;
  line?: number;
  reason: BoundaryReason;
  /** One sentence for a reader. */
  detail: string;
}

export interface Impact {
  status: "draft";
  execution: "not-run";
  /** What was taken as the change. */
  source: { kind: "uncommitted" | "staged" | "commits" | "patch" | "named"; base?: string; head?: string };
  changes: ImpactChange[];
  /** Likeliest first. No limit cuts this list. */
  tests: ImpactTest[];
  /** The other tests that could be affected. No limit cuts this list either. */
  untracedTests: UntracedTest[];
  endpoints: ImpactEndpoint[];
  /** The RPCs and topics whose handler or contract is reached. `requestedBy` holds their senders. */
  channels: ImpactEndpoint[];
  paths: ImpactPath[];
  boundaries: ImpactBoundary[];
  /** How many more there are than are listed. */
  omitted: { paths: number; boundaries: number };
  /** The index's receipt, with counts by reason in place of its lists. */
  receipt: Pick<
    Receipt,
    "fingerprint" | "discovery" | "inventoryComplete" | "inventoryFiles" | "indexedFiles" | "parsedFiles"
  > & { skipped: Record<string, number>; partial: Record<string, number> };
  format: ImpactFormat;
  /** What `--format commands` prints, if that was the format. */
  commands?: TestCommand[];
  /** With `commands`, the test files that none of them runs. */
  testsWithoutRunner?: string[];
  /** What `--format agent` prints, if that was the format. */
  handoff?: Handoff;
}

/** The test files to run for a change: the traced ones, likeliest first, then those that a boundary could hide. */
export function testsToRun({ tests, untracedTests }: Pick<Impact, "tests" | "untracedTests">): string[] {
  return [...tests, ...untracedTests].map(({ path }) => path);
}

/** At most 4,096 bytes of JSON. What does not fit is left out whole, and named in `dropped`. */
export interface Handoff {
  version: 1;
  status: "draft";
  execution: "not-run";
  fingerprint: string;
  counts: Record<string, number>;
  /** The likeliest test files, as many as fit. */
  tests?: string[];
  /** Then those that a boundary could hide, as many as fit. */
  untracedTests?: string[];
  path?: ImpactPath;
  boundary?: ImpactBoundary;
  /** A file that only the user can read, with the full result and the indexed facts behind it. */
  recovery?: string;
  dropped?: string[];
}
