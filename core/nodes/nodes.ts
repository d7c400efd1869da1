import type { DeclaredKind, GraphEdge, GraphNode } from "../api/graph.ts";
import { addTo } from "../base/groups.ts";
import { lastCovering } from "../base/ranges.ts";
import { cached } from "../base/remember.ts";
import { TOP_LEVEL } from "../extract/code.ts";
import { type Declaration, type DeclarationKind, qualifiedName } from "../extract/facts.ts";
import type { Site } from "../link/bind/index.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";

/** Headings are not code, and a table's key has no path, so neither is a node of this kind. */
const NODE_KINDS: Partial<Record<DeclarationKind, DeclaredKind>> = {
  function: "function",
  method: "function",
  macro: "function",
  class: "type",
  interface: "type",
  struct: "type",
  enum: "type",
  trait: "type",
  type: "type",
  module: "type",
  model: "type",
  constant: "variable",
  variable: "variable",
  field: "variable",
};

export function repoNode(path: string): GraphNode {
  return { key: `repo:${path}`, kind: "repo" };
}

export function fileNode({ path }: IndexedFile): GraphNode {
  return { key: `file:${path}`, kind: "file", path, line: 1 };
}

export function fileOf(snapshot: Snapshot, { kind, path }: GraphNode): IndexedFile | undefined {
  return kind === "file" && path !== undefined ? snapshot.fileAt(path) : undefined;
}

/** The nodes of one file's declarations. Overloads and redefinitions share a node, cited at the first. */
export class FileNodes {
  /** By declaration index. */
  readonly nodes: (GraphNode | undefined)[];
  readonly #file: IndexedFile;
  readonly #declarations: readonly Declaration[];
  readonly #byKey = new Map<string, { node: GraphNode; indexes: number[] }>();
  #owners: Map<string, number[]> | undefined;

  #covering: ((line: number) => number) | undefined;

  constructor(file: IndexedFile, declarations: readonly Declaration[]) {
    this.#file = file;
    this.#declarations = declarations;
    this.nodes = declarations.map((declaration, index) => {
      const kind = NODE_KINDS[declaration.kind];
      if (!kind) return undefined;
      const key = `${kind}:${file.path}#${qualifiedName(declaration)}`;
      const node = { key, kind, path: file.path, line: declaration.line, declaredAs: declaration.kind };
      const entry = this.#byKey.get(key) ?? { node, indexes: [] as number[] };
      this.#byKey.set(key, entry);
      entry.indexes.push(index);
      return entry.node;
    });
  }

  get distinct(): GraphNode[] {
    return Array.from(this.#byKey.values(), ({ node }) => node);
  }

  withKey(key: string): GraphNode | undefined {
    return this.#byKey.get(key)?.node;
  }

  indexesOf(key: string): readonly number[] {
    return this.#byKey.get(key)?.indexes ?? [];
  }

  /** The declaration's node, or that of the nearest one around it that is `wanted`, or else the file's. */
  around(declaration: number, wanted: (node: GraphNode) => boolean = () => true): GraphNode {
    for (let at = declaration; at !== TOP_LEVEL; at = this.#declarations[at]?.parent ?? TOP_LEVEL) {
      const node = this.nodes[at];
      if (node && wanted(node)) return node;
    }
    return fileNode(this.#file);
  }

  /** The declarations whose code may count as a node's, since it is the nearest node or function around them. */
  ownersOf(key: string): readonly number[] {
    if (!this.#owners) {
      this.#owners = new Map();
      for (const index of [TOP_LEVEL, ...this.#declarations.keys()]) {
        const holders = new Set([this.around(index).key, this.around(index, isFunction).key]);
        for (const holder of holders) addTo(this.#owners, holder, index);
      }
    }
    return this.#owners.get(key) ?? [];
  }

  /** The innermost node that covers a line. */
  atLine(line: number): GraphNode {
    return this.around(this.declarationAt(line));
  }

  /** The index of the innermost declaration that covers a line, or `TOP_LEVEL`. */
  declarationAt(line: number): number {
    this.#covering ??= lastCovering(this.#declarations);
    return this.#covering(line);
  }
}

const isFunction = ({ kind }: GraphNode) => kind === "function";

const nodesByFile = () => new Map<number, FileNodes>();

export function nodesIn(snapshot: Snapshot, file: IndexedFile): FileNodes {
  return cached(snapshot.memo(nodesByFile), file.id, () => new FileNodes(file, snapshot.declarations(file)));
}

export function nodeAt(snapshot: Snapshot, { file, declaration }: Site): GraphNode {
  return nodesIn(snapshot, file).around(declaration);
}

/** What an edge needs to cite a site, if that is a later overload of a function. */
export function overloadAt(snapshot: Snapshot, site: Site): Pick<GraphEdge, "toLine"> {
  const node = nodesIn(snapshot, site.file).nodes[site.declaration];
  const line = node?.kind === "function" && snapshot.declarations(site.file)[site.declaration]?.line;
  return line && line !== node.line ? { toLine: line } : {};
}

/** The node that code at a site acts as: the function around it, or else its file. */
export function callerAt(snapshot: Snapshot, { file, declaration }: Site): GraphNode {
  return nodesIn(snapshot, file).around(declaration, isFunction);
}

/** The declarations behind a function, type or variable node. Other nodes have none. */
export function sitesOf(snapshot: Snapshot, { key, path, declaredAs }: GraphNode): Site[] {
  const file = declaredAs && path !== undefined ? snapshot.fileAt(path) : undefined;
  if (!file) return [];
  return nodesIn(snapshot, file)
    .indexesOf(key)
    .map((declaration) => ({ file, declaration }));
}

/** The file that a file, function, type or variable node is or lies in. */
export function fileAround(snapshot: Snapshot, node: GraphNode): IndexedFile | undefined {
  return fileOf(snapshot, node) ?? sitesOf(snapshot, node)[0]?.file;
}

/** The declarations whose code may count as that of a file, function, type or variable node. */
export function codeSitesOf(snapshot: Snapshot, node: GraphNode): Site[] {
  const file = fileAround(snapshot, node);
  if (!file) return [];
  return nodesIn(snapshot, file)
    .ownersOf(node.key)
    .map((declaration) => ({ file, declaration }));
}

/** A node's name without its kind and file: `Type.method`, a file's path, or `GET /bills`. */
export function nameOfNode({ key, kind, path = "", declaredAs }: GraphNode): string {
  return key.slice(kind.length + 1 + (declaredAs ? path.length + 1 : 0));
}
