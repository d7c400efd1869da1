// The places that are bound to a declaration, under its own name or another.

import type { RefSite } from "../../api/refs.ts";
import { addTo } from "../../base/groups.ts";
import type { Reference } from "../../extract/code.ts";
import { isType } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Binding, Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { importTableOf } from "../../link/import-table.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { FileOccurrences, Occurrence } from "./occurrences.ts";
import { partsOf } from "./spelling.ts";

type Basis = RefSite["basis"];
export type Usage = Pick<RefSite, "role" | "basis">;

const WORD = /[$@#%]?[\p{L}\p{M}\p{N}_$]+/uy;

const keyOf = ({ file, declaration }: Site) => `${file.id} ${declaration}`;

/** One declaration with its overloads and parts, and all that the binder leads to it. */
export class RefTarget {
  readonly #flow: Flow;
  readonly #name: string;
  readonly #own = new Map<string, Basis>();
  /** Overriding and overridden methods, and their siblings, which a rename must change too. */
  readonly #related = new Set<string>();
  readonly #bindings = new Map<Reference, Binding>();
  readonly #referencesIn = new Map<IndexedFile, Reference[]>();
  readonly #aliasesIn = new Map<IndexedFile, (Usage & { name: string; line: number; column: number })[]>();

  private constructor(flow: Flow, name: string) {
    this.#flow = flow;
    this.#name = name;
  }

  static async of(flow: Flow, name: string, sites: readonly Site[]): Promise<RefTarget> {
    const { snapshot, binder } = flow;
    const target = new RefTarget(flow, name);
    const parts = sites.slice(0, 1).flatMap((site) => partsOf(flow, site));
    for (const site of sites) target.#own.set(keyOf(site), "proven");
    for (const part of parts) target.#own.set(keyOf(part), "possible");
    const bases = sites.flatMap((site) => binder.overridden(site));
    for (const base of bases) target.#related.add(keyOf(base));
    for (const method of [...sites, ...bases]) {
      for (const override of binder.overrides(method)) target.#related.add(keyOf(override));
    }
    const lists = new Set(
      [...sites, ...parts].map(({ file, declaration }) => binder.incoming(file, declaration)),
    );
    for (const list of lists) for (const binding of list) target.#add(binding);
    const imports = await importTableOf(snapshot);
    target.#findAliases(sites, (file) => Array.from(imports.importersOf(file.id), (id) => snapshot.file(id)));
    return target;
  }

  /** The files with a site, among them those that never spell the name. */
  get files(): IndexedFile[] {
    return [...this.#referencesIn.keys(), ...this.#aliasesIn.keys()];
  }

  has(file: IndexedFile): boolean {
    return this.#referencesIn.has(file) || this.#aliasesIn.has(file);
  }

  /** How an occurrence of the name is bound to it, if it is. */
  usageAt(
    { meanings, references, line, column }: Occurrence,
    occurrences: FileOccurrences,
  ): Usage | undefined {
    const usages = meanings.flatMap(({ site, role, basis }): Usage | [] => {
      const own = this.#own.get(keyOf(role === "definition" ? this.#namedAfter(site) : site));
      if (own) return { role, basis: own === "proven" ? basis : own };
      return this.#related.has(keyOf(site)) ? { role, basis: "possible" } : [];
    });
    for (const reference of references) {
      const usage = this.#usageOf(reference, occurrences, line, column + this.#name.length);
      if (usage) usages.push(usage);
    }
    const best = usages.find(({ basis }) => basis === "proven") ?? usages[0];
    // A prototype is recorded as an import of what it announces.
    const isDeclared = meanings.some(({ role }) => role === "definition");
    return best?.role === "import" && isDeclared ? { ...best, role: "definition" } : best;
  }

  /** The sites of a file that are spelt otherwise. `placed` holds the references that stand at the name itself. */
  aliasesIn(occurrences: FileOccurrences, placed: ReadonlySet<Reference>): RefSite[] {
    const { file, source } = occurrences;
    const sites = (this.#aliasesIn.get(file) ?? []).map(({ name, ...site }): RefSite => {
      return { path: file.path, ...site, length: name.length, alias: name };
    });
    for (const reference of this.#referencesIn.get(file) ?? []) {
      if (placed.has(reference)) continue;
      const { line } = reference;
      const column = reference.column || source.line(line).search(/\S|$/) + 1;
      const offset = source.startOf(line) + column - 1;
      WORD.lastIndex = offset;
      const [alias = source.text.charAt(offset)] = WORD.exec(source.text) ?? [];
      const usage = this.#usageOf(reference, occurrences, line, column + alias.length);
      if (usage) sites.push({ path: file.path, line, column, length: alias.length, ...usage, alias });
    }
    return sites;
  }

  #usageOf(reference: Reference, occurrences: FileOccurrences, line: number, end: number): Usage | undefined {
    const binding = this.#bindings.get(reference);
    if (!binding) return undefined;
    const basis = this.#own.get(keyOf(binding.to)) === "possible" ? "possible" : binding.basis;
    return { role: occurrences.roleOf(reference, binding.to, line, end), basis };
  }

  /** A constructor that bears the name of its type spells that type. */
  #namedAfter(site: Site): Site {
    const { name = "", parent } = this.#flow.snapshot.declarationAt(site) ?? {};
    if (parent === undefined || this.#own.has(keyOf(site))) return site;
    const around = { file: site.file, declaration: parent };
    const type = this.#flow.snapshot.declarationAt(around);
    return type && isType(type.kind) && type.name === name.replace(/^~/, "") ? around : site;
  }

  #add(binding: Binding): void {
    const { reference, from, basis, to } = binding;
    if (!reference) return;
    const known = this.#bindings.get(reference);
    if (!known) addTo(this.#referencesIn, from.file, reference);
    const isSure = basis === "proven" && this.#own.get(keyOf(to)) === "proven";
    if (!known || isSure) this.#bindings.set(reference, binding);
  }

  /** Follows the imports and exports that give it other names, whether or not those are ever used. */
  #findAliases(sites: readonly Site[], importersOf: (file: IndexedFile) => IndexedFile[]): void {
    const { snapshot, binder } = this.#flow;
    const names = new Set(sites.length > 0 ? [this.#name, "default"] : []);
    const examined = new Set<object>();
    for (const name of names) {
      const spelling = filesWithAny(snapshot, "structure", [TERMS.mention(name)]);
      const near = () => new Set([...sites.map(({ file }) => file), ...this.files].flatMap(importersOf));
      for (const file of name === "default" ? near() : spelling) {
        for (const naming of binder.code(file).namings) {
          const { role, target, line, column } = naming;
          if (this.#flow.nameAt({ file, expr: target }) !== name || naming.name === this.#name) continue;
          const meant = binder.meanings(file, target).find(({ site }) => this.#own.has(keyOf(site)));
          if (!meant || examined.has(naming) || naming.name === "default") continue;
          examined.add(naming);
          addTo(this.#aliasesIn, file, { name: naming.name, line, column, role, basis: meant.basis });
          names.add(naming.name);
        }
      }
    }
  }
}
