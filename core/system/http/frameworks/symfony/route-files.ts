/** The entries of Symfony's routing configuration, in YAML or PHP. */

import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, listedTexts, textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { Handler } from "../../../reading/places.ts";
import { METHODS, methodsIn } from "../../names.ts";
import { pathOf } from "../../path-texts.ts";
import { ASSUMED } from "../../paths.ts";
import { actionOf, classesOf, classNamed } from "../php/classes.ts";

interface At {
  file: IndexedFile;
  line: number;
}

export interface Import extends At {
  resource: string;
  type: string;
  prefixes: string[];
  namePrefix: string;
  excluded: string[];
}

export interface ListedRoute extends At {
  name: string;
  paths: string[];
  methods: string[];
  handlers: Handler[];
}

export type RoutingEntry = Import | ListedRoute;

const MAX_CHAIN = 16;

const recordOf = (value: unknown): Record<string, unknown> =>
  value && typeof value === "object" ? { ...value } : {};
/** A string, or those of a list or a map of locales. */
const stringsOf = (value: unknown) =>
  [value, ...Object.values(recordOf(value))].filter((it) => typeof it === "string");

export function yamlEntries(flow: Flow, file: IndexedFile, text: string, document: unknown): RoutingEntry[] {
  const lines = new Map<string, number>();
  for (const [at, line] of text.split("\n").entries()) {
    const key = line.split(":")[0]?.replace(/["'\r\uFEFF]/g, "") ?? "";
    if (!lines.has(key)) lines.set(key, at + 1);
  }
  const read = (entries: unknown, section: string): RoutingEntry[] =>
    Object.entries(recordOf(entries)).flatMap(([name, value]): RoutingEntry[] => {
      if (!section && name.startsWith("when@")) return name === "when@test" ? [] : read(value, name);
      const { resource, type, prefix, name_prefix, exclude, path, methods, controller, defaults } =
        recordOf(value);
      const at = { file, line: lines.get(section || name) ?? 1 };
      // Such a route exists in one environment only.
      const doubt = section && section !== "when@prod" ? ASSUMED : "";
      const marked = (paths: string[]) => paths.map((it) => it.replace(/%[\w.()]+%/g, HOLE) + doubt);
      const [source] = stringsOf(recordOf(resource).path ?? resource);
      if (source !== undefined) {
        const named = { type: stringsOf(type)[0] ?? "", namePrefix: stringsOf(name_prefix)[0] ?? "" };
        return [
          {
            ...at,
            ...named,
            resource: source,
            prefixes: marked(stringsOf(prefix ?? "")),
            excluded: stringsOf(exclude),
          },
        ];
      }
      const verbs = stringsOf(methods).flatMap((it) => it.toUpperCase().split("|"));
      const [action] = stringsOf(controller ?? recordOf(defaults)._controller);
      const handlers = action ? controllerNamed(flow, file, action) : [];
      return [
        {
          ...at,
          name,
          paths: marked(stringsOf(path)),
          methods: METHODS.filter((it) => verbs.includes(it)),
          handlers,
        },
      ];
    });
  return read(document, "");
}

/** `App\Controller\Bills::show`, an invokable class, or the older `ShopBundle:Bills:show`. */
function controllerNamed(flow: Flow, from: IndexedFile, text: string): Handler[] {
  const parts = text.split(":");
  const isOld = parts.length === 3 && parts[1] !== "";
  const name = isOld ? `${parts[0]}\\Controller\\${parts[1]}Controller` : (parts[0] ?? "");
  const action = isOld ? `${parts[2]}Action` : parts.length > 1 ? (parts.at(-1) ?? "") : "__invoke";
  const type = name.startsWith("Symfony\\") ? undefined : classNamed(flow, from, name);
  return type ? actionOf(flow, type, action) : [];
}

/** `$routes->import(…)->prefix(…)` and `$routes->add(…)->controller(…)`, on a `RoutingConfigurator`. */
export function phpEntries(flow: Flow, file: IndexedFile): RoutingEntry[] {
  const code = flow.code(file);
  return code.calls.flatMap((call): RoutingEntry[] => {
    if (!call.receiver || flow.nameAt(call.receiver) !== "RoutingConfigurator") return [];
    const chain: Call[] = [call];
    for (const link of chain) if (chain.length < MAX_CHAIN) chain.push(...code.chainedTo(link.expr));
    const option = (name: string) => chain.find((it) => it.name === name)?.positional[0];
    const [first, second, , fourth] = call.positional;
    const at = { file, line: call.line };
    if (call.name === "import") {
      const prefix = option("prefix");
      return [
        {
          ...at,
          resource: textOf(flow, flow.entry(first, "path") ?? first)?.replace(/^\{\}\/(?=\.\.)/, "") ?? HOLE,
          type: textOf(flow, second) ?? "",
          prefixes: [prefix ? (pathOf(flow, prefix) ?? HOLE) : ""],
          namePrefix: textOf(flow, option("namePrefix")) ?? "",
          excluded: listedTexts(flow, fourth),
        },
      ];
    }
    if (call.name !== "add") return [];
    const [controller, action] = flow.items(option("controller"));
    const text = action ? undefined : flow.literalAt(controller);
    const handlers =
      text && !text.startsWith(HOLE)
        ? controllerNamed(flow, file, text)
        : classesOf(flow, controller).flatMap((it) =>
            actionOf(flow, it, textOf(flow, action) ?? text?.split(":").at(-1) ?? "__invoke"),
          );
    const paths = [pathOf(flow, second) ?? HOLE];
    return [
      {
        ...at,
        name: textOf(flow, first) ?? "",
        paths,
        methods: methodsIn(flow, option("methods")),
        handlers,
      },
    ];
  });
}
