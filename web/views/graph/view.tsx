import { useMemo } from "preact/hooks";
import { type Graph, RELATIONS } from "../../../core/api/graph.ts";
import { printable, printableName } from "../../../core/base/printable.ts";
import { useAnswers } from "../../state/answers.ts";
import { choice, go, linkWith, parameter, type Route } from "../../state/route.ts";
import { Select } from "../../ui/fields.tsx";
import { kindOf, nameOf } from "../../ui/node-names.ts";
import { Card, Kind, Path, Rows } from "../../ui/parts.tsx";
import { DeclarationPicker } from "../../ui/picker.tsx";
import { Busy, Empty, Notice } from "../../ui/states.tsx";
import { Details } from "./details.tsx";
import { Picture } from "./picture.tsx";
import { pictureOf } from "./picture-model.ts";

const DIRECTIONS = [
  ["in", "What uses it"],
  ["out", "What it uses"],
] as const;

const startAt = (key: string) => linkWith({ key, open: undefined, at: undefined });

export function GraphView({ route }: { route: Route }) {
  const key = parameter(route, "key");
  const direction = choice(route, "direction", ["in", "out"]);
  const relation = choice(route, "relation", RELATIONS);
  const keys = key ? [key, ...route.parameters.getAll("open")] : [];
  const {
    answer = [],
    failure,
    pending,
  } = useAnswers(
    "graph",
    keys.map((key) => ({ key, direction, relation })),
  );
  const [centre] = answer;

  let content = <Start />;
  if (failure) content = <Notice tone="error">{printable(failure.message)}</Notice>;
  else if (centre?.matches.length === 1) content = <Neighbourhood graphs={answer} route={route} />;
  else if (centre) content = <Candidates graph={centre} />;
  else if (key) content = <Busy>Following edges</Busy>;

  return (
    <main class="workbench graph" aria-busy={pending}>
      <div class="pane-bar toolbar">
        <DeclarationPicker
          label="Node"
          placeholder="A function, type, file, endpoint or table"
          onPick={({ key }) => go(startAt(key))}
        />
        <Select
          label="Direction"
          any="Both directions"
          options={DIRECTIONS}
          value={direction}
          onChange={(value) => go(linkWith({ direction: value }))}
        />
        <Select
          label="Relation"
          any="All relations"
          options={RELATIONS}
          value={relation}
          onChange={(value) => go(linkWith({ relation: value }))}
        />
        {pending && centre && <Busy>Following edges</Busy>}
      </div>
      {content}
    </main>
  );
}

function Neighbourhood({ graphs, route }: { graphs: Graph[]; route: Route }) {
  const model = useMemo(() => pictureOf(graphs), [graphs.length, ...graphs]);
  const [centre = ""] = graphs[0]?.followed ?? [];
  const opened = route.parameters.getAll("open");
  const graph = graphs.find(({ followed }) => followed[0] === parameter(route, "at")) ?? graphs[0];
  const [selected = ""] = graph?.followed ?? [];

  function open(key: string) {
    if (key === centre || opened.includes(key)) go(linkWith({ at: key }), "replace");
    else go(linkWith({ open: [...opened, key], at: key }));
  }

  const collapse = () => go(linkWith({ open: opened.filter((key) => key !== selected), at: undefined }));
  return (
    <div class="neighbourhood">
      <Picture key={centre} model={model} selected={selected} onOpen={open} />
      {graph && (
        <Details
          graph={graph}
          selected={selected}
          isCentre={selected === centre}
          onOpen={open}
          onCollapse={collapse}
        />
      )}
    </div>
  );
}

function Candidates({ graph: { matches, nodes, request } }: { graph: Graph }) {
  const typed = printableName(request.key ?? "");
  if (matches.length === 0) {
    return (
      <Empty icon="graph" title={`Nothing is named ${typed}`}>
        <p>Try part of a name, a file's path, or a route such as GET /users.</p>
      </Empty>
    );
  }
  return (
    <div class="scrolls">
      <div class="page">
        <Card title={`Which ${typed}?`} count={matches.length}>
          <Rows items={nodes.filter(({ key }) => matches.includes(key))} first={30}>
            {(node) => (
              <>
                <Kind kind={kindOf(node)} />
                <a href={startAt(node.key)}>
                  <code>{nameOf(node)}</code>
                </a>
                {node.path && <Path path={node.path} />}
              </>
            )}
          </Rows>
        </Card>
      </div>
    </div>
  );
}

function Start() {
  return (
    <Empty icon="graph" title="See what is connected">
      <p>
        Choose a function, type or file above. Click a node to expand it, and an edge's label to open the line
        that it cites.
      </p>
    </Empty>
  );
}
