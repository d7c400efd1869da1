import {
  type Document,
  isMap,
  isScalar,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type Scalar,
  visit,
} from "yaml";
import { cached } from "../../base/remember.ts";

/** A keyed part of a document. */
export interface Part {
  name: string;
  pointer: string;
  start: number;
  end: number;
  value: unknown;
}

/** A document whose parts can be found by JSON pointer, with their lines. JSON is YAML too, so one parser reads both. */
export class PointerDocument {
  readonly root: Part;
  readonly parsed: Document;
  readonly #lines = new LineCounter();
  readonly #children = new Map<Part, Map<string, Part>>();

  /** Throws if the text cannot be parsed. */
  constructor(text: string) {
    this.parsed = parseDocument(text, { lineCounter: this.#lines, uniqueKeys: false, prettyErrors: false });
    const [error] = this.parsed.errors;
    if (error) throw new Error(`line ${this.#lineAt(error.pos[0])}: ${error.message}`);
    this.root = { name: "", pointer: "#", start: 1, end: 1, value: this.parsed.contents };
  }

  child(parent: Part | undefined, name: string): Part | undefined {
    return parent && this.#childrenByName(parent).get(name);
  }

  children(parent: Part | undefined): Part[] {
    return parent ? [...this.#childrenByName(parent).values()] : [];
  }

  text(parent: Part, name: string): string | undefined {
    const value = this.child(parent, name)?.value;
    return isScalar(value) ? String(value.value) : undefined;
  }

  /** Undefined for a pointer into another document. */
  at(pointer: string): Part | undefined {
    const [top, ...names] = pointer
      .split("/")
      .map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (top !== "#" || names.length === 0) return undefined;
    return names.reduce((part: Part | undefined, name) => this.child(part, name), this.root);
  }

  #childrenByName(parent: Part): Map<string, Part> {
    return cached(this.#children, parent, () => {
      const pairs = isMap(parent.value) ? (parent.value.items as Pair<Scalar, Node | null>[]) : [];
      return new Map(pairs.map((pair) => this.#partOf(parent, pair)).map((part) => [part.name, part]));
    });
  }

  #partOf(parent: Part, { key, value }: Pair<Scalar, Node | null>): Part {
    const name = String(key?.value);
    const pointer = `${parent.pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    const start = this.#lineAt(key?.range?.[0] ?? 0);
    return { name, pointer, start, end: Math.max(start, this.#lineAt((value?.range?.[1] ?? 1) - 1)), value };
  }

  #lineAt(offset: number): number {
    return this.#lines.linePos(offset).line;
  }
}

/** Every `$ref` inside a part, as it is written. */
export function referencesIn({ value }: Part): string[] {
  const found: string[] = [];
  visit(value as Node | null, {
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === "$ref" && isScalar(value)) found.push(String(value.value));
    },
  });
  return found;
}
