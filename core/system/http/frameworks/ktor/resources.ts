import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { type FrameValue, invocationsAround } from "../../../../link/flow/trace/frames.ts";
import { typesOf } from "../../../reading/handlers.ts";
import { pathOf } from "../../path-texts.ts";

const MAX_PARENTS = 16;
/** In `post<Bill> { }` the type may be that of the request's body. */
const TAKES_BODY = new Set(["post", "put", "patch"]);

/** The path of the `@Resource` class in `get<Bills.One> { }`, below those of its parents. */
export function resourcePath(flow: Flow, call: Call, at: FrameValue): string | undefined {
  const annotation = (site: Site) =>
    flow
      .decoratorsOf(site)
      .map((it) => flow.callAt(it))
      .find((it) => it?.name === "Resource" || it?.name === "Location");
  const resourceIn = (value: Origin) => typesOf(flow, value).find(annotation);
  let [given] = flow.typeArgumentsOf(call);
  // A type parameter has no name here, and the caller of its function says which type it is.
  for (const outer of invocationsAround(at.frame))
    if (given && flow.nameAt(given) === "") [given] = flow.typeArgumentsOf(outer.call);
  let type: Site | undefined = given && resourceIn(given);
  if (!type) {
    const isBody = TAKES_BODY.has(call.name) && given && flow.nameAt(given) !== "";
    return isBody || flow.typeArgumentsOf(call).length === 0 ? undefined : HOLE;
  }
  let path = "";
  for (let depth = 0; type && depth < MAX_PARENTS; depth++) {
    path = `${pathOf(flow, annotation(type)?.positional[0]) ?? HOLE}/${path}`;
    const fields: Site[] = flow
      .membersOf(type)
      .filter((it) => flow.snapshot.declarationAt(it)?.kind === "field");
    type = fields.map((it) => resourceIn(flow.valueOf(it))).find(Boolean);
  }
  return type ? `${HOLE}/${path}` : path;
}
