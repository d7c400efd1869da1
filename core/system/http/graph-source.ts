import { type GraphNode, RELATIONS } from "../../api/graph.ts";
import { flowOf } from "../../link/flow/flow.ts";
import type { GraphSource } from "../../nodes/source.ts";
import { RELATION_TRAITS } from "../../nodes/traits.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { matcher } from "./clients/match.ts";
import { endpointIndexOf } from "./endpoint-index.ts";
import { EndpointLinks, isOwnKey } from "./links.ts";
import { ANY } from "./names.ts";
import { ANY_REST, shapeOf } from "./paths.ts";
import { Prefilter } from "./prefilter.ts";

const ROUTE = /^(?:endpoint: ?)?(?:([A-Za-z]+) )?(?:https?:\/\/[^/\s]+)?(\/\S*)$/;

/** The endpoint map is costly, so it is built only when `links` is first called. */
async function open(snapshot: Snapshot) {
  const index = await endpointIndexOf(snapshot);
  const prefilter = new Prefilter(snapshot, index, await flowOf(snapshot));
  let links: EndpointLinks | undefined;
  return {
    /** The first test reads no routes. The second reads them, but opens no handler's file. */
    hasEdges: (path: string | undefined) => prefilter.isNear(path) && index.cites(path ?? ""),
    links: () => (links ??= new EndpointLinks(snapshot, index.map, (path) => prefilter.isNear(path))),
  };
}

/** Endpoints and their inline handlers, with what defines, handles and requests each. */
export const endpoints: GraphSource = {
  relations: ["defines", "handles", ...RELATIONS.filter((it) => RELATION_TRAITS[it].followsLine)],

  async nodes(snapshot) {
    const { links } = await snapshot.memo(open);
    const all = () => links().nodes.values();
    return {
      all,
      containing: all,
      withKey: (key) => (isOwnKey(key) ? links().nodes.get(key) : undefined),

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

  async edges(snapshot) {
    const { links, hasEdges } = await snapshot.memo(open);
    return {
      outgoing: ({ key }) => links().from.get(key) ?? [],
      incoming: ({ key }) => links().to.get(key) ?? [],
      concerns(node, side, found) {
        if (isOwnKey(node.key) || hasEdges(node.path)) return true;
        // A use may lie in an inline handler.
        return (
          side === "in" &&
          found.some(({ relation, path }) => RELATION_TRAITS[relation].followsLine && hasEdges(path))
        );
      },
      inlineHandlers: {
        withKey: (key) => links().inlineHandlers.withKey(key),
        at: (path, line) => links().inlineHandlers.at(path, line),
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
