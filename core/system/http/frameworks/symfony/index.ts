import { TERMS } from "../../../../extract/terms.ts";
import { yamlReader } from "../../../../manifests/yaml.ts";
import type { IndexedFile, Snapshot } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import type { LoadingRouteReader, RouteContext, RouteReader } from "../../framework.ts";
import { API_SETTINGS, addControllers, addRoute } from "./controllers.ts";
import { Imports, routingRouterId } from "./imports.ts";
import { phpEntries, type RoutingEntry, yamlEntries } from "./route-files.ts";

/** The namespaces of the annotations that may also stand in doc comments. */
const ANNOTATIONS = [
  "Symfony\\Component\\Routing\\Annotation",
  "Sensio\\Bundle\\FrameworkExtraBundle\\Configuration",
  "FOS\\RestBundle\\Controller",
  "FOS\\RestBundle\\Controller\\Annotations",
];
const ATTRIBUTES = ["Symfony\\Component\\Routing\\Attribute", "ApiPlatform\\Metadata"];
const YAML_ROUTES = /(^|\/)config\/([^/]+\/){0,4}rout(es|ing)([/_.-].{0,100})?\.ya?ml$/;
/** What the kernel loads by itself. */
const ROOTS = /(^|\/)(config\/routes(\/[^/]+)?\.\w+|app\/config\/routing\.yml|Kernel\.php)$/;

export const symfony: LoadingRouteReader = {
  filters: [
    {
      languages: ["php"],
      imports: [...ANNOTATIONS, ...ATTRIBUTES],
      signs: ["RoutingConfigurator", "MicroKernelTrait", "AbstractController"],
    },
  ],

  configPaths: new RegExp(`${YAML_ROUTES.source}|${API_SETTINGS.source}`),

  async load(snapshot) {
    const parse = snapshot.filesMatching(YAML_ROUTES).length > 0 ? await yamlReader() : undefined;
    const texts = await commentedTexts(snapshot);
    const read: RouteReader["read"] = (files, context) => {
      // Other frameworks have a `config/routes.yaml` too.
      if (files.length === 0) return;
      const { flow, tree, configFiles } = context;
      const entries = [
        ...[...configFiles].flatMap(([file, text]) =>
          parse && YAML_ROUTES.test(file.path) ? yamlEntries(flow, file, text, parsed(parse, text)) : [],
        ),
        ...files.flatMap((file) => phpEntries(flow, file)),
      ];
      const imports = new Imports(
        flow,
        tree,
        entries.filter((it) => "resource" in it),
      );
      addListed(entries, imports, context);
      addControllers(files, texts, imports, context);
    };
    return { read };
  },
};

function parsed(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    // Its controllers then have no mount, so their routes are only possible.
    return undefined;
  }
}

async function commentedTexts(snapshot: Snapshot): Promise<Map<IndexedFile, string>> {
  const texts = new Map<IndexedFile, string>();
  for (const file of filesWithAny(snapshot, "structure", ANNOTATIONS.map(TERMS.import)))
    texts.set(file, (await snapshot.read(file)) ?? "");
  return texts;
}

function addListed(entries: RoutingEntry[], imports: Imports, { tree }: RouteContext): void {
  for (const file of new Set(entries.map((it) => it.file))) {
    const router = tree.router(routingRouterId(file));
    router.needsMount = !ROOTS.test(file.path) || /Bundle\/|Resources\//.test(file.path);
    if (router.needsMount) router.mounts.push(...imports.mountsOf(file));
  }
  for (const entry of entries) {
    if ("resource" in entry) continue;
    const { file, line, name, methods, handlers } = entry;
    const router = tree.router(routingRouterId(file));
    for (const path of entry.paths)
      addRoute(tree, { router, file, line, methods, handlers, path, names: [name] });
  }
}
