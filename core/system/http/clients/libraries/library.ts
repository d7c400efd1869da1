import type { Language } from "../../../../base/languages.ts";
import { METHODS } from "../../names.ts";

/** The method is named by another call of the same chain, as in `get().uri(url)` or `url(url).post(body)`. */
export const IN_CHAIN = "(chain)";

/** Where a call that makes a request has its parts. A keyword such as `url` or `method` goes before a position. */
export interface Sending {
  /** The position of the URL. */
  url: number;
  /** The method itself, the position of the argument that names it, or `IN_CHAIN`. */
  method: string | number;
}

/** An HTTP client of any language but JavaScript, or one way of calling it. */
export interface ClientLibrary {
  name: string;
  languages: readonly Language[];
  /** Names that a file which uses it mentions, or which a file that is linked to it by an import mentions. */
  signs: string;
  /** A file whose path matches needs no sign. */
  path?: RegExp;
  /** The `namesOf` what stands before the dot, or of the function or class itself. */
  from: RegExp;
  /** The name of a receiver that counts though its type is unknown. */
  receiver?: RegExp;
  /** By the name of the function, method or class that is called. */
  calls: Readonly<Record<string, Sending>>;
  /** The options, properties and calls that give a client its base URL. */
  base?: string;
  /** Whether a URL is resolved against the base as a link is, so that a leading slash drops the base's path. */
  resolves?: true;
  /** It has no base, so a URL without a host has one that could not be read. */
  needsHost?: true;
  /** The calls that send a request which was made earlier. The request is cited there. */
  sentBy?: string;
}

/** A call for each HTTP method, with the URL first. `spell` is given "Get", "Post" and so on. */
export function verbs(spell = (method: string) => method.toLowerCase()): Record<string, Sending> {
  return Object.fromEntries(
    METHODS.map((method) => [spell(method.charAt(0) + method.slice(1).toLowerCase()), { url: 0, method }]),
  );
}

/** Several names, with spaces between them, that are called alike. */
export function alike(names: string, sending: Sending): Record<string, Sending> {
  return Object.fromEntries(names.split(" ").map((name) => [name, sending]));
}

/** As in `request("GET", url)`. */
export const METHOD_FIRST: Sending = { method: 0, url: 1 };
