import { cached } from "../../base/remember.ts";
import {
  BUILTIN,
  type Callable,
  type Definition,
  type Expr,
  type Extension,
  emptyDefinition,
  RECEIVER_POSITION,
  TOP_LEVEL,
  UNKNOWN,
} from "../code.ts";
import { type Declaration, type DeclarationKind, type Facts, isType, qualifiedName } from "../facts.ts";
import { environmentMembers } from "../mentions/environment.ts";
import { LITERALS, readLiteral } from "../mentions/literals.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { giveBasesToExtendedTypes } from "./extension-owners.ts";
import { type Name, Recorder } from "./recorder.ts";

/** Handles one type of node, visiting what it needs of the children. Returns the node's value, if it has one. */
// biome-ignore lint/suspicious/noConfusingVoidType: a rule for a statement returns nothing
export type Rule = (node: SyntaxNode, walk: Walker) => Expr | void;

/** By node type. The children of a node without a rule are visited in order. */
export type Rules = Record<string, Rule>;

/** What the walker needs to know about a language. */
export interface WalkRules {
  rules: Rules;
  /** What other files can take: what rules `export`, top-level declarations, or top-level imports as well. */
  exports: "explicit" | "declarations" | "bindings";
  /** Whether a bare name can mean a member of the enclosing type. */
  implicitSelf?: boolean;
  /** Whether code in a module has a `self`, as in a class. */
  modulesAreTypes?: boolean;
  /** Adjusts the facts once the whole file is known. */
  finish?(facts: Facts): void;
}

export interface Declared {
  name: Name;
  /** A function that turns out to be a member becomes a method. */
  kind: DeclarationKind;
  /** The whole declaration. */
  node: SyntaxNode;
  /** Where the signature stops. */
  body?: SyntaxNode | undefined;
  /** Where it starts, if that is before `node`. */
  start?: number | undefined;
  /** True unless said otherwise. Never true inside a function. */
  exported?: boolean;
  /** What qualifies its name, if not the declarations around it. */
  container?: string;
  /** Whether its name enters the scope. By default it does, except for a member. */
  binds?: boolean;
}

interface Body {
  callable: Callable;
  index: number;
  returned: Expr[];
}

const rulesByLanguage = new Map<WalkRules, ReadonlyMap<string, Rule>>();

/** Walks one syntax tree once, by a language's rules, and gathers the file's facts. */
export class Walker extends Recorder {
  readonly #language: WalkRules;
  readonly #rules: ReadonlyMap<string, Rule>;
  #container: string | undefined;
  #extension: Extension | undefined;
  #body: Body | undefined;
  /** The type whose members are being declared. */
  #type: { expr: Expr; self: Expr; definition: Definition | undefined } | undefined;

  constructor(language: WalkRules, source: string) {
    super(source);
    this.#language = language;
    this.#rules = cached(rulesByLanguage, language, () => Walker.#rulesOf(language));
  }

  /** The language's rules, with those of string literals made to read what they mention first. */
  static #rulesOf(language: WalkRules): ReadonlyMap<string, Rule> {
    const rules = new Map(Object.entries(language.rules));
    for (const type of LITERALS) {
      const rule = rules.get(type);
      rules.set(type, (node, walk) => {
        readLiteral(node, walk.facts.mentions);
        return rule ? rule(node, walk) : walk.visitChildren(node);
      });
    }
    return rules;
  }

  visit(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const rule = this.#rules.get(node.type);
    if (rule) return rule(node, this) ?? UNKNOWN;
    for (const child of node.children) this.visit(child);
    return UNKNOWN;
  }

  /** Whether a declaration here would be a member of a type. */
  get inType(): boolean {
    return this.scopes.current.enclosing.kind === "type";
  }

  get inFunction(): boolean {
    return this.scopes.current.enclosing.kind === "function";
  }

  /** The enclosing type itself, as a static member sees it. */
  get ownType(): Expr {
    return this.#type?.expr ?? UNKNOWN;
  }

  get self(): Expr {
    return this.#type?.self ?? UNKNOWN;
  }

  get super(): Expr {
    return this.#type ? this.make.add({ kind: "super", of: this.#type.expr }) : UNKNOWN;
  }

  /** Declares something. Whatever `inside` visits belongs to it. Returns an expression for it. */
  declare(declared: Declared, inside?: (definition: Definition) => void): Expr {
    if (declared.name.text === "") return UNKNOWN;
    const declaration = this.#describe(declared);
    const definition = emptyDefinition();
    const index = this.facts.declarations.push(declaration) - 1;
    this.facts.code.definitions.push(definition);
    const expr = this.make.add({ kind: "declaration", index });
    if (declared.binds ?? !this.inType) this.scopes.define(declaration.name, expr, "named");
    if (this.#language.exports === "declarations" && this.scopes.current.enclosing.kind === "file") {
      this.export(declaration.name, expr);
    }
    this.#extension?.members.push(index);
    if (!inside) return expr;

    const outer = [this.owner, this.#container, this.#extension, this.#type] as const;
    this.owner = index;
    this.#container = qualifiedName(declaration);
    this.#extension = undefined;
    if (isType(declaration.kind) || (declared.kind === "module" && this.#language.modulesAreTypes)) {
      this.#type = { expr, self: this.make.add({ kind: "self", of: expr }), definition };
      this.scopes.within("block", () => inside(definition));
    } else {
      inside(definition);
    }
    [this.owner, this.#container, this.#extension, this.#type] = outer;
    return expr;
  }

  /** Visits the body of the type being declared. */
  members(body: SyntaxNode | undefined): void {
    this.scopes.within("type", () => this.visitChildren(body));
  }

  /** Adds what `inside` declares to a type that is declared elsewhere. */
  extend(name: string, type: Expr, inside: (extension: Extension) => void): void {
    const extension: Extension = { name, type, bases: [], members: [] };
    this.facts.code.extensions.push(extension);
    const outer = [this.#container, this.#extension, this.#type] as const;
    this.#container = name;
    this.#extension = extension;
    this.#type = { expr: type, self: this.make.add({ kind: "self", of: type }), definition: undefined };
    this.scopes.within("block", () => this.scopes.within("type", () => inside(extension)));
    [this.#container, this.#extension, this.#type] = outer;
  }

  /** Visits code in which the receiver is not the enclosing type's. */
  withoutSelf<T>(visit: () => T): T {
    const outer = this.#type;
    this.#type = undefined;
    const result = visit();
    this.#type = outer;
    return result;
  }

  /** Visits code whose receiver is `self`. Members that it assigns go to `definition`. */
  withSelf<T>(self: Expr, definition: Definition | undefined, visit: () => T): T {
    const outer = this.#type;
    this.#type = { expr: UNKNOWN, self, definition };
    const result = visit();
    this.#type = outer;
    return result;
  }

  /** Assigns to a name of an outer scope. A declared variable with no type may hold the value from then on. */
  reassign(name: string, value: Expr): void {
    this.scopes.assign(name, value);
    const held = this.make.at(this.scopes.scopeOf(name)?.variables?.get(name)?.values[0] ?? UNKNOWN);
    if (held.kind !== "declaration" || this.facts.declarations[held.index]?.kind !== "variable") return;
    const definition = this.facts.code.definitions[held.index];
    if (definition?.value === UNKNOWN) definition.value = value;
  }

  /** Notes a value given to a member of the enclosing type. */
  assignMember(name: string, value: Expr): void {
    this.#type?.definition?.assigned.push(this.make.entry(name, value));
  }

  /** A function or function type. `inside` adds the parameters, sets a declared result and visits the body. */
  function(node: SyntaxNode, inside: (callable: Callable) => void): Expr {
    const callable: Callable = {
      parameters: [],
      required: 0,
      receiver: UNKNOWN,
      returns: UNKNOWN,
      expected: UNKNOWN,
      locals: [],
      start: node.line,
      end: lastLine(node),
    };
    const index = this.facts.code.callables.push(callable) - 1;
    const outer = this.#body;
    const body = { callable, index, returned: [] };
    this.#body = body;
    this.scopes.within("function", () => {
      inside(callable);
      callable.locals = [...(this.scopes.current.locals ?? [])];
    });
    this.#body = outer;
    if (callable.returns === UNKNOWN) callable.returns = this.make.either(body.returned);
    return this.make.add({ kind: "function", index });
  }

  /** Adds a parameter to the enclosing function and returns its value, without binding a name. */
  addParameter(name: string, declared: Expr): Expr {
    if (!this.#body) return declared;
    // An expression of its own lets a use be traced to this parameter.
    const type = declared === BUILTIN ? this.make.add({ kind: "builtin" }) : declared;
    const position = this.#body.callable.parameters.push({ name, type }) - 1;
    return type === UNKNOWN ? this.make.add({ kind: "parameter", index: this.#body.index, position }) : type;
  }

  /** The receiver that the context of the enclosing lambda gives it, if any. */
  givenReceiver(): Expr {
    const index = this.#body?.index;
    return index === undefined
      ? UNKNOWN
      : this.make.add({ kind: "parameter", index, position: RECEIVER_POSITION });
  }

  /** Adds a parameter and binds its name. */
  parameter(name: string, type: Expr = UNKNOWN): void {
    this.scopes.define(name, this.addParameter(name, type), type === UNKNOWN ? "plain" : "typed");
  }

  typeParameter(name: string, constraint: Expr, definition?: Definition): void {
    definition?.typeParameters.push(name);
    const scope = this.scopes.current.kind === "type" ? this.scopes.current.parent : undefined;
    this.scopes.define(name, this.make.add({ kind: "typeParameter", name, of: constraint }), "typed", scope);
  }

  /** Binds a local variable, by its declared type if it has one. */
  local(name: string, value: Expr, type: Expr = UNKNOWN): void {
    if (type === UNKNOWN) this.scopes.define(name, value);
    else this.scopes.define(name, type, "typed");
  }

  returns(value: Expr): void {
    if (!this.#body) return;
    const declared = this.#body.callable.returns;
    if (declared === UNKNOWN) this.#body.returned.push(value);
    else this.expect(value, declared);
  }

  finish(): Facts {
    const { code, module } = this.facts;
    const variables = this.scopes.resolveNames(this.#language.implicitSelf ?? false);
    code.references = code.references.filter(({ target }) => !variables.has(target));
    if (this.#language.exports === "bindings") {
      for (const [name, variable] of this.scopes.file.variables ?? []) {
        this.export(name, this.scopes.allValues(variable));
      }
    }
    if (this.#language.exports === "explicit") this.#markExported([...code.exports.values()]);
    giveBasesToExtendedTypes(this.facts);
    this.#language.finish?.(this.facts);
    module.exportedNames = [...code.exports.keys()];
    for (const mention of environmentMembers(code)) this.facts.mentions.push(mention);
    return this.facts;
  }

  /** A declaration may be exported by name, far from where it stands. */
  #markExported(values: Expr[]): void {
    const seen = new Set(values);
    for (const value of seen) {
      const expression = this.make.at(value);
      if (expression.kind === "bound" || expression.kind === "entry") seen.add(expression.of);
      if (expression.kind === "either" || expression.kind === "object") {
        for (const item of expression.items) seen.add(item);
      }
      const declaration = expression.kind === "declaration" && this.facts.declarations[expression.index];
      if (declaration) declaration.exported = true;
    }
  }

  #describe({
    name,
    kind,
    node,
    body,
    start,
    exported = true,
    container = this.#container,
  }: Declared): Declaration {
    const end = Math.max(name.line, lastLine(node));
    const declaration: Declaration = {
      name: name.text,
      kind: kind === "function" && this.inType ? "method" : kind,
      line: name.line,
      start: Math.min(start ?? node.line, name.line),
      end,
      signatureEnd: Math.min(end, Math.max(name.line, body ? lineBefore(body) : name.line)),
      exported: exported && !this.inFunction,
    };
    const column = this.columnOf(name);
    if (column > 0) declaration.column = column;
    if (container !== undefined) declaration.container = container;
    if (this.owner !== TOP_LEVEL) declaration.parent = this.owner;
    return declaration;
  }
}

/** Some grammars count the closing line break as part of a node. */
function lastLine(node: SyntaxNode): number {
  return node.endsWithLineBreak ? node.endLine - 1 : node.endLine;
}

/** The line of the brace that opens a body, or without one the line on which the signature stops. */
function lineBefore(body: SyntaxNode): number {
  if (body.startsWith("{")) return body.line;
  return body.parent?.children[body.position - 1]?.endLine ?? body.line;
}
