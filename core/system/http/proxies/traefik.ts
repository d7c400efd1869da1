import { listAt, tableAt } from "../../../manifests/data.ts";
import { exchange, type Rewrite, underPrefix } from "./rule.ts";

const LABEL = /^traefik\.http\.(routers|middlewares)\.([\w-]+)\.([\w.]+)=(.*)$/i;

/** The routers that the labels of a Compose file give Traefik, with their `stripprefix` and `addprefix`. */
export function traefikRewrites(compose: unknown): Rewrite[] {
  const labels = Object.entries(tableAt(compose, "services")).flatMap(([service, settings]) =>
    listAt(settings, "labels")
      .flatMap((it) => (typeof it === "string" ? it : Object.entries(it ?? {}).map((pair) => pair.join("="))))
      .flatMap((label) => {
        const [, kind, name, key, value = ""] = LABEL.exec(label) ?? [];
        return key ? { service, name, key: `${kind}.${key}`.toLowerCase(), value } : [];
      }),
  );
  const values = new Map(labels.map(({ name, key, value }) => [`${name} ${key}`, value]));
  const listed = (name: string | undefined, key: string) => values.get(`${name} ${key}`)?.split(/, */) ?? [];
  const through = (path: string, middleware: string) => {
    const name = middleware.replace(/@.*/, "");
    const stripped = listed(name, "middlewares.stripprefix.prefixes").find((it) => path.startsWith(it));
    return exchange(path, {
      from: stripped ?? "",
      to: listed(name, "middlewares.addprefix.prefix")[0] ?? "",
    });
  };
  return labels
    .filter(({ key }) => key === "routers.rule")
    .flatMap(({ service, name, value }) =>
      Array.from(value.matchAll(/(?<!!)PathPrefix\(`([\w/.-]*)`\)/g), ([, prefix = ""]) =>
        underPrefix(prefix, listed(name, "routers.middlewares").reduce(through, prefix), `http://${service}`),
      ),
    );
}
