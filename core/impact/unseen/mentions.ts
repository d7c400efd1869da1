// The places that spell the name of changed or affected code, where the binder binds it to nothing.

import type { ImpactChange } from "../../api/index.ts";
import { roleOf } from "../../base/file-role.ts";
import { groupBy, isFirst } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { isType } from "../../extract/facts.ts";
import { languageOf } from "../../extract/language-of.ts";
import { unboundMentions } from "../../graph/refs/mentions.ts";
import { dialectOf } from "../../link/bind/dialects.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, declarationAt, parentOf, siteKey } from "../analysis.ts";
import { isManifest } from "../changes/configuration.ts";
import { settingsAt } from "../changes/settings.ts";
import { isCode, templateAt } from "../file-kinds.ts";
import { placesNaming } from "../named/code.ts";
import { type Place, usesAt } from "../named/tokens.ts";
import { chanceOfGuess } from "../reach/guesses.ts";
import { type Arrival, past, startAt } from "../reach/walk.ts";
import { testsIn } from "../tests/recognise.ts";
import { CHANCE } from "../weights.ts";
import { isForeignTo, mayHoldUse, mayUse, type Subject } from "./may-use.ts";
import type { Stop } from "./stop.ts";

/** A name to look for, and the path that leads to it. A name that is gone has only its change. */
type Lead = Subject & { change: ImpactChange; arrival?: Arrival };
type Found = Place & { lead: Lead; isIdle: boolean };

const NOT_DECLARED = /^(?:module-code|import|configuration|script|operation|file)$/;
/** The settings of a manifest from which a test runner or a library loads code. */
const LOADS_CODE = /entry.?points|plugins|pytest|jest|laravel/i;

/** Each declaration is looked for once, however often the trace comes by. */
export class Mentions {
  readonly #analysis: Analysis;
  readonly #sought = new Set<number>();
  /** The lines that the trace has arrived at, where a mention adds nothing. */
  readonly #traced = new Set<string>();
  #gone: Lead[];

  constructor(analysis: Analysis, changes: readonly ImpactChange[]) {
    this.#analysis = analysis;
    this.#gone = changes.flatMap((change) => goneBy(analysis, change));
  }

  /** A test that mentions a name is a step further. Any other file is a boundary. */
  async past(
    arrivals: readonly Arrival[],
    handlers: ReadonlySet<number>,
    isCutShort: boolean,
  ): Promise<{ tests: Arrival[]; stops: Stop[] }> {
    for (const { use } of arrivals) {
      if (use.relation !== "changed") this.#traced.add(`${use.user.file.id}:${use.line}`);
    }
    const fresh = arrivals.filter(({ use }) => {
      // A trace that was cut short hides its whole project, whatever mentions the names that it reached.
      if (isCutShort && use.relation !== "changed") return false;
      return !use.isDeferred && isFirst(this.#sought, siteKey(use.user));
    });
    const leads = [...this.#gone.splice(0), ...fresh.flatMap((arrival) => leadAt(this.#analysis, arrival))];
    const found = [...(await this.#unbound(leads)), ...(await this.#inSettings(fresh))];
    const isTest = ({ file, isIdle }: Found) => {
      const tests = testsIn(this.#analysis, file);
      return !isIdle && tests.isRunnable && tests.isTestCode && isCode(file);
    };
    // A route's handler is called by the route. Other code names it to filter or to link to it.
    const isHandler = ({ lead: { arrival } }: Found) =>
      arrival !== undefined && handlers.has(siteKey(arrival.use.user));
    const others = groupBy(
      found.filter((one) => !isTest(one) && !isHandler(one)),
      ({ file }) => file,
    );
    return {
      tests: found.filter(isTest).flatMap((one) => this.#stepsTo(one)),
      stops: [...others.values()]
        .sort((a, b) => rankOf(a) - rankOf(b))
        .flatMap((inFile) => this.#stopAt(inFile)),
    };
  }

  async #unbound(leads: readonly Lead[]): Promise<Found[]> {
    const analysis = this.#analysis;
    const byName = groupBy(leads, ({ name }) => name);
    const leadsFor = (file: IndexedFile, name: string) =>
      byName.get(name)?.filter((lead) => mayHoldUse(analysis, lead, file)) ?? [];
    const mentions = await unboundMentions(analysis.snapshot, byName.keys(), {
      wanted: (file, name) => byName.get(name)?.some((lead) => mayHoldUse(analysis, lead, file)) ?? false,
    });
    const texts = new Map<IndexedFile, Promise<string[] | undefined>>();
    const found: Found[] = [];
    for (const [name, all] of mentions) {
      for (const [file, inFile] of groupBy(all, ({ file }) => file)) {
        const untraced = inFile.filter(({ line }) => !this.#traced.has(`${file.id}:${line}`));
        if (untraced.length === 0) continue;
        const text = await cached(texts, file, () => analysis.snapshot.lines(file));
        const candidates = leadsFor(file, name);
        for (const mention of untraced) {
          const { line } = mention;
          const lead = candidates.find((one) =>
            mayUse(analysis, one, mention, text?.[line - 1]?.slice(0, 2000) ?? ""),
          );
          if (lead) found.push({ file, line, lead, isIdle: /^(?:comment|document)$/.test(mention.in) });
        }
      }
    }
    return found;
  }

  /** Configuration that names a module or a class in full, as an entry point or a plugin. */
  async #inSettings(arrivals: readonly Arrival[]): Promise<Found[]> {
    const found: Found[] = [];
    for (const arrival of arrivals) {
      const { user } = arrival.use;
      for (const { file, line } of await placesNaming(this.#analysis, user)) {
        if (isCode(file) || (isManifest(file.path) && !(await this.#loadsCode(file, line)))) continue;
        const { path, language } = user.file;
        const state = arrival.use.relation === "changed" ? "changed" : "reached";
        const name = declarationAt(this.#analysis, user)?.name ?? path;
        const lead: Lead = {
          name,
          kind: "module",
          owner: undefined,
          path,
          language,
          state,
          change: arrival.change,
          arrival,
        };
        found.push({ file, line, lead, isIdle: false });
      }
    }
    return found;
  }

  /** A command that a package installs is only run as a process, and that has a boundary of its own. */
  async #loadsCode(file: IndexedFile, line: number): Promise<boolean> {
    const text = (await this.#analysis.snapshot.lines(file)) ?? [];
    const keys = settingsAt(file.path, text, [{ start: line, end: line }])[0]?.keys.join(".") ?? "";
    return LOADS_CODE.test(keys) && !/scripts/.test(keys);
  }

  #usesOf(found: Found) {
    const { kind, path } = found.lead;
    // No test holds an object of a class whose file it never loads.
    const needs = kind === "method" || kind === "field" ? this.#analysis.snapshot.fileAt(path) : undefined;
    const chance = needs
      ? chanceOfGuess(this.#analysis, found.lead, found.file, CHANCE.mention)
      : CHANCE.mention;
    return usesAt(this.#analysis, found, { needs, chance, handsOn: true });
  }

  #stepsTo(found: Found): Arrival[] {
    const { arrival, change } = found.lead;
    return this.#usesOf(found).flatMap((use) =>
      arrival ? past(this.#analysis, arrival, use) : startAt({ change, use }),
    );
  }

  #stopAt(inFile: Found[]): Stop[] {
    const direct = inFile.filter(({ lead }) => lead.state !== "reached");
    const first = direct.find(({ isIdle }) => !isIdle) ?? direct[0] ?? inFile[0];
    if (!first) return [];
    const { file, line, lead } = first;
    const active = inFile.filter(({ isIdle }) => !isIdle);
    const isParsed = isCode(file) && !templateAt(file.path);
    const what = { gone: "is no longer declared", changed: "changed", reached: "the change reaches" }[
      lead.state
    ];
    return [
      {
        path: file.path,
        line,
        reason: lead.state === "reached" ? "indirect-mention" : "unbound-mention",
        detail: `It mentions ${lead.name}, which ${what}.`,
        isMinor: lead.state === "reached" && !templateAt(file.path),
        isOnlyNamed: isForeignTo(file, dialectOf(lead.language).family),
        ...((isParsed || active.length === 0) && { uses: active.flatMap((one) => this.#usesOf(one)) }),
      },
    ];
  }
}

/** What is gone comes first, then templates, and what is never run last. */
function rankOf(inFile: readonly Found[]): number {
  if (inFile.every(({ isIdle }) => isIdle)) return 4;
  return (
    (inFile.some(({ lead }) => lead.state === "gone") ? 0 : 2) +
    (templateAt(inFile[0]?.file.path ?? "") ? 0 : 1)
  );
}

function goneBy({ snapshot }: Analysis, change: ImpactChange): Lead[] {
  const { path, status, symbol, from, kind } = change;
  const names = (status === "renamed" ? from : status === "deleted" ? symbol : undefined)?.split(".");
  const name = names?.at(-1);
  if (!name || NOT_DECLARED.test(kind) || roleOf(path) === "test") return [];
  const language = snapshot.fileAt(path)?.language ?? languageOf(path, new Uint8Array());
  return [
    { name, kind: kind as Subject["kind"], owner: names?.at(-2), path, language, state: "gone", change },
  ];
}

function leadAt(analysis: Analysis, arrival: Arrival): Lead[] {
  const { user, relation } = arrival.use;
  const declaration = declarationAt(analysis, user);
  const around = declarationAt(analysis, parentOf(analysis, user));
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
    },
  ];
}
