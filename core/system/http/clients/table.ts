import { JAVASCRIPT, type Language } from "../../../base/languages.ts";
import type { FileFilter } from "../framework.ts";
import { METHODS, words } from "../names.ts";

interface Client {
  name: string;
  languages: readonly Language[];
  /**
   * A `callable` client is a function itself, as in `fetch(url, { method })`. One of `verbs` has a function for
   * each HTTP method, and `request(method, url)`.
   */
  style: "callable" | "verbs";
  /** Names that a file which uses it mentions. */
  signs: string;
  /** The `namesOf` the module, its function, and the sessions that it makes. */
  names: RegExp;
  /** The option that holds a session's base URL. */
  base?: string;
}

export const CLIENTS: readonly Client[] = [
  {
    name: "fetch",
    languages: JAVASCRIPT,
    style: "callable",
    signs: "fetch $fetch ofetch",
    names: /^:(window\.|globalThis\.|self\.|\$)?fetch$|^(node-fetch|cross-fetch|undici|ofetch):(o?fetch)?$/,
  },
  {
    name: "axios",
    languages: JAVASCRIPT,
    style: "callable",
    signs: "axios Axios AxiosInstance",
    names: /^axios:(create|Axios|AxiosInstance)?$|[:.]\$?axios$/,
    base: "baseURL",
  },
];

export const CALLS = [...METHODS.map((method) => method.toLowerCase()), "request", "stream"];

export const CLIENT_FILTERS: readonly FileFilter[] = CLIENTS.map(({ languages, style, signs }) => ({
  languages,
  signs: words(signs),
  calls: [...CALLS, ...(style === "callable" ? words(signs) : [])],
}));
