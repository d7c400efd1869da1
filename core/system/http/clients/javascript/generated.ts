// Clients that tools write from an OpenAPI document. Their runtimes are too general to follow, so each operation is
// read from the call that describes it.

import type { Call } from "../../../../link/flow/file-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { callersOf } from "../../../../link/flow/trace/callers.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { METHODS } from "../../names.ts";
import type { ClientCall } from "../client-call.ts";
import { type Request, throughWrappers } from "../wrappers.ts";

const CLIENT = "generated";
/** The parameters, the functional interface, and a factory or class. */
const MAX_LAYERS = 3;

/**
 * hey-api's `client.get({ url })`, openapi-typescript-codegen's `__request(config, { method, url })`, and
 * `this.request({ path, method })` of openapi-generator and swagger-typescript-api.
 */
export function generatedCall(tracer: Tracer, call: Call): ClientCall | undefined {
  const { flow } = tracer;
  const { name, receiver, positional } = call;
  const options = name === "__request" ? positional[1] : positional[0];
  if (!options) return undefined;
  const common = { client: CLIENT, bases: [HOLE], url: options };
  if (METHODS.includes(name.toUpperCase())) {
    const entries = flow.objectAt(options) ?? [];
    const hasUrl = entries.some((it) => it.name === "url" && flow.literalAt(it.value)?.startsWith("/"));
    const isOperation =
      hasUrl && entries.some((it) => it.name === "..." && flow.variableNameAt(it.value) === "options");
    return isOperation ? { ...common, method: name.toUpperCase() } : undefined;
  }
  const isOwnMethod =
    name === "request" && receiver && flow.isSelf(flow.memberAt(receiver)?.holder ?? receiver);
  if (name !== "__request" && !isOwnMethod) return undefined;
  const has = (key: string) =>
    tracer.member(options, key).some((it) => !it.dependsOn && (flow.literalAt(it) || flow.callAt(it)));
  const key = name === "__request" || flow.nameAt(receiver ?? call) === "httpRequest" ? "url" : "path";
  return has("method") && has(key) ? { ...common, method: "GET", options, keys: { url: key } } : undefined;
}

/** openapi-generator's axios client builds each request in a method of a returned object, which others of its name call. */
export function axiosOperations(tracer: Tracer, file: IndexedFile): Request[] {
  const { flow } = tracer;
  const code = flow.code(file);
  if (!flow.snapshot.declarations(file).some(({ name }) => name.endsWith("AxiosParamCreator"))) return [];
  const holders = new Map(
    code.entries.flatMap(({ value }) => {
      const method = flow.siteAt(value);
      const held = flow.functionAt(method ? flow.valueOf(method) : value);
      return held ? [[held.index, held] as const] : [];
    }),
  );
  const byLine = new Map<number, number>();
  for (const [index, { start, end }] of holders)
    for (let line = start; line <= end; line++) byLine.set(line, index);
  const callsOf = (callable: number, depth: number): Call[] =>
    callersOf(tracer, { file, callable }).flatMap((call) => {
      const holder = call.file === file && depth < MAX_LAYERS ? byLine.get(call.line) : undefined;
      return holder === undefined ? call : callsOf(holder, depth + 1);
    });
  return [...holders].flatMap(([callable, { returns }]) => {
    const [options] = tracer.member({ file, expr: returns }, "options");
    const [text] = tracer.member({ file, expr: returns }, "url");
    const { start = 0, end = 0 } = holders.get(callable) ?? {};
    const lines = Array.from({ length: options && text ? end - start + 1 : 0 }, (_, at) => start + at);
    const [url] =
      lines.flatMap((line) => code.callsOn(line)).find(({ name }) => name === "URL")?.positional ?? [];
    if (!url) return [];
    const clientCall = { client: CLIENT, bases: [HOLE], url, method: "GET", options };
    return callsOf(callable, 0).flatMap((call) => throughWrappers(flow, clientCall, [call]));
  });
}
