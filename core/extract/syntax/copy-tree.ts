/**
 * Copies a tree by reading tree-sitter's own structures from WebAssembly memory, which is several times
 * quicker than its cursor. The offsets below belong to the pinned version; a test compares the copy with
 * the cursor's view for every grammar.
 */
import type { Language, Tree } from "web-tree-sitter";
import { SyntaxNode } from "./node.ts";

/** Byte offsets in `TSLanguage`. */
const LANGUAGE = { maxAliases: 36, fieldSlices: 64, fieldEntries: 68, symbolFlags: 72, aliases: 84 };
/** Byte offsets in `SubtreeHeapData`. Its children lie just before it. */
const HEAP = {
  padding: 4,
  paddingRows: 8,
  size: 16,
  rows: 20,
  children: 36,
  symbol: 40,
  flags: 44,
  production: 66,
};
const HEAP_EXTRA = 0b100;
/** A small token lives in the eight bytes of its `Subtree`, in place of a pointer. */
const INLINE = { symbol: 1, paddingRows: 5, padding: 6, size: 7 };
const IS_INLINE = 0b1;
const INLINE_EXTRA = 0b1000;
const SUBTREE_BYTES = 8;
const ERROR_SYMBOL = 0xffff;

/** Fixed limits, so that what is cut off does not depend on a runtime's stack. */
const MAX_DEPTH = 400;
const MAX_DEPTH_WITH_HIDDEN = 2400;

const PUNCTUATION: ReadonlySet<string> = new Set("()[]{},.;:\"'`\n");

type SymbolUse = "hidden" | "node" | "token" | "punctuation";

/** The pointer that a web-tree-sitter object wraps. */
function addressOf(handle: Language | Tree): number {
  return (handle as unknown as [number])[0];
}

export class TreeCopier {
  readonly #memory: WebAssembly.Memory;
  readonly #types: string[] = [];
  readonly #uses: SymbolUse[] = [];
  readonly #fieldNames: string[];
  readonly #maxAliases: number;
  readonly #aliases: number;
  readonly #fieldSlices: number;
  readonly #fieldEntries: number;
  #view: DataView;
  #source = "";
  #cut = false;
  #unparsed = 0;

  constructor(memory: WebAssembly.Memory, language: Language) {
    const view = new DataView(memory.buffer);
    const address = addressOf(language);
    this.#memory = memory;
    this.#view = view;
    this.#fieldNames = language.fields.map((name) => internalize(name ?? ""));
    this.#maxAliases = view.getUint16(address + LANGUAGE.maxAliases, true);
    this.#aliases = view.getUint32(address + LANGUAGE.aliases, true);
    this.#fieldSlices = view.getUint32(address + LANGUAGE.fieldSlices, true);
    this.#fieldEntries = view.getUint32(address + LANGUAGE.fieldEntries, true);
    const flags = view.getUint32(address + LANGUAGE.symbolFlags, true);
    for (let symbol = 0; symbol < language.types.length; symbol++) {
      const type = internalize(language.types[symbol] ?? "");
      this.#types.push(type);
      if (!view.getUint8(flags + symbol * 3)) this.#uses.push("hidden");
      else if (view.getUint8(flags + symbol * 3 + 1)) this.#uses.push("node");
      else this.#uses.push(PUNCTUATION.has(type) ? "punctuation" : "token");
    }
  }

  copy(tree: Tree, source: string): { root: SyntaxNode; cut: boolean; unparsed: number } {
    this.#view = new DataView(this.#memory.buffer);
    this.#source = source;
    this.#cut = false;
    this.#unparsed = 0;
    const { type, startPosition, endPosition, startIndex, endIndex } = tree.rootNode;
    const lines = [startPosition.row + 1, endPosition.row + 1] as const;
    const root = new SyntaxNode(source, type, "", undefined, startIndex, endIndex, ...lines);
    const subtree = this.#view.getUint32(addressOf(tree), true);
    if (!(subtree & IS_INLINE)) this.#copyChildren(subtree, root, "", 0, 1, 0, 0);
    return { root, cut: this.#cut, unparsed: type === "ERROR" ? source.length : this.#unparsed };
  }

  /** `offset` (in bytes) and `firstLine` say where the subtree's leading white space starts. */
  #copyChildren(
    subtree: number,
    parent: SyntaxNode,
    inheritedRole: string,
    offset: number,
    firstLine: number,
    depth: number,
    depthWithHidden: number,
  ): void {
    const view = this.#view;
    const count = view.getUint32(subtree + HEAP.children, true);
    if (count === 0) return;
    if (depth > MAX_DEPTH || depthWithHidden > MAX_DEPTH_WITH_HIDDEN) {
      this.#cut = true;
      return;
    }
    const production = view.getUint16(subtree + HEAP.production, true);
    let end = offset;
    let endLine = firstLine;
    let position = 0;
    for (let slot = subtree - count * SUBTREE_BYTES; slot < subtree; slot += SUBTREE_BYTES) {
      const child = view.getUint32(slot, true);
      const inline = (child & IS_INLINE) !== 0;
      const before = end;
      const lineBefore = endLine;
      let symbol: number;
      let start: number;
      let line: number;
      let extra: number;
      if (inline) {
        symbol = view.getUint8(slot + INLINE.symbol);
        extra = child & INLINE_EXTRA;
        start = before + view.getUint8(slot + INLINE.padding);
        line = lineBefore + (view.getUint8(slot + INLINE.paddingRows) & 0xf);
        end = start + view.getUint8(slot + INLINE.size);
        endLine = line;
      } else {
        symbol = view.getUint16(child + HEAP.symbol, true);
        extra = view.getUint8(child + HEAP.flags) & HEAP_EXTRA;
        start = before + view.getUint32(child + HEAP.padding, true);
        line = lineBefore + view.getUint32(child + HEAP.paddingRows, true);
        end = start + view.getUint32(child + HEAP.size, true);
        endLine = line + view.getUint32(child + HEAP.rows, true);
      }

      let role = "";
      if (!extra) {
        role = inheritedRole;
        if (production !== 0) {
          symbol = this.#aliasAt(production, position) || symbol;
          role = this.#roleAt(production, position) || role;
        }
        position++;
      } else if (symbol !== ERROR_SYMBOL) continue;

      const use = symbol === ERROR_SYMBOL ? "node" : (this.#uses[symbol] ?? "hidden");
      const type = this.#types[symbol] ?? "ERROR";
      if (use === "node") {
        const node = new SyntaxNode(this.#source, type, role, parent, start >> 1, end >> 1, line, endLine);
        parent.addChild(node);
        if (symbol === ERROR_SYMBOL) this.#unparsed += node.to - node.from;
        // A link of a chain of calls is two nodes, and counts once: some routers are one chain of hundreds.
        const levels = role === "function" && parent.role !== "function" ? 0 : 1;
        if (!inline)
          this.#copyChildren(child, node, "", before, lineBefore, depth + levels, depthWithHidden + 1);
      } else if (use === "token") {
        parent.addToken(type);
      } else if (use === "hidden" && !inline) {
        this.#copyChildren(child, parent, role, before, lineBefore, depth, depthWithHidden + 1);
      }
    }
  }

  #aliasAt(production: number, position: number): number {
    return this.#view.getUint16(this.#aliases + (production * this.#maxAliases + position) * 2, true);
  }

  #roleAt(production: number, position: number): string {
    if (this.#fieldSlices === 0) return "";
    const view = this.#view;
    const first = this.#fieldEntries + view.getUint16(this.#fieldSlices + production * 4, true) * 4;
    const end = first + view.getUint16(this.#fieldSlices + production * 4 + 2, true) * 4;
    for (let entry = first; entry < end; entry += 4) {
      const inherited = view.getUint8(entry + 3);
      if (!inherited && view.getUint8(entry + 2) === position) {
        return this.#fieldNames[view.getUint16(entry, true)] ?? "";
      }
    }
    return "";
  }
}

/** Engines keep one copy of a property key, so comparing it with a literal is comparing two pointers. */
function internalize(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}
