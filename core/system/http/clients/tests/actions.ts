import { groupBy } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import type { IndexedFile, Snapshot } from "../../../../store/snapshot.ts";
import { ANY } from "../../names.ts";
import { joinPath, shapeOf } from "../../paths.ts";
import type { Endpoint } from "../../types.ts";

const CONTROLLER_TEST = /(?:^|\/)(?:controllers|functional)\/(.{1,255}_controller)_(?:spec|test)\.rb$/;

/** Finds the paths that `get :show` means in a Rails controller test, whose file is named after the controller's. */
export function actionFinder(
  snapshot: Snapshot,
  endpoints: readonly Endpoint[],
): (test: IndexedFile, action: string, method: string) => string[] {
  const handled = endpoints.flatMap((endpoint) => endpoint.handlers.map((it) => ({ ...it, endpoint })));
  const byController = groupBy(handled, ({ file }) => /(?:^|\/)controllers\/(.+)\.rb$/.exec(file)?.[1] ?? "");
  const actions = new Map<string, Map<string | undefined, typeof handled>>();
  return (test, action, method) => {
    const controller = CONTROLLER_TEST.exec(test.path)?.[1];
    if (!controller) return [];
    const byAction = cached(actions, `${test.repo} ${controller}`, () =>
      groupBy(byController.get(controller) ?? [], ({ file: path, declaration = -1 }) => {
        const file = snapshot.fileAt(path);
        return file?.repo === test.repo ? snapshot.declarations(file)[declaration]?.name : undefined;
      }),
    );
    return (byAction.get(action) ?? []).flatMap(({ endpoint }) =>
      endpoint.method === method || endpoint.method === ANY ? joinPath(...shapeOf(endpoint.path)) : [],
    );
  };
}
