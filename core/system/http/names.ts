import type { AbstractValue, Origin, Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { listedTexts } from "../../link/flow/strings.ts";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
export const ANY = "ANY";

/** The tables list names with spaces between them. */
export const words = (text: string) => text.split(" ");

/**
 * What a value, type or function is called outside this file: `express:Router` for one of a package, and
 * `:Hono` for a global or one of the workspace. A class also goes by the names of its bases.
 */
export function namesOf(flow: Flow, { file, expr }: Origin): string[] {
  const own = ({ file, declaration }: Site) => `:${flow.snapshot.declarations(file)[declaration]?.name}`;
  const name = (value: AbstractValue): string[] => {
    if (value.kind === "external") return [`${value.module}:${value.path.join(".").replace(/\.?\(\)$/, "")}`];
    return "site" in value && value.site ? [own(value.site)] : [];
  };
  return flow.binder.evaluate(file, expr).flatMap((value) => {
    const bases = value.kind === "type" || value.kind === "instance" ? flow.binder.ancestors(value.site) : [];
    return [value, ...bases].flatMap(name);
  });
}

/** The methods that `["GET", "POST"]`, `RequestMethod.GET` or `http.MethodGet` name. */
export function methodsIn(flow: Flow, value: Origin | undefined): string[] {
  return flow.items(value).flatMap((item) => {
    const spellings = [...listedTexts(flow, item), flow.nameAt(item)];
    const methods = spellings.map((text) => text.toUpperCase().replace(/^METHOD/, ""));
    return [...new Set(methods)].filter((method) => METHODS.includes(method));
  });
}

/** The items, or the fallback if there are none. */
export function orElse<T>(items: T[], fallback: T[]): T[] {
  return items.length > 0 ? items : fallback;
}
