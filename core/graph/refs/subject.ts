// The places that are bound to a declaration, under its own name or another.
import type { RefSite } from "../../api/refs.ts";
import { addTo } from "../../base/groups.ts";
import type { Reference } from "../../extract/code.ts";
import { isType } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Binder, Binding, Site } from "../../link/bind/index.ts";
import { importTableOf } from "../../link/import-table.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { FileOccurrences, Occurrence } from "./occurrences.ts";
import { partsOf } from "./spelling.ts";

type Basis = RefSite["basis"];
export type Verdict = Pick<RefSite, "role" | "basis">;

const WORD = /[$@#%]?[\p{L}\p{M}\p{N}_$]+/uy;

const keyOf = ({ file, declaration }: Site) => `${file.id} ${declaration}`;

/** One declaration with its overloads and parts, and all that the binder leads to it. */
export class Subject {
  readonly #snapshot: Snapshot;
  readonly #binder: Binder;
  readonly #name: string;
  readonly #own = new Map<string, Basis>();
  /** Overriding and overridden methods, and their siblings, which a rename must change too. */
  readonly #kin = new Set<string>();
  readonly #bindings = new Map<Reference, Binding>();
  readonly #referencesIn = new Map<IndexedFile, Reference[]>();
  readonly #aliasesIn = new Map<IndexedFile, (Verdict & { name: string; line: number; column: number })[]>();

  private constructor(snapshot: Snapshot, binder: Binder, name: string) {
    this.#snapshot = snapshot;
    this.#binder = binder;
    this.#name = name;
  }

  static async of(
    snapshot: Snapshot,
    binder: Binder,
    name: string,
    sites: readonly Site[],
  ): Promise<Subject> {
    const subject = new Subject(snapshot, binder, name);
    const parts = sites.slice(0, 1).flatMap((site) => partsOf(snapshot, binder, site));
    for (const site of sites) subject.#own.set(keyOf(site), "proven");
    for (const part of parts) subject.#own.set(keyOf(part), "possible");
    const bases = sites.flatMap((site) => binder.overridden(site));
    for (const base of bases) subject.#kin.add(keyOf(base));
    for (const method of [...sites, ...bases]) {
      for (const override of binder.overrides(method)) subject.#kin.add(keyOf(override));
    }
    const lists = new Set(
      [...sites, ...parts].map(({ file, declaration }) => binder.incoming(file, declaration)),
    );
    for (const list of lists) for (const binding of list) subject.#add(binding);
    const imports = await importTableOf(snapshot);
    subject.#findAliases(sites, (file) =>
      Array.from(imports.importersOf(file.id), (id) => snapshot.file(id)),
    );
    return subject;
  }

  /** The files with a site, among them those that never spell the name. */
  get files(): IndexedFile[] {
    return [...this.#referencesIn.keys(), ...this.#aliasesIn.keys()];
  }

  has(file: IndexedFile): boolean {
    return this.#referencesIn.has(file) || this.#aliasesIn.has(file);
  }

  /** How an occurrence of the name is bound to it, if it is. */
  verdictOn(
    { meanings, references, line, column }: Occurrence,
    occurrences: FileOccurrences,
  ): Verdict | undefined {
    const verdicts = meanings.flatMap(({ site, role, basis }): Verdict | [] => {
      const own = this.#own.get(keyOf(role === "definition" ? this.#namedAfter(site) : site));
      if (own) return { role, basis: own === "proven" ? basis : own };
      return this.#kin.has(keyOf(site)) ? { role, basis: "possible" } : [];
    });
    for (const reference of references) {
      const verdict = this.#verdictOf(reference, occurrences, line, column + this.#name.length);
      if (verdict) verdicts.push(verdict);
    }
    const best = verdicts.find(({ basis }) => basis === "proven") ?? verdicts[0];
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
      const verdict = this.#verdictOf(reference, occurrences, line, column + alias.length);
      if (verdict) sites.push({ path: file.path, line, column, length: alias.length, ...verdict, alias });
    }
    return sites;
  }

  #verdictOf(
    reference: Reference,
    occurrences: FileOccurrences,
    line: number,
    end: number,
  ): Verdict | undefined {
    const binding = this.#bindings.get(reference);
    if (!binding) return undefined;
    const basis = this.#own.get(keyOf(binding.to)) === "possible" ? "possible" : binding.basis;
    return { role: occurrences.roleOf(reference, binding.to, line, end), basis };
  }

  /** A constructor that bears the name of its type spells that type. */
  #namedAfter(site: Site): Site {
    const { name = "", parent } = this.#snapshot.declarationAt(site) ?? {};
    if (parent === undefined || this.#own.has(keyOf(site))) return site;
    const around = { file: site.file, declaration: parent };
    const type = this.#snapshot.declarationAt(around);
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
    const snapshot = this.#snapshot;
    const names = new Set(sites.length > 0 ? [this.#name, "default"] : []);
    const examined = new Set<object>();
    for (const name of names) {
      const spelling = filesWithAny(snapshot, "structure", [TERMS.mention(name)]);
      const near = () => new Set([...sites.map(({ file }) => file), ...this.files].flatMap(importersOf));
      for (const file of name === "default" ? near() : spelling) {
        const { namings, expressions } = this.#binder.code(file);
        for (const naming of namings) {
          const { role, target, line, column } = naming;
          const taken = expressions[target];
          if (!taken || !("name" in taken) || taken.name !== name || naming.name === this.#name) continue;
          const meant = this.#binder.meanings(file, target).find(({ site }) => this.#own.has(keyOf(site)));
          if (!meant || examined.has(naming) || naming.name === "default") continue;
          examined.add(naming);
          addTo(this.#aliasesIn, file, { name: naming.name, line, column, role, basis: meant.basis });
          names.add(naming.name);
        }
      }
    }
  }
}
