import { roleOf } from "../../../base/file-role.ts";
import { groupBy } from "../../../base/groups.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { ANY } from "../names.ts";
import { ANY_REST, shapeOf } from "../paths.ts";
import type { Basis, ClientRequest } from "../types.ts";
import type { Request } from "./wrappers.ts";

/** A host that is plainly a machine or service of the workspace's own. */
const OWN_HOST = /^([^.]*|[\d.:]+|.*\.(local|localhost|internal|svc|test)(:\d+)?)$/;

export interface Target {
  key: string;
  method: string;
  path: string;
  file: string;
  inTest: boolean;
}

interface Shaped extends Target {
  shape: string[];
  position: number;
}

/** Finds the endpoints that a request's URL fits best, as a router would: literal segments before parameters. */
export function matcher(
  targets: readonly Target[],
): (request: Pick<Request, "url" | "method" | "file">) => ClientRequest["matches"] {
  const candidatesFor = indexed(targets);
  return ({ url, method, file }) => {
    const [origin = "", host] = /^(?:\w+:)?\/\/([^/]*)/.exec(url) ?? [];
    const segments = segmentsOf(url.slice(origin.length));
    const isRoot = segments.length === 0 && url !== "" && !url.includes(HOLE);
    if (!isRoot && segments.every((it) => it === HOLE)) return [];

    const mayLackPrefix = host?.includes(HOLE) || !/^(\/|\w+:)/.test(url);
    const isInReach = (target: Target) => !target.inTest || (target.file === file && roleOf(file) === "test");
    const takesMethod = (target: Target) =>
      target.method === method || target.method === ANY || method === ANY;
    const scored = candidatesFor(segments)
      .filter((target) => isInReach(target) && takesMethod(target))
      .map((target) => ({ target, ...fit(segments, target.shape, mayLackPrefix) }))
      .filter(({ score }) => score > 0);
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    const fitting = scored.filter(({ score }) => score === best);
    const isPlain = method !== ANY && (host === undefined || OWN_HOST.test(host) || host.includes(HOLE));
    const bases = fitting.map(({ target, isWhole }): [string, Basis] => [
      target.key,
      isWhole && isPlain ? "proven" : "possible",
    ]);
    return Array.from(new Map(bases), ([key, basis]) => ({ key, basis }));
  };
}

function segmentsOf(path: string): string[] {
  // A hole that ends a segment, as in `/bills${query}`, is taken for a query string.
  const bare = path.replace(/^(\{\})+/, "").replace(/([^/}])\{\}$/, "$1");
  return bare.split("/").flatMap((it) => (it.includes(HOLE) ? HOLE : it || []));
}

/** A target can fit only if it ends as the request does, and its last literal segment is one of the request's. */
function indexed(targets: readonly Target[]): (segments: string[]) => Shaped[] {
  const shaped = targets.map((target, position) => ({ ...target, position, shape: shapeOf(target.path) }));
  const byEnding = groupBy(shaped, ({ shape }) => {
    const literal = shape.findLast((it) => it !== HOLE && it !== ANY_REST);
    return `${shape.at(-1) ?? ""}/${literal ?? ""}`;
  });
  return (segments) =>
    [...new Set([segments.at(-1) ?? "", HOLE, ANY_REST])].flatMap((last) =>
      [...new Set([...segments, ""])]
        .flatMap((literal) => byEnding.get(`${last}/${literal}`) ?? [])
        .sort((a, b) => a.position - b.position),
    );
}

const WHOLE = 1000;

function fit(
  segments: string[],
  shape: string[],
  mayLackPrefix: boolean,
): { score: number; isWhole: boolean } {
  // A prefix that could not be read may be anything.
  const unread =
    shape[0] === HOLE && shape.length > 1
      ? literalsShared(segments.slice(1 - shape.length), shape.slice(1))
      : 0;
  const whole =
    shape.at(-1) === ANY_REST
      ? literalsShared(segments.slice(0, shape.length - 1), shape.slice(0, -1)) - 0.5
      : literalsShared(segments, shape);
  if (whole > 0 || (segments.length === 0 && shape.length === 0))
    return { score: WHOLE + whole, isWhole: true };
  const canBeTail =
    mayLackPrefix && segments.length < shape.length && !shape.slice(0, -segments.length).includes(HOLE);
  const tail =
    canBeTail && shape.at(-segments.length) !== HOLE
      ? literalsShared(segments, shape.slice(-segments.length))
      : 0;
  return { score: Math.max(tail, unread), isWhole: false };
}

/** 0 if they do not fit. */
function literalsShared(segments: string[], shape: string[]): number {
  if (segments.length !== shape.length) return 0;
  if (shape.some((it, at) => it !== HOLE && it !== segments[at])) return 0;
  return shape.filter((it) => it !== HOLE).length;
}
