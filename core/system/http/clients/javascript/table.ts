import { words } from "../../names.ts";

/** A library that is called as `client(url, options)`, as `client.get(url)`, or both. */
export interface Library {
  name: string;
  /** Names that a file which uses it mentions. */
  signs: string[];
  /** The `namesOf` the module, its functions and the instances that it makes. */
  names: RegExp;
  /** What code calls it where it is injected or global, and so has no type. */
  spelt?: RegExp;
  /** The options that hold an instance's base URL. */
  bases?: string[];
  /** Its methods that take the method from their options, besides `request`. */
  senders?: string[];
  /** Methods that are not named after their HTTP method. */
  verbs?: Record<string, string>;
  methodKeys?: string[];
  /** A function elsewhere sends the request, and may put a prefix before the path. */
  hasFetcher?: boolean;
  /** It takes no options that say the method. */
  method?: string;
}

export const LIBRARIES: readonly Library[] = [
  {
    name: "fetch",
    signs: words("fetch"),
    names:
      /^:(window\.|globalThis\.|self\.)?fetch$|^(node-fetch|cross-fetch|undici|isomorphic-(un)?fetch|unfetch|expo\/fetch):(fetch)?$/,
    // SvelteKit passes it to `load`, and many clients let it be replaced.
    spelt: /^fetch$/,
  },
  {
    name: "ofetch",
    signs: words("$fetch ofetch useFetch useLazyFetch createFetch"),
    names: /^(|#app|#imports|nuxt\/app|ofetch|ohmyfetch):([$o]fetch|use(Lazy)?Fetch)(\.create)?$/,
    bases: ["baseURL"],
    senders: ["raw"],
  },
  {
    name: "axios",
    signs: words("axios Axios AxiosInstance $axios useAxios"),
    names:
      /^(axios|redaxios|@nextcloud\/axios):(create|Axios|AxiosInstance|AxiosStatic)?$|[:.]\$?axios$|^@nestjs\/axios:.*\.axiosRef$/,
    spelt: /^\$axios$/,
    bases: ["baseURL"],
    verbs: {
      postForm: "POST",
      putForm: "PUT",
      patchForm: "PATCH",
      $get: "GET",
      $post: "POST",
      $put: "PUT",
      $patch: "PATCH",
      $delete: "DELETE",
    },
  },
  { name: "angular", signs: words("HttpClient"), names: /^@angular\/common\/http:HttpClient$/ },
  { name: "nestjs", signs: words("HttpService"), names: /^@nestjs\/(axios|common):HttpService$/ },
  {
    name: "$http",
    signs: words("angular $http"),
    names: /^(angular:|:(ng|angular)\.)IHttpService$/,
    spelt: /^\$http$/,
  },
  {
    name: "jquery",
    signs: words("$ jQuery"),
    names: /^jquery:$|^:(window\.)?(\$|jQuery)$/,
    spelt: /^(\$|jQuery)$/,
    senders: ["ajax"],
    verbs: { getJSON: "GET" },
    methodKeys: ["method", "type"],
  },
  {
    name: "ky",
    signs: words("ky KyInstance"),
    names: /^ky(-universal)?:(KyInstance|(create|extend)(\.\(\)\.extend)*)?$/,
    bases: ["prefixUrl", "prefix", "baseUrl"],
  },
  {
    name: "got",
    signs: words("got Got"),
    names: /^got:(got|Got|(got\.)?extend(\.\(\)\.extend)*)?$/,
    bases: ["prefixUrl"],
  },
  {
    name: "superagent",
    signs: words("superagent"),
    names: /^superagent:(agent)?$/,
    verbs: { del: "DELETE" },
  },
  {
    name: "openapi-fetch",
    signs: words("GET POST PUT PATCH DELETE"),
    names: /^openapi-fetch:(Client)?$/,
    bases: ["baseUrl"],
  },
  {
    name: "swr",
    signs: words("useSWR useSWRImmutable useSWRInfinite useSWRV"),
    names: /^(swr(\/immutable|\/infinite)?|swrv):$/,
    hasFetcher: true,
    method: "GET",
  },
  {
    name: "EventSource",
    signs: words("EventSource"),
    names: /^(|eventsource):(window\.)?EventSource$|^eventsource:$/,
    method: "GET",
  },
  {
    name: "fetchEventSource",
    signs: words("fetchEventSource"),
    names: /^@microsoft\/fetch-event-source:fetchEventSource$/,
  },
];

/** The modules whose importers are read, whatever they call what they import. */
export const MODULES = words("axios ky got superagent jquery openapi-fetch node-fetch cross-fetch");
