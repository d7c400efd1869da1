// Says which consumers a message gets to: by its name, by a wildcard, or through an exchange's bindings.
import { addTo, groupBy } from "../../../base/groups.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../link/flow/strings.ts";
import { fileHandler } from "../../reading/handlers.ts";
import { annotationsOf } from "../code.ts";
import type { Topic, Topics } from "../topics.ts";
import type { Use } from "./uses.ts";

/** Past this many wildcards or bindings of an exchange, only equal names meet. */
const MAX_PATTERNS = 500;

export interface Space extends Omit<Topic, "name"> {
  isLoose?: true | undefined;
}

const isName = (text: string) => /[a-z]/i.test(text);
const isPattern = (name: string) => /(^|\.)(\*\*?|[#>])(\.|$)/.test(name);

/** `*` stands for one word between dots, and `#`, `>` or `**` for any number. */
function fits(pattern: string, name: string): boolean {
  const parts = name.split(".");
  let reached = [true, ...parts.map(() => false)];
  for (const word of pattern.split(".")) {
    const before = reached;
    const first = before.indexOf(true);
    if (first < 0) return false;
    if (/^(#|>|\*\*)$/.test(word)) reached = before.map((_, at) => at >= first + (word === "#" ? 0 : 1));
    else reached = before.map((_, at) => !!before[at - 1] && (word === "*" || word === parts[at - 1]));
  }
  return reached.at(-1) === true;
}

export function route(flow: Flow, topics: Topics, { isLoose, ...space }: Space, uses: Use[]): void {
  const topic = (name: string): Topic => ({
    ...space,
    name: space.space === "sqs" ? (name.split("/").at(-1) ?? name) : name,
  });
  const doubtOf = (name: string) =>
    name.includes(HOLE) ? "computed-name" : name.startsWith("${") ? "configured-name" : undefined;
  const doing = groupBy(uses, ({ does }) => does);
  const bindings = (doing.get("bind") ?? []).flatMap(({ call, exchanges, queues, names }) =>
    exchanges.filter(isName).flatMap((exchange) =>
      (names.length > 0 ? names : [""]).flatMap((key) => {
        // A queue that the broker names goes by what it is bound to.
        const named = queues.filter(isName);
        const all = named.length > 0 ? named : [pathOf(exchange, key)];
        return all.map((queue) => ({
          file: call.file,
          exchange,
          key,
          queue,
          isNameless: named.length === 0,
        }));
      }),
    ),
  );
  const nameless = groupBy(
    bindings.filter((it) => it.isNameless),
    ({ file }) => file,
  );
  const patterns = new Set<string>();
  const jobs = new Map<string, string[]>();
  for (const { call, names, handlers, job: given } of doing.get("receive") ?? []) {
    const queues = names.some(isName)
      ? names.filter(isName)
      : (nameless.get(call.file) ?? []).map(({ queue }) => queue);
    for (const name of queues) {
      if (isPattern(name) && space.space !== "rabbitmq" && patterns.size < MAX_PATTERNS) patterns.add(name);
      for (const handler of handlers) {
        const isSite = !("start" in handler);
        // Bull's `@Process("resize")` takes only the jobs of that name.
        const mark = isSite ? annotationsOf(flow, handler).find((it) => it.name === "Process") : undefined;
        const job = mark ? textOf(flow, flow.option(mark, "name") ?? mark.positional[0]) : given;
        if (job) addTo(jobs, name, job);
        const code = isSite && handler.declaration === TOP_LEVEL ? fileHandler(handler.file) : handler;
        topics.handle(
          topic(job ? pathOf(name, job) : name),
          [code],
          call,
          name.includes(HOLE) ? "computed-name" : undefined,
        );
      }
    }
  }

  const byExchange = groupBy(bindings, ({ exchange }) => exchange);
  for (const { call, names, exchanges, job: given } of doing.get("send") ?? []) {
    for (const exchange of exchanges.length > 0 ? exchanges : [""]) {
      for (const name of names.length > 0 || !exchange ? names : [""]) {
        const doubt = doubtOf(name) ?? doubtOf(exchange);
        const job = given && topic(pathOf(name, given));
        const bound = (byExchange.get(exchange) ?? []).filter(
          // A binding without a key is that of a fanout exchange.
          ({ key }, at) =>
            key === name || key === "" || (at < MAX_PATTERNS && (key === HOLE || fits(key, name))),
        );
        for (const { queue, key } of bound)
          topics.publish(topic(queue), call, key === "" ? doubtOf(exchange) : (doubt ?? doubtOf(key)));
        const matching = [...patterns].filter((it) => fits(it, name)).map(topic);
        for (const each of matching) topics.publish(each, call);
        // A job whose name cannot be read may be any of its queue's.
        const anyJob = given ? [] : (jobs.get(name) ?? []).slice(0, MAX_PATTERNS);
        for (const each of anyJob) topics.publish(topic(pathOf(name, each)), call, "computed-name");
        const own =
          job && topics.isHandled(job) ? job : topic(isName(exchange) ? pathOf(exchange, name) : name);
        const standsAlone =
          !isLoose && bound.length + matching.length + anyJob.length === 0 && isName(own.name);
        if (standsAlone || (bound.length === 0 && topics.isHandled(own))) topics.publish(own, call, doubt);
      }
    }
  }
}

const pathOf = (first: string, second: string) => (second ? `${first}/${second}` : first);
