import { groupBy } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import type { Site } from "../../../../link/bind/index.ts";
import { closestTo } from "../../../../store/closest.ts";
import { declaredHandler, typesOf } from "../../../reading/handlers.ts";
import type { RouteContext } from "../../framework.ts";
import { orElse } from "../../names.ts";
import type { Route } from "../../route-tree.ts";
import type { Operation } from "../../types.ts";
import { nameOf } from "../classes.ts";

const GENERATED = /(Api|ApiDelegate|ApiService|Resource|Operations)$/;

const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");
const known = new WeakMap<readonly Operation[], Map<string, Operation[]>>();

export interface Implemented extends Pick<Route, "file" | "line" | "methods" | "handlers"> {
  operation: Operation;
}

/**
 * The operations of a class whose interface is generated from an OpenAPI document during the build, and so is not
 * in the workspace. Generators name each method after its `operationId`.
 */
export function implementedBy({ flow, operations }: RouteContext, type: Site): Implemented[] {
  const isGenerated = flow
    .writtenBasesOf(type)
    .some((base) => GENERATED.test(flow.nameAt(base)) && typesOf(flow, base).length === 0);
  if (!isGenerated) return [];
  const byId = cached(known, operations, () =>
    groupBy(operations, ({ operationId = "" }) => plain(operationId)),
  );
  const matches = flow
    .membersOf(type)
    .filter(
      (it) =>
        flow.functionAt(flow.valueOf(it)) &&
        (flow.hasModifier(it, "public") || flow.hasModifier(it, "override")),
    )
    .flatMap((method) =>
      (byId.get(plain(nameOf(flow, method))) ?? []).map((operation) => ({ method, operation })),
    );
  const documents = [...groupBy(matches, ({ operation }) => operation.file)].flatMap(([path, found]) => {
    const file = flow.snapshot.fileAt(path);
    return file?.repo === type.file.repo ? { file, found } : [];
  });
  // Versions of an API share most of their names, and are told apart by a `v2` in the paths of both files.
  const version = /\/(v\d+)\//.exec(type.file.path)?.[1];
  const ofVersion = orElse(
    documents.filter(({ file }) => version && file.path.includes(version)),
    documents,
  );
  const most = Math.max(...ofVersion.map(({ found }) => found.length));
  const [document] = closestTo(
    type.file,
    ofVersion.filter(({ found }) => found.length === most),
  );
  return (document?.found ?? []).map(({ method, operation }) => ({
    file: type.file,
    line: flow.snapshot.declarationAt(method)?.line ?? 1,
    methods: [operation.method],
    handlers: [declaredHandler(flow, method)],
    operation,
  }));
}
