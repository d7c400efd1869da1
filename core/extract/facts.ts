import { type CodeFacts, emptyCode } from "./code.ts";
import type { Mention } from "./mentions/mention.ts";

export const DECLARATION_KINDS = [
  "function",
  "method",
  "class",
  "interface",
  "struct",
  "enum",
  "trait",
  "type",
  "module",
  "constant",
  "variable",
  "field",
  "macro",
  "table",
  "model",
  "heading",
] as const;

export type DeclarationKind = (typeof DECLARATION_KINDS)[number];

export interface Declaration {
  name: string;
  kind: DeclarationKind;
  /** The line that holds the name. */
  line: number;
  /** Of the name: 1-based, in UTF-16 units. Absent where it is not known. */
  column?: number;
  /** The whole declaration, with its decorators and modifiers but not the comment above it. */
  start: number;
  end: number;
  /** The dotted name of the type or function it belongs to, such as a Go method's receiver. */
  container?: string;
  /** The index of the declaration it lies in. A Go method has a container but no parent. */
  parent?: number;
  /** The last line of what comes before the body. */
  signatureEnd: number;
  /** Whether code outside its file or type is meant to use it. */
  exported: boolean;
}

export const IMPORT_KINDS = [
  "import",
  "reexport",
  /** Loaded for what it does: it binds no name. */
  "side-effect",
  /** Loaded at run time, by a literal specifier. */
  "dynamic",
  /** Loaded at run time, by a specifier that cannot be read from the source. Its `specifier` is empty. */
  "computed",
  /** Named on the way to something else, like `a` in Python's `import a.b` or a folder on `sys.path`. No edge. */
  "implied",
  /** Every file that a pattern matches. */
  "glob",
  /** A file that is started or located by its path, such as a worker. None of its exports is bound. */
  "path",
] as const;

export type ImportKind = (typeof IMPORT_KINDS)[number];

/** Whether an import takes files whole, so that no name shows what is used of them. */
export function takesWhole({ kind }: Import): boolean {
  return kind === "glob" || kind === "path";
}

/** The word in an import's `form` which says that a name is left out of all that it takes. */
export const hiding = (name: string) => `-${name}`;

export interface Import {
  /** The module, package or file as the source spells it, without the names taken from it. */
  specifier: string;
  kind: ImportKind;
  line: number;
  /** The names taken from it, as it exports them. Empty when it is taken whole. */
  names: string[];
  /** A language's hint to its resolver where syntax changes the search, such as "require". Often empty. */
  form: string;
}

/** The `form` of an import that is only a module's name in code. It makes an edge if that module is the workspace's. */
export const NAMED_IN_CODE = "named";
/** The `form` of an import that is a part of other code, and no statement of its own. */
export const INLINE = "inline";

/** The `form` of the `implied` import by which a Python package says that other roots add to it. */
export const SHARED_PACKAGE = "shared package";

/** What the `form` of a `glob` import holds, as JSON. */
export interface GlobForm {
  /** Further patterns, for the files that are left out. */
  without?: string[];
  /** A pattern for the path from the specifier's folder, starting with "./". Its stars also match slashes. */
  filter?: string;
  ignoresCase?: boolean;
  /** Names that start with a dot match too. */
  matchesHidden?: boolean;
  /** More files match than are loaded. */
  isLoose?: boolean;
  /** It stands for a specifier with holes, so its extension may be left out or be that of compiled code. */
  isTemplate?: boolean;
}

/** How a file connects to others. Small enough to read for a whole workspace. */
export interface ModuleFacts {
  /** The packages or namespaces that the file declares itself part of. */
  namespaces: string[];
  imports: Import[];
  /** The keys of `CodeFacts.exports`. */
  exportedNames: string[];
}

export type StructureProblem = "unsupported-language" | "syntax-error" | "parser-failed" | "not-parsed";

/** What one file says, from its content and language alone. Lines are 1-based and ranges inclusive. */
export interface Facts {
  /** In source order, an outer declaration before those inside it. */
  declarations: Declaration[];
  module: ModuleFacts;
  code: CodeFacts;
  /** Stored only as terms. */
  mentions: Mention[];
  problem?: StructureProblem;
}

export function emptyFacts(problem?: StructureProblem): Facts {
  const module = { namespaces: [], imports: [], exportedNames: [] };
  return { declarations: [], module, code: emptyCode(), mentions: [], ...(problem && { problem }) };
}

const TYPE_KINDS: ReadonlySet<DeclarationKind> = new Set([
  "class",
  "interface",
  "struct",
  "enum",
  "trait",
  "type",
]);

export function isType(kind: DeclarationKind): boolean {
  return TYPE_KINDS.has(kind);
}

export function qualifiedName(declaration: Pick<Declaration, "name" | "container">): string {
  return declaration.container ? `${declaration.container}.${declaration.name}` : declaration.name;
}
