// The methods and fields that templates use: by the types that their renderers give, or else by name.

import { isProduct } from "../../../base/file-role.ts";
import { groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { SPREAD, TOP_LEVEL } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Site } from "../../../link/bind/index.ts";
import { defaultsAt } from "../../../link/flow/arguments.ts";
import { declaresTerm } from "../../../store/name-terms.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { declaredHandler } from "../../reading/handlers.ts";
import type { Connection } from "../../wiring/types.ts";
import { TEMPLATE_FILES } from "./files.ts";
import type { Reading } from "./renders.ts";
import type { Chain, Step } from "./uses.ts";
import { type Held, Values, type Variables } from "./values.ts";

type Member = Chain["members"][number];

/** A layout has many renderers, and they mostly give it the same. */
const MAX_VISITS = 6;
const MAX_VALUES = 4;
const MAX_NESTING = 64;
const MAX_NAMESAKES = 5;
const MAX_DECLARING = 40;
/** Variables and members that the engines and their hosts' collections have themselves. */
const OWN_ROOT = /^(loop|forloop|block|Values|Release|Chart)$/;
/** Its members are the form's fields. */
const SYMFONY_FORM = /^form$|Form$|_form$/;
const OWN_MEMBER =
  /^(items|keys|values|get|all|count|first|last|length|size|empty|format|append|update|split|vars)$/;

const plain = (name = "") => name.toLowerCase().replace(/[_$]/g, "");

/** Follows the variables of each renderer through its template and those that it includes. */
export class MemberUses {
  readonly #reading: Reading;
  readonly #values: Values;
  readonly #steps: ReadonlyMap<IndexedFile, Step[]>;
  readonly #visits = new Map<IndexedFile, number>();
  readonly #typed = new Map<Member, { sites: Map<string, Site>; isOpen: boolean }>();
  readonly #namesakes = new Map<string, { few: Site[] | undefined; byType: Map<string, Site[]> }>();

  constructor(reading: Reading, steps: ReadonlyMap<IndexedFile, Step[]>) {
    this.#reading = reading;
    this.#values = new Values(reading.flow);
    this.#steps = steps;
  }

  visit(file: IndexedFile, given: () => Variables, depth = 0): void {
    const visits = this.#visits.get(file) ?? 0;
    const variables = visits < MAX_VISITS ? given() : new Map<string, Held[]>();
    if (![...variables.values()].some(({ length }) => length > 0)) return;
    this.#visits.set(file, visits + 1);
    const scopes = [new Map(variables)];
    if (variables.has(".")) scopes[0]?.set("$", variables.get(".") ?? []);
    const lookUp = (name: string) => scopes.findLast((scope) => scope.has(name))?.get(name) ?? [];
    const read = (chain: Chain | undefined) => (chain ? this.#read(lookUp(chain.root), chain) : []);
    for (const step of this.#steps.get(file) ?? []) {
      if (step.kind === "read") read(step.chain);
      else if (step.kind === "close" && scopes.length > 1) scopes.pop();
      else if (step.kind === "open" && scopes.push(new Map()) > MAX_NESTING) return;
      else if (step.kind === "bind") {
        const held = read(step.chain);
        scopes.at(-1)?.set(step.name, step.isItem ? held.flatMap((it) => this.#values.items(it)) : held);
      } else if (step.kind === "include") {
        const passed = () =>
          new Map([
            ...(step.only ? [] : scopes.flatMap((scope) => [...scope])),
            ...step.given.map(([name, chain]) => [name, read(chain)] as const),
          ]);
        for (const { file: other, reason } of this.#reading.names.meant(step.name, file))
          if (!reason && other !== file && depth < MAX_NESTING) this.visit(other, passed, depth + 1);
      }
    }
  }

  #read(start: readonly Held[], { members }: Chain): readonly Held[] {
    let values = start.slice(0, MAX_VALUES);
    for (const member of members) {
      const names = this.#namesOf(member);
      const { snapshot } = this.#reading.flow;
      const isDeclared = names.some(
        (name) => snapshot.structure.postings(declaresTerm(name)).files.length > 0,
      );
      values = values
        .flatMap((held) => {
          // Django's `book.reviews.all` is the same rows as `book.reviews`.
          if (member.name === "all" && !isDeclared) return held;
          const sites = isDeclared ? this.#values.members(held, names) : undefined;
          const entries = sites ? [] : this.#values.entry(held, member.name);
          const typed = cached(this.#typed, member, () => ({
            sites: new Map<string, Site>(),
            isOpen: false,
          }));
          typed.isOpen ||= !sites && entries.length === 0;
          for (const site of sites ?? []) typed.sites.set(`${site.file.path} ${site.declaration}`, site);
          if (member.name === "all" && !sites) return held;
          return sites?.map((site) => this.#values.resultOf(site)) ?? entries;
        })
        .slice(0, MAX_VALUES);
    }
    return values;
  }

  /** In the order in which the engine tries them. */
  #namesOf({ name, isCalled }: Member): string[] {
    const { syntax } = this.#reading.engine;
    const upper = name.charAt(0).toUpperCase() + name.slice(1);
    if (syntax === "twig") return [name, `get${upper}`, `is${upper}`, `has${upper}`];
    return syntax === "thymeleaf" && !isCalled ? [`get${upper}`, `is${upper}`, name] : [name];
  }

  /** The edges of a template, once every renderer has been followed. */
  connectionsOf(file: IndexedFile): Connection[] {
    const { flow, engine } = this.#reading;
    const chains = (this.#steps.get(file) ?? []).flatMap((step) => (step.kind === "read" ? step.chain : []));
    return chains.flatMap(({ root, members }) =>
      members.flatMap((member, at) => {
        const { sites = new Map<string, Site>(), isOpen = true } = this.#typed.get(member) ?? {};
        const typed = [...sites.values()];
        const guesses =
          isOpen && !OWN_ROOT.test(root) && !(engine.syntax === "twig" && SYMFONY_FORM.test(root))
            ? this.#guesses(file, member, members[at - 1]?.name ?? root)
            : [];
        const holders = new Set(
          typed.map((site) => `${site.file.path} ${flow.snapshot.declarationAt(site)?.container}`),
        );
        const edge = (site: Site, reason: string | undefined): Connection => ({
          file: file.path,
          line: member.line,
          owner: TOP_LEVEL,
          to: declaredHandler(flow, site),
          relation: flow.functionAt(flow.valueOf(site)) ? "calls" : "references",
          column: member.column,
          ...(reason ? { basis: "possible", reason } : { basis: "proven" }),
        });
        return [
          ...typed.map((site) => edge(site, holders.size > 1 ? "several-targets" : undefined)),
          ...guesses
            .filter((site) => !sites.has(`${site.file.path} ${site.declaration}`))
            .map((site) => edge(site, "name-only")),
        ];
      }),
    );
  }

  #guesses(from: IndexedFile, member: Member, receiver: string): Site[] {
    if (OWN_MEMBER.test(member.name)) return [];
    const key = `${from.repo} ${isProduct(from.path)} ${member.name} ${member.isCalled}`;
    const { few, byType } = cached(this.#namesakes, key, () => this.#namesakesOf(from, member));
    const { snapshot } = this.#reading.flow;
    // Of many, a variable that is named after a type is likeliest to mean that type's.
    const guesses = few ?? byType.get(plain(receiver))?.slice(0, MAX_NAMESAKES) ?? [];
    return guesses.filter((site) => snapshot.declarationAt(site)?.kind === "method");
  }

  /** The methods that a member could be, with the fields that it could be as well. */
  #namesakesOf(from: IndexedFile, member: Member) {
    const { flow, engine } = this.#reading;
    const { snapshot } = flow;
    const names = this.#namesOf(member);
    const { hosts } = TEMPLATE_FILES[engine.syntax];
    const isUsable = ({ language, repo, path }: IndexedFile) =>
      hosts.includes(language) && repo === from.repo && (isProduct(path) || !isProduct(from.path));
    const hasMethod = filesWithAny(snapshot, "structure", names.map(TERMS.method)).some(isUsable);
    const files = hasMethod
      ? filesWithAny(snapshot, "structure", names.map(declaresTerm)).filter(isUsable)
      : [];
    const fits = (site: Site) => {
      const { name = "", kind, exported } = snapshot.declarationAt(site) ?? {};
      if (!names.includes(name) || !exported) return false;
      if (kind !== "method") return kind === "field" && !member.isCalled;
      const body = flow.functionAt(flow.valueOf(site));
      // A property has no body that could be called.
      if (!body) return !member.isCalled;
      // PHP's getters often have a parameter whose default, `null`, is not recorded.
      const [first] = member.isCalled || site.file.language === "php" ? [] : body.parameters;
      return (
        !first || first.name === SPREAD || defaultsAt(flow, { file: site.file, expr: first.type }).length > 0
      );
    };
    const all = files.slice(0, MAX_DECLARING).flatMap((file) =>
      snapshot
        .declarations(file)
        .map((_, declaration) => ({ file, declaration }))
        .filter(fits),
    );
    const isFew = all.length <= MAX_NAMESAKES && files.length <= MAX_DECLARING;
    return {
      few: isFew ? all : undefined,
      byType: groupBy(all, (it) => plain(snapshot.declarationAt(it)?.container)),
    };
  }
}
