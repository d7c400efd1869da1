import { cached } from "../../../../base/remember.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { assignedToMember } from "../../../../link/flow/assignments.ts";
import { derivationsOf } from "../../../../link/flow/derivations.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { ANY, METHODS, namesOf, orElse, words } from "../../names.ts";
import { type ClientReader, defineClient } from "../reader.ts";
import { type Request, throughWrappers } from "../wrappers.ts";
import { baseUrlsOf, underBases } from "./bases.ts";
import { type ClientLibrary, IN_CHAIN } from "./library.ts";

const MAX_CHAIN = 32;

/** Reads the calls of some libraries. */
export function libraryReader(libraries: readonly ClientLibrary[]): ClientReader {
  return defineClient({
    name: "libraries",
    filters: libraries.map(({ languages, signs, calls, path }) => ({
      languages,
      signs: words(signs),
      calls: Object.keys(calls),
      ...(path && { path }),
    })),
    inFile: (flow, file) => requestsIn(flow, libraries, file),
    read: (files, foundIn) => files.flatMap(foundIn),
  });
}

function requestsIn(flow: Flow, libraries: readonly ClientLibrary[], file: IndexedFile): Request[] {
  const spoken = libraries.filter(({ languages }) => languages.includes(file.language));
  const senders = new Map<ClientLibrary, Map<string, Call>>();
  return flow.code(file).calls.flatMap((call) => {
    const library = libraryOf(flow, spoken, call);
    if (!library) return [];
    const sender = cached(senders, library, () => sendersIn(flow, library, file)).get(idOf(call));
    return requestsOf(flow, library, call, sender ?? call);
  });
}

function libraryOf(flow: Flow, libraries: readonly ClientLibrary[], call: Call): ClientLibrary | undefined {
  const candidates = libraries.filter(({ calls }) => Object.hasOwn(calls, call.name));
  if (candidates.length === 0) return undefined;
  const subject = call.receiver ?? call.callee;
  const names = orElse(namesOf(flow, subject), unwrappedNames(flow, subject));
  const isNamed = ({ receiver, signs }: ClientLibrary) =>
    call.receiver &&
    receiver?.test(flow.nameAt(subject)) &&
    flow.code(call.file).mentionsAny(words(signs)) &&
    flow.binder.named(call.file, call.callee.expr).length === 0;
  return candidates.find(({ from }) => names.some((name) => from.test(name))) ?? candidates.find(isNamed);
}

/** Rust's builders give a `Result`, and the binder does not know what one of a library holds. */
function unwrappedNames(flow: Flow, value: Origin): string[] {
  if (value.file.language !== "rust") return [];
  return flow.origins(value).flatMap((origin) => {
    const [from] = derivationsOf(flow, origin);
    return from?.as === "element" && flow.madeBy(from.of)?.name === "build" ? namesOf(flow, from.of) : [];
  });
}

/** The calls that send requests, by the call that made each. */
function sendersIn(flow: Flow, { sentBy }: ClientLibrary, file: IndexedFile): Map<string, Call> {
  const names = sentBy ? words(sentBy) : [];
  const senders = flow.code(file).calls.filter(({ name }) => names.includes(name));
  return new Map(senders.flatMap((call) => flow.origins(call.positional[0]).map((it) => [idOf(it), call])));
}

function requestsOf(flow: Flow, library: ClientLibrary, call: Call, sender: Call): Request[] {
  const sending = library.calls[call.name];
  if (!sending) return [];
  const part = (position: number, keywords: string[], property: string) =>
    keywords.flatMap((keyword) => flow.code(call.file).entry(call.items, keyword) ?? [])[0] ??
    (call.constructs ? assignedToMember(flow, call, property)[0] : undefined) ??
    call.positional[position];
  const url = part(sending.url, ["url", "uri", "requestUri"], "RequestUri");
  if (!url) return [];
  const method =
    typeof sending.method === "number"
      ? (part(sending.method, ["method"], "Method") ?? "GET")
      : sending.method === IN_CHAIN
        ? methodInChain(flow, call)
        : sending.method;
  const requests = throughWrappers(flow, { client: library.name, bases: [], url, method }, [sender]);
  // A function that builds a URL gives an empty one with its error.
  const sent = requests.filter((it) => it.url !== "" || requests.length === 1);
  if (library.needsHost) return underBases(sent, [], library);
  return library.base ? underBases(sent, baseUrlsOf(flow, library, sender), library) : sent;
}

/** A builder sends GET unless it is told otherwise. */
export function methodInChain(flow: Flow, call: Call): string | Origin {
  const code = flow.code(call.file);
  const chain = new Set([call]);
  for (const link of chain) {
    if (chain.size > MAX_CHAIN) return ANY;
    if (link.name === "method" && link.positional[0]) return link.positional[0];
    if (METHODS.includes(link.name.toUpperCase())) return link.name.toUpperCase();
    const earlier = flow.madeBy(link.receiver);
    if (earlier?.file === call.file) chain.add(earlier);
    // What `build` gives is no builder any more, and a variable of a declared type is known by that type.
    if (link.name === "build") continue;
    for (const holder of [link.expr, ...code.holdersOf(link.expr)])
      for (const later of code.chainedTo(holder)) chain.add(later);
  }
  return "GET";
}
