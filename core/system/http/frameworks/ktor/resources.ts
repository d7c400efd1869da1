import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { typesOf } from "../../handlers.ts";
import { pathOf } from "../../path-texts.ts";

const MAX_PARENTS = 16;
const MAX_TYPE_PARTS = 12;

/** The path of the `@Resource` class in `get<Bills.One> { }`, below those of its parents. Empty if there is none. */
export function resourcePath(flow: Flow, { file, callee }: Call): string {
  const annotation = (site: Site) =>
    flow
      .decoratorsOf(site)
      .map((it) => flow.callAt(it))
      .find((it) => it?.name === "Resource" || it?.name === "Location");
  const resourceIn = (value: Origin) => typesOf(flow, value).find(annotation);
  // Type arguments are recorded just before the name that they follow.
  const before = flow.code(file).values(Math.max(0, callee.expr - MAX_TYPE_PARTS), callee.expr);
  const given = before.slice(before.findLastIndex((it) => flow.callAt(it) || flow.functionAt(it)) + 1);
  let type = given
    .filter((it) => flow.isTyped(it))
    .map(resourceIn)
    .find(Boolean);
  let path = "";
  for (let depth = 0; type && depth < MAX_PARENTS; depth++) {
    path = `${pathOf(flow, annotation(type)?.positional[0]) ?? HOLE}/${path}`;
    const fields = flow.membersOf(type).filter((it) => flow.snapshot.declarationAt(it)?.kind === "field");
    type = fields.map((it) => resourceIn(flow.valueOf(it))).find(Boolean);
  }
  return path;
}
