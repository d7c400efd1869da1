import { TERMS } from "../../../../extract/terms.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import { returned } from "../../../../link/flow/trace/results.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { orElse } from "../../names.ts";
import { type Request, throughWrappers } from "../wrappers.ts";
import type { Bases } from "./bases.ts";

const MAX_EXTENSIONS = 4;

export const RTK_CALLS = ["createApi", "injectEndpoints"];

/** An endpoint of RTK Query is requested by each call of the hooks that are named after it. */
export function rtkRequests(tracer: Tracer, bases: Bases, call: Call): Request[] {
  const { flow } = tracer;
  if (!RTK_CALLS.includes(call.name)) return [];
  const baseUrls = orElse(baseUrlsOf(tracer, bases, call, 0), [HOLE]);
  const endpoints = returned(tracer, tracer.member(call.positional[0], "endpoints"));
  return endpoints
    .flatMap((it) => flow.objectAt(it) ?? [])
    .flatMap(({ name, value }) => {
      const definition = flow.madeBy(value);
      const url = definition && flow.option(definition, "query");
      if (!definition || !url) return [];
      const clientCall = { client: "rtk-query", bases: baseUrls, url, method: "GET", options: url };
      const requests = throughWrappers(flow, clientCall, [definition]);
      const hooks = hookCalls(tracer, definition, name);
      const placed = hooks.flatMap(({ file, line, owner }) =>
        requests.map((it) => ({ ...it, file: file.path, line, owner })),
      );
      // The definition is a part of the whole API, so it says less than a hook does.
      return orElse(placed, requests);
    });
}

function baseUrlsOf(tracer: Tracer, bases: Bases, api: FrameValue, depth: number): string[] {
  const { flow } = tracer;
  const call = flow.callAt(api);
  if (!call || depth > MAX_EXTENSIONS) return [];
  if (call.name !== "createApi")
    return tracer.values(call.receiver).flatMap((it) => baseUrlsOf(tracer, bases, it, depth + 1));
  return tracer.member(call.positional[0], "baseQuery").flatMap((query) => {
    const [options] = flow.callAt(query)?.positional ?? [];
    return bases.texts(tracer.member(options && within(options, query.frame), "baseUrl"));
  });
}

function hookCalls({ flow }: Tracer, definition: Call, endpoint: string): Call[] {
  const name = endpoint.charAt(0).toUpperCase() + endpoint.slice(1);
  const hooks = [`use${name}Query`, `useLazy${name}Query`, `use${name}InfiniteQuery`, `use${name}Mutation`];
  const isOwn = (call: Call) => {
    const api = flow.madeBy(flow.memberAt(flow.origins(call.callee)[0])?.holder);
    return api ? api.file === definition.file : call.file.repo === definition.file.repo;
  };
  return filesWithAny(flow.snapshot, "structure", hooks.map(TERMS.mention))
    .flatMap((file) => hooks.flatMap((hook) => flow.code(file).callsNamed(hook)))
    .filter((call) => !flow.origins(call.callee).some((it) => flow.functionAt(it)) && isOwn(call));
}
