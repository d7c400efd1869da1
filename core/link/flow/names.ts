// What the names of one file stand for. Only its facts are needed, so this also works on the old side of a diff.

import { addTo } from "../../base/groups.ts";
import { type CodeFacts, type Expr, type Reference, usedBy } from "../../extract/code.ts";

const MAX_LINKS = 32;

/** An import or a declaration of the file, by its index, and the members that are taken from it in turn. */
export interface NameTarget {
  from: "import" | "declaration";
  index: number;
  members: string[];
}

/** What a name or a chain of members leads back to, if that is an import or a declaration. */
export function targetOf({ expressions }: CodeFacts, expr: Expr): NameTarget | undefined {
  const members: string[] = [];
  for (
    let link = expressions[expr], depth = 0;
    link && depth < MAX_LINKS;
    link = expressions[link.of], depth++
  ) {
    if (link.kind === "import" || link.kind === "declaration")
      return { from: link.kind, index: link.index, members };
    if (link.kind === "member") members.unshift(link.name);
    else if (link.kind !== "bound") break;
  }
  return undefined;
}

/** Each use of a name that the file itself declares or imports. */
export function boundNames({ expressions }: CodeFacts): { name: string; expr: Expr }[] {
  return expressions.flatMap((use, expr) => (use.kind === "bound" ? { name: use.name, expr } : []));
}

/** Finds a file's names by their spelling, and the references and exports that use them. */
export class NameIndex {
  readonly #references: readonly Reference[];
  readonly #exportNames: string[];
  readonly #byName = new Map<string, Expr[]>();
  readonly #aliases = new Map<Expr, Expr[]>();
  readonly #referencesTo = new Map<Expr, number[]>();
  readonly #exportsOf = new Map<Expr, number[]>();

  constructor(code: CodeFacts) {
    this.#references = code.references;
    this.#exportNames = [...code.exports.keys()];
    for (const [expr, use] of code.expressions.entries()) {
      if (use.kind === "bound" || use.kind === "free" || use.kind === "member")
        addTo(this.#byName, use.name, expr);
      if (use.kind === "bound") addTo(this.#aliases, use.of, expr);
      if (use.kind === "either") for (const item of use.items) addTo(this.#aliases, item, expr);
    }
    for (const [position, reference] of code.references.entries())
      addTo(this.#referencesTo, usedBy(code, reference), position);
    for (const [position, expr] of [...code.exports.values()].entries())
      addTo(this.#exportsOf, expr, position);
  }

  /** The names and members that have a spelling. */
  spelt(name: string): readonly Expr[] {
    return this.#byName.get(name) ?? [];
  }

  /** Some values, and every name in the file that may stand for one of them. */
  withAliases(values: readonly Expr[]): Set<Expr> {
    const all = new Set(values);
    for (const value of all) for (const alias of this.#aliases.get(value) ?? []) all.add(alias);
    return all;
  }

  /** In source order. */
  referencesTo(values: ReadonlySet<Expr>): Reference[] {
    return positionsOf(values, this.#referencesTo).flatMap((position) => this.#references[position] ?? []);
  }

  /** The names under which the file exports some values. */
  exportedAs(values: ReadonlySet<Expr>): string[] {
    return positionsOf(values, this.#exportsOf).flatMap((position) => this.#exportNames[position] ?? []);
  }
}

function positionsOf(values: ReadonlySet<Expr>, positions: ReadonlyMap<Expr, number[]>): number[] {
  return [...values].flatMap((value) => positions.get(value) ?? []).sort((a, b) => a - b);
}
