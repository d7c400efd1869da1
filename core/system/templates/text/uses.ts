// Reads a template's tags as a list of steps: what they include, call, read and bind. It knows nothing of the workspace.

import { HOLE } from "../../../link/flow/strings.ts";
import type { Engine } from "./engines.ts";
import type { Role } from "./functions.ts";
import type { Tag, Token } from "./tags.ts";

/** A variable and the members that are taken from it in turn. Go's dot, and Thymeleaf's selection, is the variable ".". */
export interface Chain {
  /** Empty if the members are taken from something else, such as a filter's result. */
  root: string;
  line: number;
  column: number;
  members: { name: string; line: number; column: number; isCalled: boolean }[];
}

export type Step =
  | { kind: "read"; chain: Chain }
  | { kind: "call"; role: Role; name: string; line: number; column: number | undefined }
  | { kind: "load"; name: string; line: number }
  | { kind: "method"; type: string; name: string; line: number }
  | { kind: "define"; name: string; line: number }
  /** `given` are the variables that it passes, and with `only` the other template gets no others. */
  | { kind: "include"; name: string; line: number; given: [string, Chain | undefined][]; only: boolean }
  | { kind: "bind"; name: string; chain?: Chain | undefined; isItem?: boolean }
  | { kind: "open" | "close" };

const MAX_NAME_TOKENS = 60;
const MAX_NAMES = 8;
const BLOCKS = /^(?:for|with|macro|call)$/;
const GO_BLOCKS = /^(?:if|range|with|define|block)$/;

const isSign = (token: Token | undefined, text: string) => token?.kind === "sign" && token.text === text;
const isName = (token: Token | undefined, text?: string): token is Token =>
  token?.kind === "name" && (text === undefined || token.text === text);

export function stepsOf(tags: readonly Tag[], engine: Engine): Step[] {
  const read = { jinja: jinjaSteps, twig: jinjaSteps, go: goSteps, thymeleaf: thymeleafSteps }[engine.syntax];
  /** The names of templates that variables were given. */
  const held = new Map<string, string[]>();
  return tags.flatMap((tag) => read(tag, engine, held));
}

/** One tag's chains, by the index of their first token. `end` is the index that follows each. */
class Chains extends Map<number, Chain & { end: number }> {
  readonly #tokens: readonly Token[];

  constructor(tokens: readonly Token[], isGo = false) {
    super();
    this.#tokens = tokens;
    const closers = new Map<number, number>();
    const open: number[] = [];
    for (const [at, token] of tokens.entries()) {
      if (isSign(token, "(")) open.push(at);
      else if (isSign(token, ")")) closers.set(open.pop() ?? -1, at);
    }
    const taken = new Set<number>();
    // In Go a space parts two arguments.
    const touches = (at: number) => !isGo || tokens[at]?.start === tokens[at - 1]?.end;
    for (const [at, token] of tokens.entries()) {
      const isDot = isSign(token, ".");
      const isDollar = isGo && isSign(token, "$");
      if (taken.has(at) || !(isDot || isDollar || token.kind === "name")) continue;
      const isNamed = isDollar && isName(tokens[at + 1]) && touches(at + 1);
      const isOwn = isGo && (at === 0 || !touches(at) || !isSign(tokens[at - 1], ")"));
      const root = isDot ? (isOwn ? "." : "") : token.text + (isNamed ? tokens[at + 1]?.text : "");
      const members: Chain["members"] = [];
      let end = isDot ? at : at + (isNamed ? 2 : 1);
      if (isNamed) taken.add(at + 1);
      for (;;) {
        if (!isGo && isSign(tokens[end], "?") && isSign(tokens[end + 1], ".")) end++;
        const member = tokens[end + 1];
        if (!isSign(tokens[end], ".") || !isName(member) || !touches(end + 1) || (end > at && !touches(end)))
          break;
        taken.add(end).add(end + 1);
        const closer = isGo ? undefined : closers.get(end + 2);
        members.push({
          name: member.text,
          line: member.line,
          column: member.column,
          isCalled: closer !== undefined,
        });
        end = closer === undefined ? end + 2 : closer + 1;
      }
      this.set(at, { root, line: token.line, column: token.column, members, end: Math.max(end, at + 1) });
    }
  }

  /** The chain at an index, if nothing is done to its value that could change its type. */
  whole(at: number): Chain | undefined {
    const chain = this.get(at);
    const [next, filter] = [this.#tokens[chain?.end ?? -1], this.#tokens[(chain?.end ?? -1) + 1]];
    if (isSign(next, "|"))
      return /^(sort|reverse|slice|filter|dictsort|list)$/.test(filter?.text ?? "") ? chain : undefined;
    return next?.kind !== "sign" || ",})".includes(next.text) ? chain : undefined;
  }

  get reads(): Step[] {
    return [...this.values()].map((chain) => ({ kind: "read", chain }));
  }
}

/** The name that starts at a string, with a hole for each part that is joined to it and is no string. */
function nameAt(tokens: readonly Token[], start: number): { name: string; end: number } {
  /** The number of tokens that join two parts: `~`, `+`, or Django's `|add:`. */
  const joint = (at: number) =>
    isSign(tokens[at], "~") || isSign(tokens[at], "+")
      ? 1
      : isSign(tokens[at], "|") && isName(tokens[at + 1], "add")
        ? 3
        : 0;
  let name = (joint(start - 1) === 1 || joint(start - 3) === 3 ? HOLE : "") + tokens[start]?.text;
  let end = start + 1;
  while (joint(end) > 0) {
    end += joint(end);
    if (tokens[end]?.kind === "string") name += tokens[end++]?.text;
    else {
      name += HOLE;
      if (isName(tokens[end])) end++;
      while (isSign(tokens[end], ".")) end += 2;
    }
  }
  return { name: name.replace(/#\{[^{}]*\}|%s/g, HOLE), end };
}

/** The names of templates in the expression that starts at an index: one, a list, or the sides of a condition. */
function namesFrom(tokens: readonly Token[], start: number, held: ReadonlyMap<string, string[]>): string[] {
  const names: string[] = [];
  let depth = 0;
  for (let at = start; at < Math.min(tokens.length, start + MAX_NAME_TOKENS); at++) {
    const { kind, text = "" } = tokens[at] ?? {};
    if (kind === "sign") depth += Number("([{".includes(text)) - Number(")]}".includes(text));
    if (depth < 0 || (depth === 0 && kind !== "string" && /^(,|with|import|as)$/.test(text))) break;
    if (kind === "name" && !isSign(tokens[at - 1], ".")) names.push(...(held.get(text) ?? []));
    if (kind !== "string" || (isSign(tokens[at - 1], "=") && at > start)) continue;
    const { name, end } = nameAt(tokens, at);
    if (name.includes(".")) names.push(name);
    at = end - 1;
  }
  return names.slice(0, MAX_NAMES);
}

function jinjaSteps(
  { name: tag, tokens, line, column }: Tag,
  { includes, syntax }: Engine,
  held: Map<string, string[]>,
): Step[] {
  if (tag.startsWith("end")) return BLOCKS.test(tag.slice(3)) ? [{ kind: "close" }] : [];
  if (tag === "load") {
    const from = tokens.findIndex((it) => isName(it, "from"));
    const libraries = [...new Chains(tokens.slice(from + 1)).values()];
    return libraries.map(({ root, members }) => {
      return { kind: "load", name: [root, ...members.map(({ name }) => name)].join("."), line };
    });
  }
  const chains = new Chains(tokens);
  const steps: Step[] = tag ? [{ kind: "call", role: "tag", name: tag, line, column }] : [];
  const assigned: [string, Chain | undefined][] = [];
  const bound: Step[] = [];
  // Where each expression that names a template starts.
  const starts = tag === "form_theme" ? [...tokens.keys()].filter((at) => tokens[at]?.kind === "string") : [];
  if (tag !== "block" && includes.test(tag)) starts.push(0);
  const inAt = tag === "for" ? tokens.findIndex((it) => isName(it, "in")) : -1;
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    const { text: name, line, column } = token;
    const isKey =
      (isSign(after, "=") && !isSign(tokens[at + 2], "=")) || (isSign(after, ":") && syntax === "twig");
    if (isKey && isSign(tokens[at + 2], ">")) steps.push({ kind: "bind", name });
    else if (isKey) assigned.push([name, chains.whole(at + 2)]);
    if (token.kind === "string") {
      const [, type, method] =
        /(\w{1,99})::(\w+)$/.exec(isName(tokens[at - 2], "controller") ? name : "") ?? [];
      if (type && method) steps.push({ kind: "method", type, name: method, line });
    }
    if (token.kind !== "name" || isSign(before, ".")) continue;
    if (syntax === "twig" && includes.test(name) && isSign(after, "(")) starts.push(at + 2);
    if (/^(set|with)$/.test(tag) && (isKey || isName(before, "as")))
      held.set(name, namesFrom(tokens, isKey ? at + 2 : 0, held));
    const isFilter = isSign(before, "|") || (at === 0 && /^(filter|apply)$/.test(tag));
    const isTest = isName(before, "is") || (isName(before, "not") && isName(tokens[at - 2], "is"));
    const role = isFilter ? "filter" : isTest ? "test" : isSign(after, "(") ? "function" : undefined;
    if (role && !(tag === "macro" && at === 0)) steps.push({ kind: "call", role, name, line, column });
    if (isFilter || isTest)
      chains.set(at, { root: "", line, column, members: chains.get(at)?.members ?? [], end: at + 1 });
    if (isName(before, "as"))
      bound.push({ kind: "bind", name, chain: tag === "with" ? chains.whole(0) : undefined });
    else if (tag === "macro" || (tag === "set" && at === 0 && !isKey)) bound.push({ kind: "bind", name });
    else if (at < inAt) {
      const isItem = inAt === 1 || (syntax === "twig" && at === inAt - 1);
      bound.push({ kind: "bind", name, chain: isItem ? chains.whole(inAt + 1) : undefined, isItem });
    }
  }
  const only = tokens.some((it) => isName(it, "only")) || /^(import|from|use|form_theme)$/.test(tag);
  for (const start of starts.slice(0, MAX_NAMES)) {
    const place = { line: tokens[start]?.line ?? line, given: assigned, only };
    for (const name of namesFrom(tokens, start, held)) steps.push({ kind: "include", name, ...place });
  }
  if (/^(with|set|blocktrans|blocktranslate)$/.test(tag))
    for (const [name, chain] of tag === "set" ? assigned.slice(0, 1) : assigned)
      bound.push({ kind: "bind", name, chain });
  return [...steps, ...chains.reads, ...(BLOCKS.test(tag) ? [{ kind: "open" } as const] : []), ...bound];
}

function goSteps({ name: tag, tokens, line }: Tag, { includes }: Engine): Step[] {
  if (tag === "end") return [{ kind: "close" }];
  const chains = new Chains(tokens, true);
  const steps: Step[] = chains.reads;
  for (const [at, { members, end }] of chains) {
    const [before, last] = [tokens[at - 1], members.at(-1)];
    const startsCommand = !before || (before.kind === "sign" && "(|=".includes(before.text));
    const hasArguments = end < tokens.length && !isSign(tokens[end], ")") && !isSign(tokens[end], "|");
    if (last) last.isCalled = isSign(before, "|") || (startsCommand && hasArguments);
  }
  for (const { root, line, column } of chains.values())
    if (/^\w/.test(root)) steps.push({ kind: "call", role: "function", name: root, line, column });
  const sign = tokens.findIndex((it) => isSign(it, "="));
  const isAlone = (at: number) => (chains.get(at)?.end === tokens.length ? chains.get(at) : undefined);
  const name = tokens[0]?.kind === "string" ? tokens[0].text : undefined;
  if (name && includes.test(tag))
    steps.push({ kind: "include", name, line, given: [[".", isAlone(1)]], only: true });
  if (name && tag === "define") steps.push({ kind: "define", name, line });
  // What follows `else` has the dot of the code around the block.
  if (tag === "else") steps.push({ kind: "close" });
  if (tag === "else" || GO_BLOCKS.test(tag)) steps.push({ kind: "open" });
  const value = { chain: isAlone(sign + 1), isItem: tag === "range" };
  const variables = [...chains].filter(([at, { root }]) => at < sign && root.startsWith("$"));
  for (const [at, { root }] of variables)
    steps.push({ kind: "bind", name: root, ...(at === variables.at(-1)?.[0] && value) });
  if (tag === "range" || tag === "with") steps.push({ kind: "bind", name: ".", ...value });
  if (tag === "block" || (tag === "else" && isName(tokens[0], "with")))
    steps.push({ kind: "bind", name: ".", chain: isAlone(1) });
  return steps;
}

function thymeleafSteps({ name: tag, tokens, code, line }: Tag, { includes }: Engine): Step[] {
  const chains = new Chains(tokens);
  const steps: Step[] = [];
  const bound: Step[] = [];
  /** The signs before the braces that are open. Only `${…}` and `*{…}` hold expressions. */
  const open: string[] = [];
  for (const [at, token] of tokens.entries()) {
    if (isSign(token, "{")) open.push(tokens[at - 1]?.text ?? "");
    if (isSign(token, "}")) open.pop();
    const chain = chains.get(at);
    if (!chain || !/^[$*]$/.test(open.at(-1) ?? "") || isSign(tokens[at - 1], "#")) continue;
    const [first] = chain.members;
    if (isSign(tokens[at - 1], "@")) {
      if (first) steps.push({ kind: "method", type: chain.root, name: first.name, line: first.line });
      Object.assign(chain, { root: "", members: chain.members.slice(first ? 1 : 0) });
    } else if (open.at(-1) === "*" && chain.root) {
      chain.members.unshift({
        name: chain.root,
        line: chain.line,
        column: chain.column,
        isCalled: isSign(tokens[at + 1], "("),
      });
      chain.root = ".";
    }
    steps.push({ kind: "read", chain });
    const isWhole = isSign(tokens[at - 1], "{") && isSign(tokens[chain.end], "}");
    const name = tokens[at - 4]?.text;
    if (tag === "th:with" && name && isSign(tokens[at - 3], "="))
      bound.push({ kind: "bind", name, chain: isWhole ? chain : undefined });
    if (bound.length === 0 && (tag === "th:each" || tag === "th:object")) {
      const isItem = tag === "th:each";
      bound.push({
        kind: "bind",
        name: isItem ? (tokens[0]?.text ?? "") : ".",
        chain: isWhole ? chain : undefined,
        isItem,
      });
    }
  }
  if (tag === "th:fragment") for (const { text } of tokens.slice(1)) bound.push({ kind: "bind", name: text });
  const fragments = Array.from(code.matchAll(/~\{ {0,9}'?([\w/.-]+)/g), (found) => found[1]);
  const bare = includes.test(tag) ? /^ {0,9}'?([\w/.-]+)'? {0,9}(?:::|\(|$)/.exec(code)?.[1] : undefined;
  for (const name of [bare, ...fragments])
    if (name && name !== "this") steps.push({ kind: "include", name, line, given: [], only: false });
  return [...steps, ...bound];
}
