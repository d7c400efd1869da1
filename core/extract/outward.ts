// Code in other files reaches a file's facts only through its declarations and exports. What it reaches from there
// can be described without lines or expression numbers, so an edit elsewhere in the file leaves the description as it is.
import { groupBy } from "../base/groups.ts";
import type { Language } from "../base/languages.ts";
import { cached, once } from "../base/remember.ts";
import { BUILTIN, type CodeFacts, type Expr, type Expression, TOP_LEVEL } from "./code.ts";
import type { Declaration, ModuleFacts } from "./facts.ts";
import { spellingsIn } from "./spellings.ts";

export interface FileFacts {
  declarations: readonly Declaration[];
  module: ModuleFacts;
  code: CodeFacts;
}

/**
 * Where a file was entered: at a declaration's kind and name, its value or the list of its members, by a name that it
 * declares or exports, or by a search for the uses of a name.
 */
export type Entrance =
  `${"declaration" | "definition" | "members"} ${number}` | `${"name" | "uses"} ${string}`;

const typeNames = new WeakMap<CodeFacts, Set<Expr>>();

/** The expressions that stand where only a type can. */
export function typeNamesIn(code: CodeFacts): ReadonlySet<Expr> {
  const typeOf = (use: Expression) => (use.kind === "instance" || use.kind === "new" ? use.of : []);
  return cached(typeNames, code, () => new Set(code.expressions.flatMap(typeOf)));
}

/** Equal for two versions of a file in which the same is found from these entrances. */
export function describeOutward(
  { declarations, module, code }: FileFacts,
  language: Language,
  entrances: Iterable<Entrance>,
): string {
  const graph = new Renumbered(code, module);
  const { expr, exprs } = graph;
  const byName = once(() => groupBy(declarations.keys(), (index) => declarations[index]?.name));
  const byParent = once(() =>
    groupBy(declarations.keys(), (index) => declarations[index]?.parent ?? TOP_LEVEL),
  );
  const behind = (entrance: Entrance): unknown => {
    const [kind, subject] = [
      entrance.slice(0, entrance.indexOf(" ")),
      entrance.slice(entrance.indexOf(" ") + 1),
    ];
    if (kind === "members") return byParent().get(Number(subject));
    if (kind === "uses") {
      const { references, definitions, entries, exports } = spellingsIn(code, language, [subject]);
      return [
        references.map(({ relation, target, owner }) => [relation, expr(target), owner]),
        definitions,
        exprs(entries),
        exports.map(([name, value]) => [name, expr(value)]),
      ];
    }
    if (kind === "name") {
      const exported = code.exports.get(subject);
      const namesakes = byName()
        .get(subject)
        ?.map((index) => [index, declarations[index]?.container]);
      return [namesakes, exported === undefined ? undefined : expr(exported)];
    }
    if (kind === "declaration") {
      const { name, kind, parent, container, exported } = declarations[Number(subject)] ?? {};
      return [name, kind, parent, container, exported];
    }
    const found = code.definitions[Number(subject)];
    const lists = found && [found.bases, found.decorators, found.assigned].map(exprs);
    return found && [expr(found.value), lists, found.typeParameters, found.modifiers];
  };
  return JSON.stringify([
    module.namespaces,
    module.imports.map(({ specifier, kind, names, form }) => [specifier, kind, names, form]),
    [exprs(code.opened), exprs(code.forwarded)],
    code.extensions.map(({ name, type, bases, members }) => [name, expr(type), exprs(bases), members]),
    Array.from(entrances, behind),
    graph.describe(),
  ]);
}

/** Numbers expressions and callables in the order in which they are met. */
class Renumbered {
  readonly #code: CodeFacts;
  readonly #module: ModuleFacts;
  readonly #expressions = new Map<Expr, number>();
  readonly #callables = new Map<number, number>();

  constructor(code: CodeFacts, module: ModuleFacts) {
    this.#code = code;
    this.#module = module;
  }

  readonly expr = (expr: Expr): number => {
    if (expr <= BUILTIN) return expr;
    if (!this.#expressions.has(expr)) this.#expressions.set(expr, this.#expressions.size + BUILTIN + 1);
    return this.#expressions.get(expr) ?? 0;
  };

  readonly exprs = (list: readonly Expr[] | undefined) => list?.map(this.expr);

  /** All that was met, and all that this leads to. */
  describe(): unknown[] {
    const { expressions, holes, written, parts } = this.#code;
    const types = typeNamesIn(this.#code);
    const described: unknown[] = [];
    for (const expr of this.#expressions.keys()) {
      const it = expressions[expr] ?? { kind: "unknown" };
      described.push([
        it.kind,
        "name" in it && it.name,
        "of" in it && this.expr(it.of),
        "items" in it && this.exprs(it.items),
        "position" in it && it.position,
        "index" in it && this.#indexed(it.kind, it.index),
        [holes, written, parts].map((more) => this.exprs(more.get(expr))),
        types.has(expr),
      ]);
    }
    return described;
  }

  #indexed(kind: Expression["kind"], index: number): unknown {
    // Evidence cites the line of an import that a name came through.
    if (kind === "import") return [index, this.#module.imports[index]?.line];
    if (kind !== "function" && kind !== "parameter") return index;
    const [callable, known] = [this.#code.callables[index], this.#callables.get(index)];
    if (!callable || known !== undefined) return known;
    this.#callables.set(index, this.#callables.size);
    const { parameters, required, receiver, returns, expected } = callable;
    const given = parameters.map(({ name, type }) => [name, this.expr(type)]);
    return [given, required, this.exprs([receiver, returns, expected])];
  }
}
