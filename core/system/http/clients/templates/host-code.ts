// The holes of a template whose code is parsed. Facts have lines but no columns, so a hole's calls are known by their
// lines, names and literal arguments.

import { groupBy } from "../../../../base/groups.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import { TextReader } from "../../../../link/flow/trace/texts.ts";
import { type Tracer, tracerOf } from "../../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { Code, Destination, PageContext, Sending } from "./types.ts";

/** The calls on a hole's lines that are compared with it. Only a minified template has more. */
const MAX_CALLS = 200;
const MAX_ASSIGNMENTS = 4;
/** Only a call that is named like this is followed into the workspace, since most holes print an id or a label. */
const BUILDS_URL = /ur[li]|path|link|href|route|action/i;

/** The routes that a call of the framework names, or undefined for any other call. */
export type Naming = (call: Call) => Destination[] | undefined;

export class HostCode {
  readonly #flow: Flow;
  readonly #tracer: Tracer;
  readonly #file: IndexedFile;
  readonly #naming: Naming;
  /** The calls whose URL has a known use. */
  readonly #used = new Set<string>();
  #sums: Map<number, number> | undefined;
  readonly #assignments: Map<string | undefined, Code[]>;

  constructor({ flow, file, page }: PageContext, naming: Naming) {
    this.#assignments = groupBy(page.others, ({ code }) => code.split(" ", 1)[0]);
    this.#flow = flow;
    this.#tracer = tracerOf(flow);
    this.#file = file;
    this.#naming = naming;
  }

  /** The values that a hole may print: its outermost calls, each with what is added to it, or those that its variable is given. */
  valuesIn({ code, line, last }: Code): Origin[] {
    const [flow, file] = [this.#flow, this.#file];
    const own = flow.code(file);
    const variable = /^\$?(\w+)$/.exec(code)?.[1];
    const names = new Set(code.match(/\w+/g));
    const isSpelt = (value: Origin) => code.includes(flow.literalAt(value)?.split(HOLE)[0] ?? "");
    const calls: Call[] = [];
    for (let at = line; at <= last; at++) calls.push(...own.callsOn(at).slice(0, MAX_CALLS));
    const inHole = calls.filter((it) => names.has(it.name) && it.positional.every(isSpelt));
    if (variable && inHole.length === 0) {
      const given = (this.#assignments.get(variable) ?? []).slice(0, MAX_ASSIGNMENTS);
      return given.flatMap((it) => this.valuesIn(it));
    }
    this.#sums ??= new Map([...own.facts.holes].flatMap(([sum, parts]) => parts.map((it) => [it, sum])));
    const whole = ({ expr }: Origin) => this.#sums?.get(expr) ?? expr;
    const partsOf = (value: Origin) =>
      flow.listAt(value) ?? flow.objectAt(value)?.map((it) => it.value) ?? [value];
    const given = inHole.flatMap(({ receiver, positional, items }) =>
      [receiver ?? [], positional, own.entriesAmong(items).map((it) => it.value)].flat(),
    );
    const inner = new Set(given.flatMap(partsOf).map(whole));
    const outer = inHole.filter((it) => BUILDS_URL.test(it.name) || this.#naming(it)).map(whole);
    return [...new Set(outer)].filter((expr) => !inner.has(expr)).map((expr) => ({ file, expr }));
  }

  /** Where a value leads, through variables and the workspace's own functions. */
  destinations(value: Origin): Destination[] {
    return this.#flow.origins(value).flatMap((it) => this.#named(it) ?? this.at(within(it, undefined)));
  }

  /** The same for a value that is read during a call. */
  at(value: FrameValue): Destination[] {
    const tracer = this.#tracer;
    const texts: FrameValue[] = [];
    const named = tracer.values(value).flatMap((it) => {
      const found = it.dependsOn ? undefined : this.#named(it);
      if (!found) texts.push(it);
      return found ?? [];
    });
    const urls = new TextReader(tracer).texts(texts).filter((it) => it !== HOLE);
    return [...named, ...urls.map((url) => ({ url }))];
  }

  /** The routes that are named where nothing shows what is done with the URL. */
  unused(): Sending[] {
    return this.#flow.code(this.#file).calls.flatMap((call) => {
      const to = this.#used.has(idOf(call)) ? undefined : this.#naming(call);
      return to ? { line: call.line, methods: [], to } : [];
    });
  }

  /** A call that names a route, alone or before a query. */
  #named(value: Origin): Destination[] | undefined {
    const flow = this.#flow;
    const [first] = flow.code(value.file).facts.holes.get(value.expr) ?? [];
    const isStart = first !== undefined && /^\{\}[?#]/.test(flow.literalAt(value) ?? "");
    const call = flow.callAt(isStart ? { file: value.file, expr: first } : value);
    const found = call && this.#naming(call);
    if (found) this.#used.add(idOf(call));
    return found;
  }
}
