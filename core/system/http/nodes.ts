import type { GraphNode } from "../../api/graph.ts";
import type { GraphSource } from "../../nodes/source.ts";
import { matcher } from "./clients/match.ts";
import { endpointLinksOf } from "./edges.ts";
import { INLINE } from "./links.ts";
import { ANY } from "./names.ts";
import { ANY_REST, shapeOf } from "./paths.ts";

const ROUTE = /^(?:endpoint: ?)?(?:([A-Za-z]+) )?(?:https?:\/\/[^/\s]+)?(\/\S*)$/;

/** Endpoints and inline handlers. Their edges are added by `withEndpoints`, since they build on all others. */
export const endpoints: GraphSource = {
  relations: [],

  async nodes(snapshot) {
    const links = await snapshot.memo(endpointLinksOf);
    const all = () => links().nodes.values();
    return {
      all,
      containing: all,
      withKey: (key) =>
        key.startsWith("endpoint:") || key.includes(INLINE) ? links().nodes.get(key) : undefined,

      /** `GET /bills/{id}`, or a path alone, however its parameters are spelt. Else a URL that one serves. */
      named(name) {
        const [, method, path] = ROUTE.exec(name) ?? [];
        if (path === undefined) return [];
        const shape = shapeOf(path).join("/");
        const fits = ({ key }: GraphNode) => {
          const [, own, ownPath] = ROUTE.exec(key) ?? [];
          const takesMethod = !method || own === method.toUpperCase() || own === "ANY";
          return ownPath !== undefined && takesMethod && shapeOf(ownPath).join("/") === shape;
        };
        const found = [...all()].filter(fits);
        return found.length > 0 ? found : serving([...all()], method?.toUpperCase() ?? ANY, path);
      },
    };
  },
};

function serving(nodes: readonly GraphNode[], method: string, url: string): GraphNode[] {
  const targets = nodes.flatMap(({ key, path: file = "" }) => {
    const [, own, path] = ROUTE.exec(key) ?? [];
    // A route that takes any path would hide the files and routes that merely hold the text.
    return own && path && shapeOf(path)[0] !== ANY_REST
      ? { key, method: own, path, file, inTest: false }
      : [];
  });
  const matches = matcher(targets)({ method, url: url.replace(/[?#].*/, ""), file: "" });
  return nodes.filter((node) => matches.some(({ key }) => key === node.key));
}
