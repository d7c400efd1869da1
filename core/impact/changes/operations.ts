import type { ImpactChange } from "../../api/index.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { overlapsAny } from "../../base/ranges.ts";
import { type Endpoint, type EndpointMap, endpointsOf, type Operation } from "../../system/http/index.ts";
import { type Analysis, siteAtLine } from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { requestersOf } from "../requests.ts";
import { CHANCE } from "../weights.ts";
import type { Found } from "./found.ts";

/** Maps the changed lines of an OpenAPI document to its operations. False if none is touched. */
export async function addOperationChanges(analysis: Analysis, edit: Edit, found: Found): Promise<boolean> {
  if (!/\.(?:json|ya?ml)$/i.test(edit.path)) return false;
  const map = await endpointsOf(analysis.snapshot);
  const touched = touchedOperations(map, edit);
  const byKey = groupBy(map.endpoints, ({ key }) => key);
  for (const operation of touched) {
    const { file: path, line, method } = operation;
    const status = edit.status === "added" ? "added" : "modified";
    const change: ImpactChange = {
      path,
      symbol: `${method} ${operation.path}`,
      line,
      status,
      kind: "operation",
    };
    const described = operation.endpoints.flatMap((key) => byKey.get(key) ?? []);
    found.add(
      change,
      described.flatMap((endpoint) => handlersOf(analysis, endpoint)),
    );
    if (described.length === 0) found.seed(change, requestersOf(analysis, map, operation.key));
    found.operations.push({ change, operation });
  }
  return touched.length > 0;
}

/** Those with a changed line of their own, or in a component that they refer to at any remove. */
function touchedOperations(map: EndpointMap, { path, lines, cuts = [] }: Edit): Operation[] {
  const isTouched = lines ? overlapsAny([...lines, ...cuts]) : () => true;
  const components = map.components.filter(({ file }) => file === path);
  const referrers = new Map<string, string[]>();
  for (const { pointer, refers } of components)
    for (const target of refers) addTo(referrers, target, pointer);
  const changed = new Set(components.filter(isTouched).map(({ pointer }) => pointer));
  for (const pointer of changed) for (const referrer of referrers.get(pointer) ?? []) changed.add(referrer);
  return map.operations.filter(
    ({ file, line, end, refers }) =>
      file === path && (isTouched({ start: line, end }) || refers.some((pointer) => changed.has(pointer))),
  );
}

function handlersOf(analysis: Analysis, endpoint: Endpoint): Use[] {
  const places = [{ file: endpoint.file, start: endpoint.line }, ...endpoint.handlers];
  return places.flatMap(({ file: path, start: line }) => {
    const file = analysis.snapshot.fileAt(path);
    if (!file) return [];
    const use = { user: siteAtLine(analysis, file, line), line, relation: "implements", chance: CHANCE.call };
    // What a document says does not change what loading the code does.
    return attributeUse(analysis, use).map((settled) => ({
      ...settled,
      isDeferred: settled.user.declaration < 0,
    }));
  });
}
