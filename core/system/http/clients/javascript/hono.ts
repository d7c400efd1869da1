import type { Call } from "../../../../link/flow/file-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import { METHODS, namesOf, orElse } from "../../names.ts";
import { underBase } from "../urls.ts";
import type { Request } from "../wrappers.ts";
import type { Bases } from "./bases.ts";

const MAX_SEGMENTS = 16;

export const HONO_CALLS = METHODS.map((method) => `$${method.toLowerCase()}`);

/** Hono's client spells the path as members: `client.bills[":id"].$get()`. */
export function honoRequests(tracer: Tracer, bases: Bases, call: Call): Request[] {
  const { flow } = tracer;
  const urlsOf = (value: FrameValue, depth: number): string[] =>
    tracer.values(value).flatMap((it) => {
      const made = flow.callAt(it);
      if (made && namesOf(flow, made.callee).includes("hono/client:hc")) {
        const [base] = made.positional;
        return orElse(bases.texts(tracer.values(base && within(base, it.frame))), [HOLE]);
      }
      const member = depth < MAX_SEGMENTS ? flow.memberAt(it) : undefined;
      const urls = member ? urlsOf(within(member.holder, it.frame), depth + 1) : [];
      if (member && urls.length > 0) return urls.map((url) => underBase(url, segmentOf(member.name, depth)));
      // A client that is known by its type alone.
      return !member && namesOf(flow, it).includes("hono/client:hc") ? [HOLE] : [];
    });
  if (!call.receiver || !HONO_CALLS.includes(call.name)) return [];
  const { file, line, owner } = call;
  const method = call.name.slice(1).toUpperCase();
  return urlsOf(call.receiver, 0).map((url) => ({
    method,
    url,
    client: "hono",
    file: file.path,
    line,
    owner,
  }));
}

/** `index` at the end is the route `/`. */
function segmentOf(name: string, depth: number): string {
  if (name === "index" && depth === 0) return "";
  return name.startsWith(":") ? HOLE : name;
}
