import { JAVASCRIPT, type Language } from "../../../base/languages.ts";
import type { Clues } from "../framework.ts";
import { METHODS, words } from "../names.ts";

interface Client {
  name: string;
  languages: readonly Language[];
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
    signs: "fetch $fetch ofetch",
    names: /^:(window\.|globalThis\.|self\.|\$)?fetch$|^(node-fetch|cross-fetch|undici|ofetch):(o?fetch)?$/,
  },
  {
    name: "axios",
    languages: JAVASCRIPT,
    signs: "axios Axios AxiosInstance",
    names: /^axios:(create|Axios|AxiosInstance)?$|[:.]\$?axios$/,
    base: "baseURL",
  },
  {
    name: "requests",
    languages: ["python"],
    signs: "requests Session",
    names: /^requests:([Ss]ession|Session\.\(\)\.__enter__)?$/,
  },
  {
    name: "httpx",
    languages: ["python"],
    signs: "httpx AsyncClient",
    names: /^httpx:((Async)?Client(\.\(\)\.__a?enter__)?)?$/,
    base: "base_url",
  },
];

export const CALLS = [...METHODS.map((method) => method.toLowerCase()), "request", "stream"];

export const CLIENT_CLUES: readonly Clues[] = CLIENTS.map(({ languages, signs }) => ({
  languages,
  signs: words(signs),
  calls: [...CALLS, ...(languages === JAVASCRIPT ? words(signs) : [])],
}));
