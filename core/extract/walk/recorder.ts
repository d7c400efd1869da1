import { lineStarts } from "../../base/lines.ts";
import {
  BUILTIN,
  type Expr,
  type Naming,
  type Reference,
  type ReferenceRelation,
  TOP_LEVEL,
  UNKNOWN,
} from "../code.ts";
import { emptyFacts, type Facts, type Import } from "../facts.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { Expressions } from "./expressions.ts";
import { Scopes } from "./scopes.ts";

/** How many parts of a literal are searched for inline functions. */
const MAX_CONTEXT_SEARCH = 64;
const MAX_WRITTEN = 4;

/** A name and where it stands. A syntax node is one. */
export interface Name {
  text: string;
  line: number;
  /** Its offset in the file, if the source spells it. */
  from?: number | undefined;
}

/** The last `text` within what was written, such as the class in a qualified name or a symbol without its colon. */
export function nameWithin(written: Name, text: string): Name {
  const at = written.text.lastIndexOf(text);
  if (at < 0 || written.from === undefined) return { text, line: written.line };
  const line = written.line + written.text.slice(0, at).split("\n").length - 1;
  return { text, line, from: written.from + at };
}

type Place = Omit<Name, "text">;

/** Records what code uses: names, members, calls and imports. `Walker` adds what it declares. */
export abstract class Recorder {
  protected readonly facts: Facts = emptyFacts();
  /** Builds expressions without recording a reference. */
  readonly make = new Expressions(this.facts.code);
  readonly scopes = new Scopes(this.make);
  /** The declaration that references are attributed to. */
  protected owner = TOP_LEVEL;
  #lastUsed = UNKNOWN;
  #lastPlace: Place = { line: 0 };
  readonly #lineStarts: number[];
  /** The file as it was written, before anything was rewritten for the grammar. */
  readonly source: string;

  constructor(source: string) {
    this.source = source;
    this.#lineStarts = lineStarts(source);
  }

  abstract visit(node: SyntaxNode | undefined): Expr;

  visitAll(nodes: readonly SyntaxNode[] | undefined): Expr[] {
    return nodes ? nodes.map((node) => this.visit(node)) : [];
  }

  visitChildren(node: SyntaxNode | undefined): void {
    if (!node) return;
    const { children } = node;
    for (let at = 0; at < children.length; at++) this.visit(children[at]);
  }

  /** A use of a name. */
  name(name: Name): Expr {
    const known = this.facts.code.expressions.length;
    const expr = this.scopes.read(name.text, this.owner);
    if (expr >= known) return this.refer(expr, name);
    // A local variable matters only if it is called next.
    this.#lastUsed = expr;
    this.#lastPlace = name;
    return expr;
  }

  /** A use of what a test runner provides under a name. */
  fixture(name: Name): Expr {
    return this.refer(this.make.add({ kind: "fixture", name: name.text, index: this.owner }), name);
  }

  /** What a name means here, without recording a use of it. */
  mention(name: string): Expr {
    return this.scopes.read(name, this.owner);
  }

  /** A use of a member. */
  member(of: Expr, name: Name | undefined): Expr {
    return name ? this.refer(this.make.member(of, name.text), name) : UNKNOWN;
  }

  refer(target: Expr, place: Place): Expr {
    const column = this.columnOf(place);
    this.facts.code.references.push({
      relation: "references",
      target,
      line: place.line,
      column,
      owner: this.owner,
    });
    this.#lastUsed = target;
    this.#lastPlace = place;
    return target;
  }

  /** Notes where a name is written for `target` without being a use of it. */
  naming(role: Naming["role"], name: Name | undefined, target: Expr): Expr {
    if (name) {
      this.facts.code.namings.push({
        role,
        name: name.text,
        target,
        line: name.line,
        column: this.columnOf(name),
      });
    }
    return target;
  }

  protected columnOf({ line, from = -1 }: Place): number {
    return Math.max(0, from - (this.#lineStarts[line - 1] ?? 0) + 1);
  }

  /** Calls the name or member that was used last, and visits the arguments. */
  call(callee: Expr, argumentNodes: readonly SyntaxNode[] | undefined, kind: "call" | "new" = "call"): Expr {
    const reference = this.#referenceTo(callee);
    const items = this.visitAll(argumentNodes);
    const call = this.make.add({ kind, of: callee, items });
    if (reference) {
      reference.relation = "calls";
      reference.target = call;
    }
    for (let position = 0; position < items.length; position++) {
      const item = items[position] ?? UNKNOWN;
      if (this.#takesContext(item))
        this.expect(item, this.make.add({ kind: "argument", of: call, position }));
    }
    return call;
  }

  /** Changes the relation of the reference that was recorded for a name, member or `instance` of one. */
  relate(relation: ReferenceRelation, expr: Expr): Expr {
    const expression = this.make.at(expr);
    const target = expression.kind === "instance" ? expression.of : expr;
    const { references } = this.facts.code;
    for (let at = references.length - 1; at >= 0; at--) {
      const reference = references[at];
      if (!reference || reference.target < target) break;
      if (reference.target === target) reference.relation = relation;
    }
    return expr;
  }

  /** Says what type is demanded of a value, which types the parameters of the inline functions in it. */
  expect(value: Expr, type: Expr): void {
    const expression = this.make.at(value);
    this.written(value, type);
    if (expression.kind === "function") {
      const callable = this.facts.code.callables[expression.index];
      if (callable?.expected !== UNKNOWN) return;
      callable.expected = type;
      if (this.#takesContext(callable.returns)) this.expect(callable.returns, this.make.call(type));
    } else if (expression.kind === "list") {
      for (const [position, item] of expression.items.entries()) {
        if (this.#takesContext(item)) this.expect(item, this.make.item(type, position));
      }
    } else if (expression.kind === "entry") {
      this.expect(expression.of, type);
    } else if (expression.kind === "object") {
      for (const item of expression.items) {
        const entry = this.make.at(item);
        if (entry.kind === "entry" && this.#takesContext(entry.of)) {
          this.expect(entry.of, this.make.member(type, entry.name));
        }
      }
    }
  }

  /** Keeps the value that a declared type stands in for. */
  written(value: Expr, type: Expr, most = MAX_WRITTEN): void {
    if (value <= BUILTIN || type <= BUILTIN || this.make.at(type).kind === "argument") return;
    const values = this.facts.code.written.get(type) ?? [];
    if (values.length < most) this.facts.code.written.set(type, [...values, value]);
  }

  /** Keeps the parts of a value, for value flow. */
  withParts(value: Expr, parts: Expr[]): Expr {
    if (value > BUILTIN && parts.length > 0) this.facts.code.parts.set(value, parts);
    return value;
  }

  /** A value of one of the language's own types. The binder goes by the type, and value flow by the value. */
  builtinHolding(value: Expr): Expr {
    if (value <= BUILTIN) return BUILTIN;
    const type = this.make.add({ kind: "builtin" });
    this.written(value, type);
    return type;
  }

  /** Records an import and returns the module. */
  import(specifier: string, line: number, details?: Partial<Pick<Import, "kind" | "form">>): Expr {
    const { imports } = this.facts.module;
    imports.push({ specifier, line, kind: "import", names: [], form: "", ...details });
    return this.make.add({ kind: "import", index: imports.length - 1 });
  }

  /** A name taken from a module that `import` returned. */
  take(module: Expr, name: string): Expr {
    const expression = this.make.at(module);
    if (expression.kind === "import") this.facts.module.imports[expression.index]?.names.push(name);
    return this.make.member(module, name);
  }

  /** Gives a local name to something imported. */
  alias(name: string, value: Expr): void {
    this.scopes.define(name, value, "named");
  }

  export(name: string, value: Expr): void {
    const { exports } = this.facts.code;
    const earlier = exports.get(name);
    exports.set(name, earlier === undefined ? value : this.make.either([earlier, value]));
  }

  /** Makes all members of a module or type usable by their bare names. */
  open(module: Expr): void {
    this.facts.code.opened.push(module);
  }

  /** Passes on all exports of a module. */
  forward(module: Expr): void {
    this.facts.code.forwarded.push(module);
  }

  /** Says that the file belongs to a package or namespace. */
  namespace(name: string): void {
    const { namespaces } = this.facts.module;
    if (!namespaces.includes(name)) namespaces.push(name);
  }

  #referenceTo(callee: Expr): Reference | undefined {
    if (callee !== this.#lastUsed) return undefined;
    const { references } = this.facts.code;
    const last = references[references.length - 1];
    if (last?.target === callee && last.line === this.#lastPlace.line) return last;
    if (callee === UNKNOWN) return undefined;
    this.refer(callee, this.#lastPlace);
    return references[references.length - 1];
  }

  /** Whether a value is, or holds, an inline function that nothing has typed yet. */
  #takesContext(value: Expr): boolean {
    const { kind } = this.make.at(value);
    if (kind !== "function" && kind !== "entry" && kind !== "object" && kind !== "list") return false;
    const pending = [value];
    for (const expr of pending) {
      const expression = this.make.at(expr);
      if (expression.kind === "function" && this.facts.code.callables[expression.index]?.expected === UNKNOWN)
        return true;
      if (expression.kind === "entry") pending.push(expression.of);
      const parts = expression.kind === "object" || expression.kind === "list" ? expression.items : [];
      if (pending.length < MAX_CONTEXT_SEARCH) pending.push(...parts.slice(0, MAX_CONTEXT_SEARCH));
    }
    return false;
  }
}
