import type { Denotation, Origin, Site } from "../../link/bind/index.ts";
import { listedTexts } from "./texts.ts";
import type { Tracer } from "./tracer.ts";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
export const ANY = "ANY";

export const words = (text: string) => text.split(" ");

/**
 * What a value, type or function is called outside this file: `express:Router` for one of a package, and
 * `:Hono` for a global or one of the workspace. A class also goes by the names of its bases.
 */
export function namesOf(tracer: Tracer, { file, expr }: Origin): string[] {
  const own = ({ file, declaration }: Site) => `:${tracer.snapshot.declarations(file)[declaration]?.name}`;
  const name = (value: Denotation): string[] => {
    if (value.kind === "external") return [`${value.module}:${value.path.join(".").replace(/\.?\(\)$/, "")}`];
    return "site" in value && value.site ? [own(value.site)] : [];
  };
  return tracer.binder.evaluate(file, expr).flatMap((value) => {
    const bases =
      value.kind === "type" || value.kind === "instance" ? tracer.binder.ancestors(value.site) : [];
    return [value, ...bases].flatMap(name);
  });
}

/** The methods that `["GET", "POST"]`, `RequestMethod.GET` or `http.MethodGet` name. */
export function methodsIn(tracer: Tracer, value: Origin | undefined): string[] {
  return tracer.items(value).flatMap((item) => {
    const spellings = [...listedTexts(tracer, item), tracer.nameAt(item)];
    const methods = spellings.map((text) => text.toUpperCase().replace(/^METHOD/, ""));
    return [...new Set(methods)].filter((method) => METHODS.includes(method));
  });
}

/** The items, or the fallback if there are none. */
export function orElse<T>(items: T[], fallback: T[]): T[] {
  return items.length > 0 ? items : fallback;
}
