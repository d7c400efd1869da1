import { roleOf } from "../../../../base/file-role.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textsOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteReader } from "../../framework.ts";
import { words } from "../../names.ts";
import { moduleFile } from "../python-modules.ts";
import { addViewSets } from "./rest-routers.ts";
import { UrlConfs } from "./urlconfs.ts";

const ROOT = "ROOT_URLCONF";
const REST_ROUTERS = words("DefaultRouter SimpleRouter NestedSimpleRouter NestedDefaultRouter");

/** Follows the patterns down from each URLconf. Only what the root URLconf reaches is proven. */
export const django: RouteReader = {
  filters: [
    {
      languages: ["python"],
      signs: ["urlpatterns", "re_path", ROOT, ...REST_ROUTERS],
      path: /urls(\/\w+)?\.py$/,
    },
    { languages: ["python"], signs: REST_ROUTERS, calls: ["register"] },
  ],

  read(files, context) {
    const { flow } = context;
    const confs = new UrlConfs(context, files);
    const modules = files.filter((file) => flow.code(file).facts.exports.has("urlpatterns"));
    for (const file of modules) confs.ofModule(file);
    for (const file of files) confs.addUnreached(file);
    for (const file of files) addViewSets(file, context);

    const settings = files.flatMap((file) => rootsNamedIn(flow, file).map((root) => ({ file, root })));
    const configured = new Set(
      settings.flatMap(({ file }) => (roleOf(file.path) === "test" ? [] : file.repo)),
    );
    const roots = settings
      .filter(({ file, root }) => roleOf(file.path) !== "test" || roleOf(root.path) === "test")
      .map(({ root }) => root);
    const likely = modules.filter((file) => !configured.has(file.repo) && !isOfApplication(flow, file));
    for (const file of [...roots, ...likely]) confs.ofModule(file).needsMount = false;
  },
};

function rootsNamedIn(flow: Flow, file: IndexedFile): IndexedFile[] {
  // A class holds the settings under django-configurations.
  return flow.snapshot
    .declarations(file)
    .flatMap(({ name }, declaration) =>
      name === ROOT ? textsOf(flow, flow.valueOf({ file, declaration })) : [],
    )
    .flatMap((module) => moduleFile(flow, file, module) ?? []);
}

/** A reusable application's URLconf is included by some project, under a prefix of that project's choice. */
function isOfApplication(flow: Flow, file: IndexedFile): boolean {
  const folder = file.path.replace(/[^/]*$/, "");
  const hasSibling = ["apps.py", "models.py"].some((name) => flow.snapshot.fileAt(folder + name));
  return hasSibling || flow.code(file).facts.exports.has("app_name");
}
