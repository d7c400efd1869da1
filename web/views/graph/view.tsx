import type { ComponentChildren } from "preact";
import { type Graph, RELATIONS } from "../../../core/api/graph.ts";
import { printableName } from "../../../core/base/printable.ts";
import { Picture } from "../../picture/picture.tsx";
import { useAnswers } from "../../state/answers.ts";
import { choice, go, linkTo, linkWith, parameter, type Route } from "../../state/route.ts";
import { Candidates } from "../../ui/candidates.tsx";
import { Select } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icon.tsx";
import { NodePicker } from "../../ui/picker.tsx";
import { Busy, Empty, Failed } from "../../ui/states.tsx";
import { Details } from "./details.tsx";
import { drawNeighbourhoods } from "./drawing.ts";
import { Flow } from "./flow.tsx";

const DIRECTIONS = [
  ["in", "What uses it"],
  ["out", "What it uses"],
] as const;
const MOST_PATHS = 5;

export function GraphView({ route }: { route: Route }) {
  const [key, to] = [parameter(route, "key"), parameter(route, "to")];
  const direction = choice(route, "direction", ["in", "out"]);
  const relation = choice(route, "relation", RELATIONS);
  const keys = key ? [key, ...route.parameters.getAll("open")] : [];
  const inputs =
    key && to ? [{ key, to, limit: MOST_PATHS }] : keys.map((key) => ({ key, direction, relation }));
  const { answer = [], failure, pending, isOld } = useAnswers("graph", inputs);
  const [centre] = answer;
  const scrolling = (children: ComponentChildren) => (
    <div class="scrolls">
      <div class="page">{children}</div>
    </div>
  );

  let content = <Start />;
  if (failure) content = <Failed failure={failure} />;
  else if (centre?.paths) content = scrolling(<Flow graph={centre} route={route} />);
  else if (centre?.matches.length === 1) content = <Neighbourhood graphs={answer} route={route} />;
  else if (centre) content = scrolling(<Candidates graph={centre} linkFor={(key) => linkWith({ key })} />);
  else if (key) content = <Busy>Following edges</Busy>;

  return (
    <main class={`workbench graph ${isOld ? "old" : ""}`} aria-busy={pending}>
      <h1 class="unseen">Graph</h1>
      <div class="pane-bar toolbar">
        <NodePicker
          label="Node"
          placeholder="A function, type, file, endpoint or table"
          // Filters belong to the graph that they were set on.
          onPick={(picked) => go(key ? linkTo("graph", { key: picked }) : linkWith({ key: picked }))}
        />
        {key && (
          <NodePicker
            label="Path to"
            placeholder="A second one, to find a path to it"
            onPick={(picked) =>
              go(linkTo("graph", { key: to ? key : (parameter(route, "at") ?? key), to: picked }))
            }
          />
        )}
        {to ? (
          <a
            class="button"
            href={linkTo("graph", { key })}
            title={`Show all around ${printableName(key ?? "")}`}
          >
            <Icon name="close" /> Leave the path
          </a>
        ) : (
          <>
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
          </>
        )}
        {isOld && centre && <Busy>Following edges</Busy>}
      </div>
      {content}
    </main>
  );
}

function Neighbourhood({ graphs, route }: { graphs: Graph[]; route: Route }) {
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
      <Picture key={centre} drawing={drawNeighbourhoods(graphs, selected)} centre={selected} onOpen={open} />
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

function Start() {
  return (
    <Empty icon="graph" title="See what is connected">
      <p>
        Choose a function, file, endpoint or table above. Click a node to expand it, and an edge's label to
        open the line that it cites. Choose a second one to follow the code from the first to it.
      </p>
    </Empty>
  );
}
