import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { METHODS, namesOf } from "../names.ts";
import type { ClientContext, ClientReader } from "./reader.ts";
import { CALLS, CLIENT_FILTERS, CLIENTS } from "./table.ts";
import { type ClientCall, MAX_WRAPPERS, type Request, throughWrappers } from "./wrappers.ts";

export const libraryCalls: ClientReader = { filters: CLIENT_FILTERS, read };

function read(files: readonly IndexedFile[], { flow }: ClientContext): Request[] {
  const defaults = files.flatMap((file) => defaultBases(flow, file));
  return files.flatMap((file) =>
    flow.code(file).calls.flatMap((call) => {
      const clientCall = clientCallOf(flow, call);
      if (clientCall?.client === "axios" && clientCall.bases.length === 0) {
        clientCall.bases = defaults.filter(({ repo }) => repo === file.repo).map(({ url }) => url);
      }
      return clientCall ? throughWrappers(flow, clientCall, [call]) : [];
    }),
  );
}

/** `axios.defaults.baseURL = x`. */
function defaultBases(flow: Flow, file: IndexedFile): { repo: string; url: string }[] {
  const code = flow.code(file);
  return [...code.facts.written.keys()]
    .filter((expr) => code.nameAt(expr) === "baseURL")
    .map((expr) => ({ repo: file.repo, url: textsOf(flow, { file, expr })[0] ?? HOLE }));
}

function clientCallOf(flow: Flow, call: Call): ClientCall | undefined {
  if (call.items.length === 0 || call.constructs) return undefined;
  const isVerb = CALLS.includes(call.name);
  if (!isVerb && !/fetch|axios|api|http|client|instance|service/i.test(call.name)) return undefined;
  const subject = (isVerb && call.receiver) || call.callee;
  const names = namesOf(flow, subject).map((name) =>
    isVerb && !call.receiver ? name.replace(`:${call.name}`, ":") : name,
  );
  const client = CLIENTS.find(
    (it) => it.languages.includes(call.file.language) && names.some((name) => it.names.test(name)),
  );
  if (!client || (call.receiver && !isVerb && client.name !== "fetch" && call.name !== "axios"))
    return undefined;

  const [first, second] = call.positional;
  const verb = subject !== call.callee || client.style === "verbs" ? call.name.toUpperCase() : "";
  const methodComesFirst = client.style === "verbs" && !METHODS.includes(verb);
  const url =
    flow.code(call.file).entry(call.items, "url") ??
    flow.entry(first, "url") ??
    (methodComesFirst ? second : first);
  if (!url) return undefined;
  const bases = client.base ? basesOf(flow, subject, client.base) : [];
  if (METHODS.includes(verb)) return { client: client.name, bases, url, method: verb };
  const method = (methodComesFirst ? first : undefined) ?? flow.option(call, "method") ?? "GET";
  return {
    client: client.name,
    bases,
    url,
    method,
    options: typeof method === "string" ? second : undefined,
  };
}

/** The base URL given where a session was made, which may be behind `with` or a function. */
function basesOf(flow: Flow, session: Origin | undefined, option: string, depth = 0): string[] {
  return flow.origins(depth > MAX_WRAPPERS ? undefined : session).flatMap(({ file, expr }) => {
    const made = flow.code(file).callAt(expr);
    const base = made && flow.option(made, option);
    if (base) return [textsOf(flow, base)[0] ?? HOLE];
    const earlier = made ? [...flow.results(made), made.receiver] : [];
    return earlier.flatMap((value) => flow.descent.step(() => basesOf(flow, value, option, depth + 1)));
  });
}
