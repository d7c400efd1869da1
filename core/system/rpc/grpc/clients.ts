import { folderOf } from "../../../base/folders.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { namedCalls } from "../../../link/flow/references.ts";
import { trailOf } from "../../../link/flow/trail.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { NameRequest } from "../../wiring/types.ts";
import { filesMentioning, handWritten, isStub, plainName, possible } from "../common.ts";
import { type Service, type Services, spellingsOfMethod } from "./services.ts";
import { CLIENT_FACTORIES } from "./table.ts";

const LIKE_CLIENT = /(?:client|stub)_?$/i;

/** The calls of a service's methods on its generated client. */
export async function readClients(flow: Flow, services: Services): Promise<NameRequest[]> {
  const { snapshot } = flow;
  const methods = new Set(
    services.all
      .flatMap((it) => [...it.methods.values()])
      .flatMap((name) => [...spellingsOfMethod(name), `${name}Async`]),
  );
  const defining = filesMentioning(snapshot, [...services.signs("definition"), "ClientGrpc"]);
  const signed = new Set([
    ...filesMentioning(snapshot, services.signs("client")),
    ...defining.filter(({ language }) => JAVASCRIPT.includes(language)),
  ]);
  // A field's type may be declared in another file of the package, and a helper anywhere in the repository.
  const folders = new Set([...signed].map(({ path }) => folderOf(path)));
  const languages = new Set([...signed].map(({ language }) => language));
  const worded = new Set(filesWithAny(snapshot, "text", ["client", "clients", "stub", "grpc", "rpc"]));
  const imported = new Set([...signed].flatMap(({ id }) => [...flow.importTable.importersOf(id)]));
  const repos = new Set(
    [...signed, ...Array.from(imported, (id) => snapshot.file(id))].map(({ repo }) => repo),
  );
  const candidates = filesMentioning(snapshot, methods).filter(
    (file) =>
      folders.has(folderOf(file.path)) ||
      imported.has(file.id) ||
      (worded.has(file) && languages.has(file.language) && repos.has(file.repo)),
  );

  const stems = new Set(services.all.map(({ name }) => plainName(name).replace(/service$/, "")));
  const requests: NameRequest[] = [];
  for (const file of await handWritten(snapshot, candidates)) {
    for (const call of namedCalls(flow.code(file))) {
      const { receiver, line, owner } = call;
      if (!receiver || !methods.has(call.name) || flow.isSelf(receiver) || flow.isSuper(receiver)) continue;
      if (!signed.has(file) && !isTelling(flow, call, receiver, stems)) continue;
      const sure = clientsAt(flow, services, receiver, methods);
      const found = services.methods(sure ?? guessed(flow, services, file, receiver), call.name, file);
      if (found.length === 0 || (await isOwnMethod(flow, call, sure !== undefined))) continue;
      for (const { name, ...named } of found)
        requests.push({
          ...named,
          ...(!sure && possible("name-only")),
          names: [name],
          file: file.path,
          line,
          owner,
        });
    }
  }
  return requests;
}

/** Whether a call is worth following in a file that names no client. Most calls of `get` are not. */
function isTelling(flow: Flow, { name }: Call, receiver: Origin, stems: Set<string>): boolean {
  const holder = plainName(flow.variableNameAt(receiver) || flow.calledNameAt(receiver));
  return /[a-z][A-Z_]/.test(name) || stems.has(holder) || /client|stub|svc|service|rpc/.test(holder);
}

/** The services of which a value is a client. The answer to an RPC is none. */
function clientsAt(
  flow: Flow,
  services: Services,
  start: Origin,
  methods: Set<string>,
): Service[] | undefined {
  const isJavaScript = JAVASCRIPT.includes(start.file.language);
  for (const value of trailOf(flow, start, (call) => methods.has(call.name) && call.items.length > 0)) {
    const found = [
      ...services.spelt("client", value),
      ...(isJavaScript ? madeAtRunTime(flow, services, value) : []),
    ];
    if (found.length > 0) return found;
  }
  return undefined;
}

/** JavaScript's libraries make a client from a service's definition. */
function madeAtRunTime(flow: Flow, services: Services, value: Origin): Service[] {
  const call = flow.callAt(value);
  if (call && CLIENT_FACTORIES.includes(call.name)) return services.given(call.positional[0]);
  // `new shop.Bills(address)`, where `shop` was loaded from the `.proto` file.
  if (call?.constructs)
    return flow
      .origins(call.callee)
      .flatMap((it) => (flow.memberAt(it) ? services.named(flow.nameAt(it)) : []));
  // `Client<typeof Bills>`.
  const given = flow.nameAt(value).endsWith("Client") ? flow.typeArgumentsAt(value) : [];
  return given.flatMap((it) => [...trailOf(flow, it)]).flatMap((it) => services.spelt("definition", it));
}

/** For a `client` of no known type, such as a closure's parameter, the services whose clients its file names. */
function guessed(flow: Flow, services: Services, file: IndexedFile, receiver: Origin): Service[] {
  const isKnown = flow.binder.evaluate(file, receiver.expr).some(({ kind }) => kind !== "parameter");
  if (isKnown || flow.isTyped(receiver) || !LIKE_CLIENT.test(flow.variableNameAt(receiver))) return [];
  return services.clientsNamedIn(file);
}

/** Whether a call runs a hand-written method, as that of a wrapper which is named like the generated client. */
async function isOwnMethod(flow: Flow, { file, callee }: Call, isSure: boolean): Promise<boolean> {
  const { snapshot } = flow;
  const isInterface = (site: Site) =>
    snapshot.declarations(site.file)[snapshot.declarationAt(site)?.parent ?? -1]?.kind === "interface";
  for (const site of flow.binder.named(file, callee.expr)) {
    // NestJS has a client's interface written by hand.
    const describes = isSure && JAVASCRIPT.includes(file.language) && isInterface(site);
    if (!describes && !(await isStub(snapshot, site.file))) return true;
  }
  return false;
}
