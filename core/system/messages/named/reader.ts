import { isProduct } from "../../../base/file-role.ts";
import { groupBy, isFirst } from "../../../base/groups.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import { ConfiguredPaths } from "../../../link/flow/configured-paths.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import { importTableOf } from "../../../link/import-table.ts";
import { defineLookup } from "../../../store/recording-snapshot.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { namesOf, words } from "../../http/names.ts";
import { handlersOf } from "../../reading/handlers.ts";
import { type FileFilter, likelyFiles } from "../../reading/likely-files.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { functionsAt, linksOf, nameOf, sitesIn } from "../code.ts";
import { type Line, Topics } from "../topics.ts";
import { CLIENTS, type Client, LANGUAGES, type Operation, OWN_BUS } from "./clients.ts";
import { route } from "./routing.ts";
import { type Use, Uses } from "./uses.ts";

const SPRING_SETTINGS = /(^|\/)application\.(properties|ya?ml)$/;
const JOB_FILES = /(^|[/.-])(jobs?|tasks?|workers?)[/.]/;
/** Only these are looked up, so that no other setting's value can become a name. */
const CHANNEL_SETTING = /topic|queue|exchange|routing|destination/;
const EMITTERS = words("EventEmitter EventEmitter2 mitt");
const callsOf = (operations: Operation[]) => operations.flatMap(({ calls }) => words(calls));

function filterOf({ words, needs, operations }: Client): FileFilter {
  const shown = needs && { needs: { languages: JAVASCRIPT, imports: needs, signs: needs } };
  return { languages: needs ? JAVASCRIPT : LANGUAGES, words, calls: callsOf(operations), ...shown };
}

const OWN_BUS_FILTER: FileFilter = {
  languages: LANGUAGES,
  methods: words("subscribe Subscribe"),
  signs: EMITTERS,
  calls: callsOf(OWN_BUS),
};

const FILTERS = [...CLIENTS.map(filterOf), OWN_BUS_FILTER];

/** The files of one of `FILTERS`. As one read, it outlasts new files that are not among them. */
const likelyFilesOf = defineLookup("likely-queue-client-files", async (snapshot) => {
  const imports = await importTableOf(snapshot);
  return (at: number) => likelyFiles(snapshot, imports, FILTERS.slice(at, at + 1));
});

/** Reads the queues and topics that are named by a string. It is one reader, since a broker joins all languages. */
export const namedMessages: WiringReader = {
  name: "queues",
  filters: FILTERS,
  async read(_, flow) {
    const topics = new Topics(flow, "bus");
    const uses = new Uses(flow, await springSettings(flow));
    const filesOf = await likelyFilesOf(flow.snapshot);
    const callsIn = (at: number, operations: Operation[]) =>
      filesOf(at).flatMap((file) => operationsIn(flow, file, operations));
    const taken = new Set<Line>();
    for (const [at, client] of CLIENTS.entries()) {
      const { space, isLoose } = client;
      const calls = callsIn(at, client.operations).filter(({ call }) => !taken.has(call));
      const found = calls.flatMap(({ operation, call }) => uses.of(operation, call));
      for (const { call, names } of found) if (names.some((it) => it !== HOLE)) taken.add(call);
      const sendsJobs = isLoose && calls.some(({ call }) => call.name.endsWith("Job"));
      const defined = sendsJobs
        ? flow.snapshot.filesMatching(JOB_FILES).flatMap((file) => jobsDefinedIn(flow, file))
        : [];
      route(flow, topics, { space, isLoose }, [...found, ...defined]);
    }
    const others = callsIn(CLIENTS.length, OWN_BUS).filter(({ call }) => !taken.has(call));
    for (const [scope, calls] of groupBy(others, ({ call }) => busOf(flow, call))) {
      if (!scope || new Set(calls.map(({ operation }) => operation.does)).size < 2) continue;
      route(
        flow,
        topics,
        { scope, isLoose: true },
        calls.flatMap(({ operation, call }) => uses.of(operation, call)),
      );
    }
    return topics;
  },
};

async function springSettings({ snapshot }: Flow): Promise<ConfiguredPaths> {
  const texts = new Map<IndexedFile, string>();
  for (const file of snapshot.filesMatching(SPRING_SETTINGS))
    if (isProduct(file.path)) texts.set(file, (await snapshot.read(file)) ?? "");
  return new ConfiguredPaths(texts, CHANNEL_SETTING);
}

function operationsIn(flow: Flow, file: IndexedFile, operations: Operation[]) {
  const taken = new Set<string>();
  return operations
    .filter(({ languages }) => languages?.includes(file.language) ?? true)
    .flatMap((operation) =>
      words(operation.calls)
        .flatMap((name) => flow.code(file).callsNamed(name))
        // A row for one language comes before the general one.
        .filter((call) => isOn(flow, operation, call) && isFirst(taken, `${operation.does} ${call.expr}`))
        .map((call) => ({ operation, call })),
    );
}

function isOn(flow: Flow, { on, does }: Operation, call: Call): boolean {
  const { receiver } = call;
  if (!on || !receiver) return !on;
  // A builder is known by its start, and read at its end.
  if (does === "bind") {
    const isLast = flow
      .code(call.file)
      .chainedTo(call.expr)
      .every(({ name }) => name !== "with");
    return isLast && linksOf(flow, receiver).some((it) => on.test(flow.nameAt(it)));
  }
  const spellings = [receiver, ...flow.origins(receiver)].flatMap((it) => [
    flow.calledNameAt(it),
    flow.variableNameAt(it),
  ]);
  return [...spellings, ...namesOf(flow, receiver)].some((it) => on.test(it));
}

/** What tells one bus of the project's from another: the variable that holds an emitter, or the file of its methods. */
function busOf(flow: Flow, { receiver, callee }: Call): string | undefined {
  const [method] = functionsAt(flow, callee);
  if (method) return method.file.path;
  const [variable] = receiver ? flow.binder.named(receiver.file, receiver.expr).slice(-1) : [];
  const made = variable && flow.constructionAt(flow.valueOf(variable));
  return made && EMITTERS.includes(made.name) ? `${variable.file.path}#${nameOf(flow, variable)}` : undefined;
}

/** `const job = { id: "seal", handler() {} }`, also as the argument of a function such as `defineJob`. */
function jobsDefinedIn(flow: Flow, file: IndexedFile): Use[] {
  if (!JAVASCRIPT.includes(file.language)) return [];
  return sitesIn(flow, file).flatMap((site): Use | [] => {
    const { line = 1, parent } = flow.snapshot.declarationAt(site) ?? {};
    const value = flow.valueOf(site);
    const job = parent === undefined ? (flow.callAt(value)?.positional[0] ?? value) : undefined;
    const handlers = handlersOf(flow, flow.entry(job, "handler") ?? flow.entry(job, "run"));
    const name =
      flow.entry(flow.entry(job, "trigger"), "name") ?? flow.entry(job, "id") ?? flow.entry(job, "name");
    const at = { file, line, owner: site.declaration };
    return handlers.length > 0
      ? { does: "receive", call: at, names: textsOf(flow, name), exchanges: [], queues: [], handlers }
      : [];
  });
}
