import type { Graph, GraphEdge, GraphNode } from "../../../core/api/index.ts";
import { counted, printableName } from "../../../core/base/printable.ts";
import { Exports } from "../../picture/exports.tsx";
import { linkTo, linkWith, parameter, type Route } from "../../state/route.ts";
import { Mentions } from "../../ui/mentions.tsx";
import { kindOf, nameOf, nameOfKey } from "../../ui/node-names.ts";
import { Basis, Citation, Kind } from "../../ui/parts.tsx";
import { QuotedCode } from "../../ui/quote.tsx";
import { Empty } from "../../ui/states.tsx";
import { drawPath } from "./drawing.ts";

const LINES_AROUND = 2;

/** A way from one node to another, with the code of each step beside it. */
export function Flow({ graph, route }: { graph: Graph; route: Route }) {
  const { paths = [], nodes, request, truncated } = graph;
  const path = paths[Number(parameter(route, "way")) - 1] ?? paths[0];
  if (!path) {
    return (
      <>
        <Empty icon="graph" title="No path was found">
          <p>
            {truncated ? "The search stopped at its limit before it led" : "No chain of edges leads"} from{" "}
            {printableName(request.key ?? "")} to {printableName(request.to ?? "")}. The code may still get
            there in a way that the source does not show.
          </p>
        </Empty>
        <Mentions graph={graph} />
      </>
    );
  }
  const nodeOf = (key = "") => nodes.find((node) => node.key === key);
  const name = `${nameOfKey(path[0]?.from ?? "")} to ${nameOfKey(path.at(-1)?.to ?? "")}`;
  return (
    <section class="flow" aria-label="Flow">
      <header>
        <h2>{name}</h2>
        <span class="faint">{counted(path.length, "step")}</span>
        {paths.length > 1 && (
          <nav class="chips" aria-label="Paths">
            {paths.map((other, at) => (
              <a key={at} class="chip" href={linkWith({ way: at + 1 })} aria-current={other === path}>
                Path {at + 1}
              </a>
            ))}
          </nav>
        )}
        <Exports drawing={drawPath(name, nodes, path)} />
      </header>
      <ol>
        {path.map((edge) => (
          <Step key={edge.from} node={nodeOf(edge.from)} edge={edge} />
        ))}
        <Step node={nodeOf(path.at(-1)?.to)} />
      </ol>
    </section>
  );
}

/** The last step has no edge, and shows where its node is declared. */
function Step({ node, edge }: { node: GraphNode | undefined; edge?: GraphEdge }) {
  if (!node) return null;
  const { path, line } = edge ?? node;
  return (
    <li class={edge?.basis}>
      <div class="stop">
        <a class="station" href={linkTo("graph", { key: node.key })}>
          <Kind kind={kindOf(node)} />
          <strong>{nameOf(node)}</strong>
        </a>
        {edge && (
          <p class="onward">
            {edge.relation} {edge.basis === "possible" && <Basis basis="possible" />}
            {edge.reason && <small class="faint">{printableName(edge.reason)}</small>}
          </p>
        )}
      </div>
      {path && line && (
        <div class="card excerpt">
          <header>
            <Citation path={path} line={line} />
          </header>
          <QuotedCode path={path} line={line} around={LINES_AROUND} />
        </div>
      )}
    </li>
  );
}
