import { roleOf } from "../../../../base/file-role.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import { assignedToField, assignedToMember } from "../../../../link/flow/assignments.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { words } from "../../names.ts";
import type { Request } from "../wrappers.ts";
import type { ClientLibrary } from "./library.ts";
import { registeredBases } from "./registered.ts";

const ORIGIN = /^(?:[\w+]+:\/\/[^/]*|\{\})/;

/** The base URLs that the client of a call was given. */
export function baseUrlsOf(flow: Flow, { base = "" }: ClientLibrary, call: Call): string[] {
  const own = givenTo(flow, call.receiver, words(base));
  const given = own.length > 0 || call.file.language !== "csharp" ? own : registeredBases(flow, call);
  return [...new Set(given.map((value) => textOf(flow, value) ?? HOLE))];
}

/** Looks where a client was made, which may be behind a builder, a field, `with` or a function. */
function givenTo(flow: Flow, client: Origin | undefined, names: string[]): Origin[] {
  if (!client) return [];
  const properties = names.flatMap((name) => assignedToMember(flow, client, name));
  if (properties.length > 0) return properties;
  const calls = [client, ...assignedToField(flow, client)]
    .flatMap((value) => flow.origins(value))
    .flatMap((origin) => flow.callAt(origin) ?? []);
  return calls.flatMap((made) => {
    const given = flow.option(made, ...names) ?? (names.includes(made.name) ? made.positional[0] : undefined);
    if (given && !flow.functionAt(given)) return given;
    return [...flow.results(made), made.receiver].flatMap((value) =>
      flow.descent.step(() => givenTo(flow, value, names)),
    );
  });
}

/**
 * Puts each URL under the bases. A base that was not found is a hole, since it may be any host and path. A test's
 * client has the application's root.
 */
export function underBases(
  requests: Request[],
  bases: string[],
  { resolves }: Pick<ClientLibrary, "resolves">,
): Request[] {
  return requests.flatMap((request) => {
    const { url, file } = request;
    if (ORIGIN.test(url)) return request;
    const starts = bases.length > 0 ? bases : [roleOf(file) === "test" ? "" : HOLE];
    return starts.map((base) => {
      const start = resolves ? keptOf(base, url) : base;
      return { ...request, url: `${start.replace(/\/$/, "")}/${url.replace(/^\//, "")}` };
    });
  });
}

function keptOf(base: string, url: string): string {
  return url.startsWith("/") ? (ORIGIN.exec(base)?.[0] ?? "") : base;
}
