// Looks through the text for what uses or mentions the declarations of one name.

import type { Place } from "../api/refs.ts";
import type { UnjudgedReason } from "../api/unused.ts";
import { templateKind } from "../base/file-role.ts";
import { cached } from "../base/remember.ts";
import { wordsOf } from "../base/terms.ts";
import { TERMS } from "../extract/terms.ts";
import { FileOccurrences, type Occurrence } from "../graph/refs/occurrences.ts";
import { searchesFor } from "../graph/refs/words.ts";
import type { Site } from "../link/bind/index.ts";
import type { Flow } from "../link/flow/flow.ts";
import { declaresTerm } from "../store/name-terms.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { isInside, type Subject } from "./subject.ts";

const MAX_NAMESAKES = 500;
/** The other files in which one name is bound, and the files for all names together. */
const MAX_FILES = 30;
const MAX_SEARCHES = 12_000;

/** A comment that a tool reads: a type in JSDoc or PHPDoc, an OpenAPI annotation, a directive. */
const DIRECTIVE = /@(?!see|link|deprecated)\w|\/\/(?:go:|export )|# type:/;

const REGISTERS =
  /\b(?:register|add_|add[A-Z]|expose|install|plugin|use)\w{0,30}\((?:[^()]{0,60}, ?)?(?:new |&)?[\w:.]{0,60}$/;

export interface Trace {
  verdict?: "used" | UnjudgedReason;
  describedAt?: Place;
  /** The files that only export it. */
  exporters: IndexedFile[];
}

export class Spellings {
  readonly #flow: Flow;
  readonly #opened = new Map<IndexedFile, Promise<FileOccurrences | undefined>>();
  readonly #registered = new Map<Subject, Promise<boolean>>();
  #searches = 0;

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** Undefined if the file has changed, or no more may be read. */
  open(file: IndexedFile): Promise<FileOccurrences | undefined> {
    const { snapshot } = this.#flow;
    return cached(this.#opened, file, async () => {
      const text = this.#opened.size < snapshot.readLimit ? await snapshot.read(file) : undefined;
      return text === undefined ? undefined : new FileOccurrences(this.#flow, file, text);
    });
  }

  /** Whether the index alone shows a use: nothing else has the name, and other code names it. */
  isPlainlyUsed({ name, file, sites }: Subject): boolean {
    const { structure } = this.#flow.snapshot;
    const users = structure.postings(TERMS.mention(name)).files.filter((id) => id !== file.id);
    if (users.length === 0) return false;
    const declared = structure.postings(declaresTerm(name));
    if (declared.files.length > 1 || (declared.counts[0] ?? 0) > sites.length) return false;
    const exporting = structure.postings(TERMS.export(name));
    return users.some((id) => !exporting.has(id));
  }

  async trace(name: string, namesakes: readonly Subject[]): Promise<Map<Subject, Trace>> {
    const traces = new Map(namesakes.map((subject): [Subject, Trace] => [subject, { exporters: [] }]));
    const open = new Map(traces);
    const close = (verdict: Trace["verdict"]) => {
      for (const trace of open.values()) trace.verdict = verdict;
      return traces;
    };
    const { snapshot } = this.#flow;
    if (namesakes.length > MAX_NAMESAKES || wordsOf(name).length === 0) return close("common-name");
    const homes = new Set(namesakes.map(({ file }) => file));
    const naming = snapshot.structure.postings(TERMS.mention(name));
    const rank = (file: IndexedFile) => (homes.has(file) ? 0 : naming.has(file.id) ? 1 : 2);
    const isField = namesakes.some(({ kind }) => kind === "field");
    let bound = 0;
    for (const [file, [search]] of [...searchesFor(snapshot, [name])].sort(([a], [b]) => rank(a) - rank(b))) {
      if (open.size === 0) break;
      if (bound === MAX_FILES) return close("common-name");
      const occurrences = this.#searches < MAX_SEARCHES ? await this.open(file) : undefined;
      if (!occurrences || !search) return close("work-limit");
      const found = occurrences.of(search, isField);
      if (found.length === 0) continue;
      if (!homes.has(file)) bound++;
      this.#searches++;
      for (const occurrence of found) {
        for (const [subject, trace] of open) {
          if (!this.#uses(occurrence, occurrences, subject, trace)) continue;
          trace.verdict = "used";
          open.delete(subject);
        }
      }
    }
    return traces;
  }

  #uses(
    { file, line, meanings, references, unbound }: Occurrence,
    { source }: FileOccurrences,
    subject: Subject,
    trace: Trace,
  ): boolean {
    // Other code may follow on a declaration's last line.
    const mayFollow =
      line === subject.end && references.length > 0 && meanings.every(({ role }) => role !== "definition");
    if (!mayFollow && isInside(this.#flow, subject, file.path, line)) return false;
    if (unbound === "comment" || unbound === "document") {
      if (unbound === "comment" ? DIRECTIVE.test(source.line(line)) : file.path.endsWith(".mdx")) return true;
      if (file !== subject.file) trace.describedAt ??= { path: file.path, line };
      return false;
    }
    const isOwn = (site: Site) =>
      site.file === subject.file && subject.sites.some((it) => it.declaration === site.declaration);
    const meant = meanings.filter(
      ({ site }) =>
        isOwn(site) || (subject.kind === "method" && this.#flow.binder.overridden(site).some(isOwn)),
    );
    // An entry of an exported object can be taken by a computed key.
    if (meant.length > 0 && meant.every(({ role }) => role === "export")) {
      trace.exporters.push(file);
      return !this.#flow.binder
        .module(file)
        .exportedNames.some((it) => it === subject.name || it === "default");
    }
    // A prototype, or another part of a class, is a declaration of its own.
    const isPart = /^(?:c|ruby)$/.test(subject.family) && subject.kind !== "method" && meanings.length > 0;
    // A member that seems to be a library's may be reached through a field that is named like a library's type.
    const isInDoubt = subject.kind === "method" && meanings.length === 0 && references.length > 0;
    return meant.length > 0 || unbound !== undefined || isPart || isInDoubt;
  }

  /** Whether a method calls the one that it overrides, which may be a library's. */
  async callsSuper({ kind, name, family, file, start, end }: Subject): Promise<boolean> {
    const source = kind === "method" && (await this.open(file))?.source;
    if (!source) return false;
    const body = source.text.slice(source.startOf(start), source.startOf(end) + source.line(end).length);
    if (family === "ruby") return /\bsuper\b/.test(body);
    return ["super().", "super.", "parent::"].some((base) => body.includes(`${base}${name}(`));
  }

  /** Whether a type is handed to a registry, or mixed in before another base. Either may call any method of it. */
  isRegistered(type: Subject): Promise<boolean> {
    return cached(this.#registered, type, async () => {
      const searches = searchesFor(this.#flow.snapshot, [type.name]);
      for (const [file, [search]] of [...searches].slice(0, MAX_FILES)) {
        const source = search && (await this.open(file))?.source;
        if (!source) continue;
        for (const [line, [column = 1]] of source.find(search)) {
          const text = source.line(line);
          const before = text.slice(Math.max(0, column - 100), column - 1);
          const isMixin =
            /\bclass \w+\([\w., ]*$/.test(before) && text.charAt(column - 1 + type.name.length) === ",";
          if (isMixin || REGISTERS.test(before)) return true;
        }
      }
      return false;
    });
  }

  /** Whether it is mentioned as a framework spells it: `title` for `getTitle`, `:line_items` for `LineItem`. */
  async isRespelt(subject: Subject): Promise<boolean> {
    for (const [name, isWanted] of respellingsOf(subject)) {
      if (name === subject.name) continue;
      const searches = [...searchesFor(this.#flow.snapshot, [name])].filter(([file]) => isWanted(file));
      for (const [file, [search]] of searches.slice(0, MAX_FILES)) {
        const lines = search && (await this.open(file))?.source.find(search).keys();
        if (!lines || [...lines].some((line) => !isInside(this.#flow, subject, file.path, line))) return true;
      }
      if (searches.length > MAX_FILES) return true;
    }
    return false;
  }
}

function respellingsOf({ name, kind, family, node }: Subject): [string, (file: IndexedFile) => boolean][] {
  const isMarkup = ({ path, language }: IndexedFile) =>
    language === "vue" || templateKind(path) !== undefined;
  const snake = (text: string) =>
    wordsOf(text)
      .flatMap(({ parts }) => parts)
      .join("_");
  const camel = (text: string) => text.charAt(0).toLowerCase() + text.slice(1);
  const anywhere = (...names: string[]): ReturnType<typeof respellingsOf> =>
    names.map((it) => [it, () => true]);
  if (family === "ruby" && node.kind === "type")
    return anywhere(snake(name), `${snake(name)}s`, snake(name).replace(/y$/, "ies"));
  if (family === "csharp" && name.endsWith("Attribute")) return anywhere(name.slice(0, -"Attribute".length));
  if (family === "csharp" && /^[GS]et[A-Z]/.test(name))
    return [[name.slice(3), ({ path }) => path.endsWith(".xaml")]];
  if (family === "javascript" || node.kind === "type") return [[snake(name).replaceAll("_", "-"), isMarkup]];
  if (family !== "php" || kind !== "method") return [];
  const magic = /^scope([A-Z]\w*)$|^[gs]et(\w+)Attribute$/.exec(name)?.slice(1).join("");
  if (magic) return anywhere(camel(magic), snake(magic));
  const property = camel(name.replace(/^(?:get|is|has)(?=[A-Z])/, ""));
  return [...anywhere(snake(name)), [property, ({ path }) => path.endsWith(".twig")]];
}
