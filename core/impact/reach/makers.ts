// A method runs only in a test that both calls it and makes its object, so it is enough to follow either. Where its
// callers are only guessed, as those of a hook are, the code that makes or configures its class is often far less.

import { isType } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import { namedCalls } from "../../link/flow/references.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, decoratorNames, filesMentioning, keptBySite, siteKey } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { hasWordOn, linesWith } from "../named/tokens.ts";
import { testsIn } from "../tests/recognise.ts";
import { CHANCE, LIMITS } from "../weights.ts";
import { typeOf } from "./implicit.ts";
import { bitOf } from "./test-sets.ts";
import type { Use } from "./use.ts";
import { type Arrival, emptyReach, startAt, walk } from "./walk.ts";

/** How many trials may stand within each other. */
const MAX_DEPTH = 2;

/** Trial walks choose between the two ways. Either is complete, so a poor choice costs only precision. */
export class Makers {
  readonly #analysis: Analysis;
  /** By class, the files that its makers lead to, if those are few and known. */
  readonly #files = new Map<number, Set<IndexedFile> | undefined>();
  #searched = 0;
  #depth = 0;

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
  }

  /** What to follow for each use of a member: the use itself, or the member's class instead. */
  readonly choose = async (member: Site, uses: readonly Use[]): Promise<(use: Use) => Use[]> => {
    const analysis = this.#analysis;
    const { runsOnlyIfImported, isDuckTyped } = rulesOf(member.file.language);
    const guesses = runsOnlyIfImported && isDuckTyped ? uses.filter(isGuess) : [];
    const type = guesses.length > 0 ? typeOf(analysis, member) : undefined;
    const declaration = type && analysis.snapshot.declarationAt(type);
    if (!type || declaration?.kind !== "class") return (use) => [use];
    const made: Use = {
      user: type,
      line: declaration.line,
      relation: "defines",
      doubt: "dispatch",
      chance: CHANCE.implicit,
      isKept: true,
    };
    if (!this.#files.has(siteKey(type)) && this.#depth < MAX_DEPTH) {
      this.#files.set(siteKey(type), undefined);
      this.#files.set(siteKey(type), await this.#filesPast(made));
    }
    const making = this.#files.get(siteKey(type));
    const calling = making && this.#depth === 0 && (await this.#try(guesses, LIMITS.callerTrialBytes));
    if (!making || (calling && filesOf(analysis, calling).size <= making.size)) return (use) => [use];
    // A test that does both comes first.
    const doesBoth = ({ user: { file } }: Use) => making.has(file) && testsIn(analysis, file).isRunnable;
    return (use) => (!isGuess(use) ? [use] : doesBoth(use) ? [made, use] : [made]);
  };

  async #filesPast(made: Use): Promise<Set<IndexedFile> | undefined> {
    const analysis = this.#analysis;
    const arrivals = isFoundUnnamed(analysis, made.user)
      ? undefined
      : await this.#try([made], LIMITS.makerTrialBytes);
    if (!arrivals || arrivals.length === 1) return undefined;
    const subclasses = arrivals.filter(isSubclass);
    return subclasses.some(({ use }) => isFoundUnnamed(analysis, use.user))
      ? undefined
      : filesOf(analysis, arrivals);
  }

  /** All that some uses lead to, unless that is too much. */
  async #try(uses: readonly Use[], mostSearched: number): Promise<Arrival[] | undefined> {
    if (this.#searched > this.#analysis.limits.allTrialBytes) return undefined;
    const reach = { ...emptyReach(mostSearched), choose: this.choose };
    const change = { path: "", line: 1, status: "modified", kind: "file" } as const;
    const starts = uses.map((use) => ({ ...startAt({ change, use }), isShape: false }));
    this.#depth++;
    const arrivals = await walk(this.#analysis, starts, reach);
    this.#depth--;
    this.#searched += reach.searched;
    return reach.unfollowed.length === 0 ? arrivals : undefined;
  }
}

const isGuess = ({ needs, isHolder }: Use) => needs !== undefined && !isHolder;

const isSubclass = ({ use, before }: Arrival): boolean =>
  before !== undefined && use.relation === "extends" && (!before.before || isSubclass(before));

function filesOf(analysis: Analysis, arrivals: readonly Arrival[]): Set<IndexedFile> {
  return new Set(
    arrivals.flatMap(({ use: { user }, tests }) => (tests & bitOf(analysis, user.file) ? user.file : [])),
  );
}

/** Whether a class may be made by code that is not bound to it: through a registry, or from a module that it loads. */
const isFoundUnnamed = keptBySite((analysis, type): boolean => {
  const { binder, flow, snapshot } = analysis;
  const { name = "", kind } = snapshot.declarationAt(type) ?? {};
  if (!kind || !isType(kind) || decoratorNames(analysis, type).length > 0) return true;
  const registers = (site: Site) => {
    const { name = "", line = 1 } = snapshot.declarationAt(site) ?? {};
    return (
      hasWordOn(analysis, { file: site.file, line }, "metaclass") ||
      snapshot
        .declarations(site.file)
        .some((it) => it.parent === site.declaration && it.name === "__init_subclass__") ||
      filesMentioning(analysis, "__subclasses__").some((file) =>
        filesMentioning(analysis, name).includes(file),
      )
    );
  };
  const isLookedUp = (file: IndexedFile) =>
    flow
      .code(file)
      .values()
      .some((value) => flow.memberAt(value)?.name === name && binder.named(file, value.expr).length === 0);
  return (
    binder
      .ancestors(type)
      .some((base) => (base.kind === "instance" ? registers(base.site) : base.kind === "external")) ||
    namedCalls(flow.code(type.file)).some((call) => call.name === "globals") ||
    linesWith(analysis, `getattr ${name}`).length > 0 ||
    filesMentioning(analysis, name).some(isLookedUp)
  );
});
