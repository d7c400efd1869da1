// The places that spell the name of changed or affected code, where the binder binds it to nothing.

import type { ImpactChange } from "../../api/index.ts";
import { roleOf } from "../../base/file-role.ts";
import { groupBy, isFirst } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { isType } from "../../extract/facts.ts";
import { languageOf } from "../../extract/language-of.ts";
import { unboundMentions } from "../../graph/refs/mentions.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, lighten, type Place, parentOf, siteKey } from "../analysis.ts";
import { entriesAt } from "../changes/config-entries.ts";
import { isManifest } from "../changes/configuration.ts";
import { isCode, templateAt } from "../file-kinds.ts";
import { placesNaming } from "../named/code.ts";
import { usesAt } from "../named/tokens.ts";
import { mayNameIn } from "../reach/actions.ts";
import { chanceOfGuess } from "../reach/guesses.ts";
import type { Makers } from "../reach/makers.ts";
import type { Use } from "../reach/use.ts";
import { type Arrival, continueBy, startAt } from "../reach/walk.ts";
import { testsIn } from "../tests/recognise.ts";
import { CHANCE } from "../weights.ts";
import type { Boundary } from "./boundary.ts";
import { isForeignTo, mayHoldUse, mayUse, type Subject } from "./may-use.ts";

/** A name to look for, and the path that leads to it. A name that is gone has only its change. */
type SoughtName = Subject & {
  change: ImpactChange;
  arrival?: Arrival;
  /** Whether the name can mean it in a file. */
  isNamedIn?: (file: IndexedFile) => boolean;
};
type Mention = Place & { sought: SoughtName; isInProse: boolean };

const NOT_DECLARED = /^(?:module-code|import|configuration|script|operation|file)$/;
/** The settings of a manifest from which a test runner or a library loads code. */
const LOADS_CODE = /entry.?points|plugins|pytest|jest|laravel/i;

/** Each declaration is looked for once, however often the trace comes by. */
export class Mentions {
  readonly #analysis: Analysis;
  readonly #sought = new Set<number>();
  /** The lines that the trace has arrived at, where a mention adds nothing. */
  readonly #traced = new Set<string>();
  readonly #makers: Makers;
  readonly #chosen = new Map<SoughtName, (use: Use) => Use[]>();
  #gone: SoughtName[];

  constructor(analysis: Analysis, changes: readonly ImpactChange[], makers: Makers) {
    this.#analysis = analysis;
    this.#makers = makers;
    this.#gone = changes.flatMap((change) => goneBy(analysis, change));
  }

  /** A test that mentions a name is a step further. Any other file is a boundary. */
  async past(
    arrivals: readonly Arrival[],
    handlers: ReadonlySet<number>,
    isCutShort: boolean,
  ): Promise<{ tests: Arrival[]; boundaries: Boundary[] }> {
    for (const { use } of arrivals) {
      if (use.relation !== "changed") this.#traced.add(`${use.user.file.id}:${use.line}`);
    }
    const isSweeping =
      arrivals.filter(({ use }) => use.relation === "changed" && !use.isDeferred).length >
      this.#analysis.limits.mentionedNames;
    const fresh = arrivals.filter(({ use }) => {
      // A trace that was cut short hides its whole project, whatever mentions the names that it reached.
      if (isCutShort && (isSweeping || use.relation !== "changed")) return false;
      return !use.isDeferred && isFirst(this.#sought, siteKey(use.user));
    });
    const names = [...this.#gone.splice(0), ...fresh.flatMap((arrival) => soughtAt(this.#analysis, arrival))];
    const found = [...(await this.#unbound(names)), ...(await this.#inSettings(fresh))];
    for (const [sought, all] of groupBy(found, ({ sought }) => sought)) {
      const uses = all.flatMap((one) => (isCode(one.file) && !one.isInProse ? this.#usesOf(one) : []));
      if (sought.arrival) this.#chosen.set(sought, await this.#makers.choose(sought.arrival.use.user, uses));
    }
    const isTest = ({ file, isInProse }: Mention) => {
      const tests = testsIn(this.#analysis, file);
      return !isInProse && tests.isRunnable && tests.isTestCode && isCode(file);
    };
    // A route's handler is called by the route. Other code names it to filter or to link to it.
    const isHandler = ({ sought: { arrival } }: Mention) =>
      arrival !== undefined && handlers.has(siteKey(arrival.use.user));
    const others = groupBy(
      found.filter((one) => !isTest(one) && !isHandler(one)),
      ({ file }) => file,
    );
    return {
      tests: found.filter(isTest).flatMap((one) => this.#stepsTo(one)),
      boundaries: [...others.values()]
        .sort((a, b) => rankOf(a) - rankOf(b))
        .flatMap((inFile) => this.#boundaryAt(inFile)),
    };
  }

  async #unbound(names: readonly SoughtName[]): Promise<Mention[]> {
    const analysis = this.#analysis;
    const byName = groupBy(names, ({ name }) => name);
    const mayBeIn = (file: IndexedFile) => (sought: SoughtName) =>
      sought.isNamedIn?.(file) !== false && mayHoldUse(analysis, sought, file);
    const soughtIn = (file: IndexedFile, name: string) => byName.get(name)?.filter(mayBeIn(file)) ?? [];
    const mentions = await unboundMentions(analysis.snapshot, byName.keys(), {
      wanted(file, name) {
        lighten(analysis);
        return byName.get(name)?.some(mayBeIn(file)) ?? false;
      },
    });
    const texts = new Map<IndexedFile, Promise<string[] | undefined>>();
    const found: Mention[] = [];
    for (const [name, all] of mentions) {
      for (const [file, inFile] of groupBy(all, ({ file }) => file)) {
        const untraced = inFile.filter(({ line }) => !this.#traced.has(`${file.id}:${line}`));
        if (untraced.length === 0) continue;
        const text = await cached(texts, file, () => analysis.snapshot.lines(file));
        const candidates = soughtIn(file, name);
        for (const mention of untraced) {
          const { line } = mention;
          const sought = candidates.find((one) =>
            mayUse(analysis, one, mention, text?.[line - 1]?.slice(0, 2000) ?? ""),
          );
          if (sought)
            found.push({ file, line, sought, isInProse: /^(?:comment|document)$/.test(mention.in) });
        }
      }
    }
    return found;
  }

  /** Configuration that names a module or a class in full, as an entry point or a plugin. */
  async #inSettings(arrivals: readonly Arrival[]): Promise<Mention[]> {
    const found: Mention[] = [];
    for (const arrival of arrivals) {
      const { user } = arrival.use;
      for (const { file, line } of await placesNaming(this.#analysis, user)) {
        if (isCode(file) || (isManifest(file.path) && !(await this.#loadsCode(file, line)))) continue;
        const { path, language } = user.file;
        const state = arrival.use.relation === "changed" ? "changed" : "reached";
        const name = this.#analysis.snapshot.declarationAt(user)?.name ?? path;
        const sought: SoughtName = {
          name,
          kind: "module",
          owner: undefined,
          path,
          language,
          state,
          change: arrival.change,
          arrival,
        };
        found.push({ file, line, sought, isInProse: false });
      }
    }
    return found;
  }

  /** A command that a package installs is only run as a process, and that has a boundary of its own. */
  async #loadsCode(file: IndexedFile, line: number): Promise<boolean> {
    const text = (await this.#analysis.snapshot.lines(file)) ?? [];
    const keys = entriesAt(file.path, text, [{ start: line, end: line }])[0]?.keys.join(".") ?? "";
    return LOADS_CODE.test(keys) && !/scripts/.test(keys);
  }

  #usesOf(found: Mention) {
    const { kind, path } = found.sought;
    // No test holds an object of a class whose file it never loads.
    const needs = kind === "method" || kind === "field" ? this.#analysis.snapshot.fileAt(path) : undefined;
    const chance = needs
      ? chanceOfGuess(this.#analysis, found.sought, found.file, CHANCE.mention)
      : CHANCE.mention;
    const uses = usesAt(this.#analysis, found, { needs, chance, handsOn: true });
    return uses.flatMap(this.#chosen.get(found.sought) ?? ((use) => [use]));
  }

  #stepsTo(found: Mention): Arrival[] {
    const { arrival, change } = found.sought;
    return this.#usesOf(found).flatMap((use) =>
      arrival ? continueBy(this.#analysis, arrival, use) : startAt({ change, use }),
    );
  }

  #boundaryAt(inFile: Mention[]): Boundary[] {
    const direct = inFile.filter(({ sought }) => sought.state !== "reached");
    const first = direct.find(({ isInProse }) => !isInProse) ?? direct[0] ?? inFile[0];
    if (!first) return [];
    const { file, line, sought } = first;
    const active = inFile.filter(({ isInProse }) => !isInProse);
    const isParsed = isCode(file) && !templateAt(file.path);
    const what = { gone: "is no longer declared", changed: "changed", reached: "the change reaches" }[
      sought.state
    ];
    return [
      {
        path: file.path,
        line,
        reason: sought.state === "reached" ? "indirect-mention" : "unbound-mention",
        detail: `It mentions ${sought.name}, which ${what}.`,
        isMinor: sought.state === "reached" && !templateAt(file.path),
        isOnlyNamed: isForeignTo(file, sought.language),
        ...((isParsed || active.length === 0) && { uses: active.flatMap((one) => this.#usesOf(one)) }),
      },
    ];
  }
}

/** What is gone comes first, then templates, and what is never run last. */
function rankOf(inFile: readonly Mention[]): number {
  if (inFile.every(({ isInProse }) => isInProse)) return 4;
  return (
    (inFile.some(({ sought }) => sought.state === "gone") ? 0 : 2) +
    (templateAt(inFile[0]?.file.path ?? "") ? 0 : 1)
  );
}

function goneBy({ snapshot }: Analysis, change: ImpactChange): SoughtName[] {
  const { path, status, symbol, from, kind } = change;
  const names = (status === "renamed" ? from : status === "deleted" ? symbol : undefined)?.split(".");
  const name = names?.at(-1);
  if (!name || NOT_DECLARED.test(kind) || roleOf(path) === "test") return [];
  const language = snapshot.fileAt(path)?.language ?? languageOf(path, new Uint8Array());
  return [
    { name, kind: kind as Subject["kind"], owner: names?.at(-2), path, language, state: "gone", change },
  ];
}

function soughtAt(analysis: Analysis, arrival: Arrival): SoughtName[] {
  const { user, relation } = arrival.use;
  const declaration = analysis.snapshot.declarationAt(user);
  const around = analysis.snapshot.declarationAt(parentOf(analysis, user));
  const { path, language } = user.file;
  const isLocal = around !== undefined && !isType(around.kind) && around.kind !== "module";
  const isTest = testsIn(analysis, user.file).isRunnable && roleOf(path) === "test";
  if (!declaration || isLocal || isTest || /^(?:#|__|constructor$|initialize$)/.test(declaration.name))
    return [];
  const { name, kind, container } = declaration;
  const state = relation === "changed" ? "changed" : "reached";
  return [
    {
      name,
      kind,
      owner: container?.split(".").at(-1),
      path,
      language,
      state,
      change: arrival.change,
      arrival,
      isNamedIn: mayNameIn(analysis, user),
    },
  ];
}
