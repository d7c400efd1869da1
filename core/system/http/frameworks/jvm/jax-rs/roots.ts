import type { Site } from "../../../../../link/bind/index.ts";
import { closestTo } from "../../../../../store/closest.ts";
import type { IndexedFile, Snapshot } from "../../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../../store/term-lookups.ts";
import type { RouteContext } from "../../../framework.ts";
import { orElse } from "../../../names.ts";
import { ASSUMED } from "../../../paths.ts";
import type { Router } from "../../../route-tree.ts";
import { isInTest, nameOf } from "../../classes.ts";
import { APPLICATION_FILE, Modules, moduleOf } from "../modules.ts";
import { rootsInCode, rootsInXml } from "./mappings.ts";

const WEB_XML = /(^|\/)WEB-INF\/web\.xml$/;
export const ROOT_FILES = new RegExp(`${APPLICATION_FILE.source}|${WEB_XML.source}`);
const CONTEXT_KEYS = [
  "quarkus.http.root-path",
  "server.servlet.context-path",
  "server.applicationContextPath",
  "micronaut.server.context-path",
];
const ROOT_KEYS = [
  "quarkus.rest.path",
  "quarkus.resteasy-reactive.path",
  "quarkus.resteasy.path",
  "spring.jersey.application-path",
  "cxf.path",
  "server.rootPath",
];

/** Their file has no fixed name, so it is found by its words. */
export async function dropwizardSettings(snapshot: Snapshot): Promise<RouteContext["configFiles"]> {
  const texts = new Map<IndexedFile, string>();
  for (const file of filesWithAny(snapshot, "text", ["rootpath", "applicationcontextpath"]))
    if (/\.ya?ml$/.test(file.path)) texts.set(file, (await snapshot.read(file)) ?? "");
  return texts;
}

/** The routers that a resource class is served by. */
export function rootsIn(
  files: readonly IndexedFile[],
  resources: readonly Site[],
  context: RouteContext,
  settings: RouteContext["configFiles"],
): (resource: Site) => Router[] {
  const { flow, configFiles } = context;
  const sources = files.filter((file) => !isInTest({ file }));
  const descriptors = [...configFiles].filter(([file]) => WEB_XML.test(file.path) && !isInTest({ file }));
  const mapped = [
    ...sources.flatMap((file) => rootsInCode(flow, file)),
    ...descriptors.flatMap(([file, text]) => rootsInXml(file, text)),
  ];
  const modules = new Modules(
    context,
    mapped.map(({ file }) => file),
    settings,
  );
  // A module of shared interfaces may hold the application class too.
  const homes = new Set(resources.map(({ file }) => moduleOf(file)));
  const shared = mapped.filter(({ file, isMapping }) => !isMapping && !homes.has(moduleOf(file)));

  return (resource) => {
    const servers = modules.serversOf(resource.file);
    const inReach = orElse(
      mapped.filter(({ file }) => servers.includes(moduleOf(file))),
      closestTo(resource.file, shared).map((root) => ({ ...root, prefix: root.prefix + ASSUMED })),
    );
    const setting = (keys: string[]) => modules.setting(resource.file, ...keys);
    // A servlet's mapping takes the place of the annotation.
    const candidates = orElse(
      inReach.filter(({ isMapping }) => isMapping),
      inReach,
    );
    const listing = candidates.filter(
      ({ file }) => !WEB_XML.test(file.path) && flow.code(file).mentionsAny([nameOf(flow, resource)]),
    );
    const nearby = candidates.map((root) => ({ root, file: root.configuration ?? root.file }));
    const above = nearby.filter(({ file }) => resource.file.path.startsWith(file.path.replace(/[^/]*$/, "")));
    const roots = orElse(
      listing,
      closestTo(resource.file, orElse(above, nearby)).map(({ root }) => root),
    );
    const isSure =
      new Set((listing.length > 0 ? listing : candidates).map(({ prefix }) => prefix)).size === 1 &&
      (servers.length === 1 || listing.length > 0);
    const distinct = [
      ...new Map(
        roots.map((it) => [it.prefix, isSure ? it : { ...it, prefix: it.prefix + ASSUMED }]),
      ).values(),
    ];
    const outer = setting(CONTEXT_KEYS);
    if (distinct.length === 0) return [modules.routerUnder([...outer, ...setting(ROOT_KEYS)])];
    return distinct.map((root) => modules.routerUnder([...outer, root]));
  };
}
