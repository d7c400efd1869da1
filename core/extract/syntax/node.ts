import { cached } from "../../base/remember.ts";

/** `int a, b, c` is asked for its modifiers once for each name, so a node wider than this keeps its answers. */
const WIDE = 100;
const searches = new WeakMap<SyntaxNode, Map<string, SyntaxNode[]>>();

function searchOnce(node: SyntaxNode, by: "role" | "type", wanted: string): SyntaxNode[] {
  const known = cached(searches, node, () => new Map<string, SyntaxNode[]>());
  return cached(known, `${by} ${wanted}`, () => node.children.filter((child) => child[by] === wanted));
}

/** A node of a syntax tree, as the languages' rules see it. */
export class SyntaxNode {
  readonly type: string;
  /** The name of the field it fills in its parent, or "". */
  readonly role: string;
  parent: SyntaxNode | undefined;
  /** Its index among its parent's children. */
  position: number;
  readonly line: number;
  readonly endLine: number;
  /** Offsets in UTF-16 units. */
  readonly from: number;
  readonly to: number;
  /** Its named children, without comments. */
  readonly children: readonly SyntaxNode[];
  /** Its keywords and operators. Brackets, separators and quotes are left out. */
  readonly tokens: readonly string[];
  private readonly source: string;

  constructor(
    source: string,
    type: string,
    role: string,
    children: readonly SyntaxNode[],
    tokens: readonly string[],
    from: number,
    to: number,
    line: number,
    endLine: number,
  ) {
    this.source = source;
    this.type = type;
    this.role = role;
    this.parent = undefined;
    this.position = 0;
    this.children = children;
    this.tokens = tokens;
    this.from = from;
    this.to = to;
    this.line = line;
    this.endLine = endLine;
    for (let position = 0; position < children.length; position++) {
      const child = children[position] as SyntaxNode;
      child.parent = this;
      child.position = position;
    }
  }

  get text(): string {
    return this.source.slice(this.from, this.to);
  }

  get endsWithLineBreak(): boolean {
    return this.to > this.from && this.source[this.to - 1] === "\n";
  }

  textBefore(length: number): string {
    return this.source.slice(Math.max(0, this.from - length), this.from);
  }

  textAfter(length: number): string {
    return this.source.slice(this.to, this.to + length);
  }

  startsWith(text: string): boolean {
    return this.source.startsWith(text, this.from);
  }

  get first(): SyntaxNode | undefined {
    return this.children[0];
  }

  get last(): SyntaxNode | undefined {
    return this.children[this.children.length - 1];
  }

  field(role: string): SyntaxNode | undefined {
    const { children } = this;
    if (children.length > WIDE) return searchOnce(this, "role", role)[0];
    for (let at = 0; at < children.length; at++) if (children[at]?.role === role) return children[at];
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): SyntaxNode | undefined {
    const { children } = this;
    if (children.length > WIDE) return searchOnce(this, "type", type)[0];
    for (let at = 0; at < children.length; at++) if (children[at]?.type === type) return children[at];
    return undefined;
  }

  childrenOf(type: string): SyntaxNode[] {
    if (this.children.length > WIDE) return [...searchOnce(this, "type", type)];
    return this.children.filter((child) => child.type === type);
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }
}
