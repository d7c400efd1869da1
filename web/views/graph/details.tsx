import type { Graph, GraphEdge } from "../../../core/api/index.ts";
import { formatCount, printableName } from "../../../core/base/printable.ts";
import { linkTo, linkWith } from "../../state/route.ts";
import { Mentions } from "../../ui/mentions.tsx";
import { kindOf, nameOf, nameOfKey } from "../../ui/node-names.ts";
import { Basis, Citation, Kind, Rows, Scope } from "../../ui/parts.tsx";

interface DetailsProps {
  /** The neighbourhood of the selected node. */
  graph: Graph;
  selected: string;
  isCentre: boolean;
  onOpen(key: string): void;
  onCollapse(): void;
}

/** Every edge of the selected node, also those that the picture leaves out. */
export function Details({ graph, selected, isCentre, onOpen, onCollapse }: DetailsProps) {
  const node = graph.nodes.find(({ key }) => key === selected);
  if (!node) return null;
  const { direction, relation } = graph.request;
  return (
    <section class="side details" aria-label="Selected node" key={selected}>
      <header>
        <h2>
          <Kind kind={kindOf(node)} /> {nameOf(node)}
        </h2>
        {node.path && <Citation path={node.path} line={node.line} />}
        {relation && <a href={linkWith({ relation: undefined })}>Show all relations</a>}
        {!isCentre && (
          <div class="tools">
            <a class="button" href={linkTo("graph", { key: selected })}>
              Start from here
            </a>
            <button type="button" class="button" onClick={onCollapse}>
              Collapse
            </button>
          </div>
        )}
      </header>
      {direction !== "out" && (
        <Edges
          title="Incoming"
          end="from"
          relation={relation}
          edges={graph.edges.filter(({ to }) => to === selected)}
          onOpen={onOpen}
        />
      )}
      <Mentions graph={graph} />
      {direction !== "in" && (
        <Edges
          title="Outgoing"
          end="to"
          relation={relation}
          edges={graph.edges.filter(({ from }) => from === selected)}
          onOpen={onOpen}
        />
      )}
      {graph.truncated && (
        <p class="none">It has more edges than these. Choose a direction or a relation to see them.</p>
      )}
    </section>
  );
}

interface EdgesProps {
  title: string;
  /** Where the neighbour is. */
  end: "from" | "to";
  edges: GraphEdge[];
  /** The only one that was asked for. */
  relation: string | undefined;
  onOpen(key: string): void;
}

function Edges({ title, end, edges, relation, onOpen }: EdgesProps) {
  return (
    <section aria-label={title}>
      <h3>
        {title} <span class="count">{formatCount(edges.length)}</span>
      </h3>
      <Scope.Provider value={title}>
        <Rows
          items={edges}
          first={8}
          none={relation ? `None with the relation ${relation}.` : "None that could be bound."}
        >
          {(edge) => (
            <div class="edge-row">
              <button type="button" onClick={() => onOpen(edge[end])}>
                {nameOfKey(edge[end])}
              </button>
              <span class="faint">{edge.relation}</span>
              <Basis basis={edge.basis} />
              <Citation path={edge.path} line={edge.line} />
              {edge.reason && <small class="faint">{printableName(edge.reason)}</small>}
            </div>
          )}
        </Rows>
      </Scope.Provider>
    </section>
  );
}
