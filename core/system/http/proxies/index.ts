import { roleOf } from "../../../base/file-role.ts";
import { familyOf } from "../../../base/languages.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../link/flow/strings.ts";
import { isTable, type Table } from "../../../manifests/data.ts";
import { newTable } from "../../../manifests/document.ts";
import { readJson } from "../../../manifests/json.ts";
import { yamlReader } from "../../../manifests/yaml.ts";
import { defineLookup } from "../../../store/recording-snapshot.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { joinPath } from "../paths.ts";
import { rewritesIn } from "./gateways.ts";
import { javascriptRewrites } from "./javascript.ts";
import { nginxRewrites } from "./nginx.ts";
import { type ProxyRule, pathOf, type Rewrite } from "./rule.ts";
import { springBuilders } from "./spring.ts";
import { traefikRewrites } from "./traefik.ts";

const DEVELOPMENT_SERVER =
  /(^|\/)((webpack|(vite|rspack|rsbuild|vue|nuxt|next|astro|quasar|craco)\.conf)[\w.-]{0,30}\.[cm]?[jt]s|proxy[\w.-]{0,30}\.conf[\w.-]{0,30}|setupProxy\.js|vercel\.json)$/;
const NGINX = /nginx[^/]*$|\.(conf|template|tmpl|j2)$/i;
const SETTINGS = /\.(json|ya?ml|properties)$/;
const MAX_SETTINGS_LENGTH = 200_000;
/** Terms of the text index, of which a gateway's settings have one. */
const SETTINGS_WORDS = [
  "predicates",
  "locator",
  "zuul",
  "clusterid",
  "upstreampathtemplate",
  "ingress",
  "pathprefix",
];
const CODE_SIGNS = ["createProxyMiddleware", "MapForwarder", "RouteLocatorBuilder"];

const likelyProxiesOf = defineLookup("likely-proxy-files", async (snapshot) => () => {
  const named = (pattern: RegExp, ...words: string[]) =>
    filesWithAny(snapshot, "text", words).filter(({ path }) => pattern.test(path));
  const files = [
    ...named(DEVELOPMENT_SERVER, "target", "proxy", "destination"),
    ...named(NGINX, "proxy_pass"),
    ...named(SETTINGS, ...SETTINGS_WORDS),
    ...filesWithAny(snapshot, "structure", CODE_SIGNS.map(TERMS.mention)),
  ];
  return [...new Set(files)].filter(({ path }) => !["test", "vendored", "docs"].includes(roleOf(path)));
});

/** Reads the files that may set up a proxy. The function that it gives finds their rules. */
export async function proxyReader(snapshot: Snapshot): Promise<(flow: Flow) => ProxyRule[]> {
  const texts = new Map<IndexedFile, string>();
  for (const file of (await likelyProxiesOf(snapshot))()) texts.set(file, (await snapshot.read(file)) ?? "");
  const hasYaml = [...texts.keys()].some(({ language }) => language === "yaml");
  const readYaml = hasYaml ? await yamlReader() : undefined;

  const rewritesOf = (flow: Flow, file: IndexedFile, text: string): Rewrite[] => {
    const family = familyOf(file.language);
    if (family === "csharp") return forwarders(flow, file);
    if (family === "jvm") return springBuilders(flow, file, text);
    if (family === "javascript") {
      const rewrites = javascriptRewrites(flow, file, text);
      return DEVELOPMENT_SERVER.test(file.path) ? rewrites.map((it) => ({ ...it, isLocal: true })) : rewrites;
    }
    if (!SETTINGS.test(file.path)) return nginxRewrites(text);
    if (text.length > MAX_SETTINGS_LENGTH) return [];
    if (family === "json") return rewritesIn(parsed(() => readJson(text).fields));
    if (family !== "yaml") return rewritesIn(nested(text));
    const documents = text.split(/^---.*$/m).map((part) => parsed(() => readYaml?.(part)));
    return documents.flatMap((document) => [...rewritesIn(document), ...traefikRewrites(document)]);
  };
  return (flow) =>
    [...texts].flatMap(([file, text]) =>
      rewritesOf(flow, file, text).map((it) => ({ ...it, file: file.path })),
    );
}

/** A Helm template is no YAML yet, and sets up nothing that can be read. */
function parsed(parse: () => unknown): unknown {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

/** Properties such as `routes[0].uri=x` as nested tables. */
function nested(properties: string): Table {
  const root = newTable();
  for (const [, key = "", value] of properties.matchAll(/^([\w.[\]-]+) *[=:] *(.*)$/gm)) {
    const names = key.split(/[.[\]]+/).filter(Boolean);
    const last = names.pop() ?? "";
    let table = root;
    for (const name of names) {
      const inner = isTable(table[name]) ? table[name] : newTable();
      table[name] = inner;
      table = inner;
    }
    table[last] = value?.trim();
  }
  return root;
}

/** YARP's `MapForwarder(pattern, destination, path)`. */
function forwarders(flow: Flow, file: IndexedFile): Rewrite[] {
  return flow.code(file).calls.flatMap(({ name, positional }) => {
    const [from, target = HOLE, path] =
      name === "MapForwarder" ? positional.map((it) => textOf(flow, it)) : [];
    return from ? { from, to: joinPath(pathOf(target), path ?? from), target } : [];
  });
}
