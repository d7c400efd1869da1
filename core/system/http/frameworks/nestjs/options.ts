import type { Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { methodsIn } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { ANY_REST, shapeOf } from "../../paths.ts";
import type { Route } from "../../route-tree.ts";
import { annotationsOn } from "../annotations.ts";
import type { Controller } from "./controllers.ts";

/** The segments that `enableVersioning` gives a route: for its own versions, its controller's or the default. */
export function versionsOf(flow: Flow, versioning: Call, controller: Controller, method: Site): string[] {
  const type = flow.option(versioning, "type");
  if (type && flow.nameAt(type) !== "URI") return [];
  const versions =
    annotationsOn(flow, method).find(({ name }) => name === "Version")?.positional[0] ??
    [...controller.decorator.wrappers, controller.decorator.call]
      .map((it) => flow.option(it, "version"))
      .find(Boolean) ??
    flow.option(versioning, "defaultVersion");
  const option = flow.option(versioning, "prefix");
  const prefix = option ? (textOf(flow, option) ?? "") : "v";
  // `VERSION_NEUTRAL` is no text, and adds no segment.
  return flow.items(versions).flatMap((item) => {
    const texts = pathsOf(flow, item);
    if (texts.length > 0) return texts.map((text) => prefix + text);
    return flow.nameAt(item) === "VERSION_NEUTRAL" ? "" : prefix + HOLE;
  });
}

/** Whether `setGlobalPrefix(prefix, { exclude })` leaves a route without the prefix. */
export function isExcluded(flow: Flow, prefixing: Call, route: Route): boolean {
  const own = shapeOf(route.path);
  return flow.items(flow.option(prefixing, "exclude")).some((item) => {
    const path = textOf(flow, flow.entry(item, "path") ?? item);
    const methods = methodsIn(flow, flow.entry(item, "method"));
    if (path === undefined || (methods.length > 0 && !methods.some((it) => route.methods.includes(it))))
      return false;
    const shape = shapeOf(path.replace("(.*)", "*").replace("{/*", "/{*"));
    const isOpen = shape.at(-1) === ANY_REST;
    return (
      (isOpen || shape.length === own.length) && shape.every((it, at) => it === ANY_REST || it === own[at])
    );
  });
}
