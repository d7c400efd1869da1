import type { Site } from "../../../link/bind/index.ts";
import type { Call } from "../file-code.ts";
import { methodsIn } from "../names.ts";
import { pathsOf } from "../path-texts.ts";
import { ANY_REST, shapeOf } from "../paths.ts";
import type { Route } from "../route-tree.ts";
import { textOf } from "../texts.ts";
import type { Tracer } from "../tracer.ts";
import { annotationsOn } from "./annotations.ts";

/** The segments that `enableVersioning` gives a route: for its own versions, its controller's or the default. */
export function versionsOf(tracer: Tracer, versioning: Call, controller: Site, route: Route): string[] {
  const type = tracer.option(versioning, "type");
  if (type && tracer.nameAt(type) !== "URI") return [];
  const declaration = route.handlers[0]?.declaration;
  const own = declaration === undefined ? [] : annotationsOn(tracer, { file: route.file, declaration });
  const mark = annotationsOn(tracer, controller).find(({ name }) => name === "Controller");
  const versions =
    own.find(({ name }) => name === "Version")?.positional[0] ??
    (mark && tracer.option(mark, "version")) ??
    tracer.option(versioning, "defaultVersion");
  const option = tracer.option(versioning, "prefix");
  const prefix = option ? (textOf(tracer, option) ?? "") : "v";
  // `VERSION_NEUTRAL` is no text, and adds no segment.
  return tracer.items(versions).flatMap((item) => {
    const texts = pathsOf(tracer, item);
    return texts.length > 0 ? texts.map((text) => prefix + text) : [""];
  });
}

/** Whether `setGlobalPrefix(prefix, { exclude })` leaves a route without the prefix. */
export function isExcluded(tracer: Tracer, prefixing: Call, route: Route): boolean {
  const own = shapeOf(route.path);
  return tracer.items(tracer.option(prefixing, "exclude")).some((item) => {
    const path = textOf(tracer, tracer.entry(item, "path") ?? item);
    const methods = methodsIn(tracer, tracer.entry(item, "method"));
    if (path === undefined || (methods.length > 0 && !methods.some((it) => route.methods.includes(it))))
      return false;
    const shape = shapeOf(path.replace("(.*)", "*"));
    const isOpen = shape.at(-1) === ANY_REST;
    return (
      (isOpen || shape.length === own.length) && shape.every((it, at) => it === ANY_REST || it === own[at])
    );
  });
}
