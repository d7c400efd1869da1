import { CONNECTIONS } from "../../../core/api/diagram.ts";
import type { ConnectionKind, Diagram, DiagramBox } from "../../../core/api/index.ts";
import { foldersUpFrom, nameOf } from "../../../core/base/folders.ts";
import { counted, printableName } from "../../../core/base/printable.ts";
import { describeBox } from "../../../core/operations/render/diagram-words.ts";
import { Picture } from "../../picture/picture.tsx";
import { useAnswer } from "../../state/answers.ts";
import { go, linkTo, linkWith, parameter, type Route } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Icon } from "../../ui/icon.tsx";
import { Basis, Disclosure, Rows, Scope } from "../../ui/parts.tsx";
import { Answered } from "../../ui/states.tsx";
import { BoxDetails, LinkDetails } from "./map-details.tsx";
import {
  BOX_MARKS,
  CONNECTION_STYLES,
  defaultKinds,
  describeLink,
  drawMap,
  linksOf,
  strongestLinks,
} from "./map-drawing.ts";

const MOST_OTHERS = 24;

export function SystemMap({ route }: { route: Route }) {
  const workspace = useWorkspace();
  const folder = parameter(route, "in") ?? ".";
  const asked = useAnswer("diagram", { path: folder });
  const nameFor = (path: string) => printableName(path === "." ? workspace.name : nameOf(path));
  return (
    <section class="card map" aria-label="Map">
      <header>
        <nav aria-label="Folders" class="trail-bar">
          {foldersUpFrom(folder)
            .toReversed()
            .map((path) =>
              path === folder ? (
                <h1 key={path}>{nameFor(path)}</h1>
              ) : (
                <a key={path} href={linkTo("overview", { in: path === "." ? undefined : path })}>
                  {nameFor(path)}
                </a>
              ),
            )}
        </nav>
        {asked.answer && !asked.isOld && <Kinds diagram={asked.answer} route={route} />}
      </header>
      <Scope.Provider value="map">
        <Answered asked={asked} wait="Drawing the map">
          {(diagram) => <Drawn diagram={diagram} name={nameFor(diagram.path)} route={route} />}
        </Answered>
      </Scope.Provider>
    </section>
  );
}

function shownKinds(diagram: Diagram, { parameters }: Route): ConnectionKind[] {
  const chosen = parameters.get("show")?.split(",");
  return chosen ? CONNECTIONS.filter((kind) => chosen.includes(kind)) : defaultKinds(diagram);
}

/** The legend, whose entries turn their arrows on and off. */
function Kinds({ diagram, route }: { diagram: Diagram; route: Route }) {
  const shown = shownKinds(diagram, route);
  const toggle = (kind: ConnectionKind) => {
    const show = CONNECTIONS.filter((it) => shown.includes(it) !== (it === kind)).join(",") || "none";
    go(linkWith({ show }), "replace");
  };
  return (
    <div class="chips">
      {CONNECTIONS.filter((kind) => diagram.arrows.some(({ through }) => through === kind)).map((kind) => (
        <button
          key={kind}
          type="button"
          class="chip inked"
          style={{ "--ink": `var(--${CONNECTION_STYLES[kind].colour})` }}
          aria-pressed={shown.includes(kind)}
          onClick={() => toggle(kind)}
        >
          {CONNECTION_STYLES[kind].label}
        </button>
      ))}
    </div>
  );
}

function linkInto({ id, kind, path }: DiagramBox): string {
  if (path === undefined) return linkWith({ box: id, from: undefined, to: undefined });
  return kind === "file" ? linkTo("file", { path }) : linkTo("overview", { in: path });
}

function Drawn({ diagram, name, route }: { diagram: Diagram; name: string; route: Route }) {
  const { boxes, arrows } = diagram;
  const kinds = shownKinds(diagram, route);
  const all = linksOf(arrows);
  const wanted = linksOf(arrows.filter(({ through }) => kinds.includes(through)));
  const drawn = strongestLinks(diagram, wanted);
  const selected = all.find(
    ({ from, to }) => from === parameter(route, "from") && to === parameter(route, "to"),
  );
  const drawing = drawMap(name, diagram, drawn, selected ?? {});
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const nameFor = (id: string) => printableName(byId.get(id)?.name ?? "");
  const box = byId.get(parameter(route, "box") ?? "");
  const others = boxes
    .filter(({ id, isOutside }) => !isOutside && !drawing.boxes.some((it) => it.id === id))
    .sort((a, b) => b.files - a.files);
  const open = (id: string) => go(linkInto(byId.get(id) as DiagramBox));

  if (boxes.length === 0)
    return <p class="none">There is no code here, apart from tests, examples and vendored code.</p>;
  return (
    <>
      {drawn.length > 0 && <Picture key={diagram.path} drawing={drawing} isInPage onOpen={open} />}
      {selected && (
        <LinkDetails link={selected} title={`${nameFor(selected.from)} → ${nameFor(selected.to)}`} />
      )}
      {box && <BoxDetails box={box} />}
      {others.length > 0 && (
        <section class="others" aria-label="Not drawn">
          {drawn.length > 0 && <h2>Also here</h2>}
          <Rows items={others} first={MOST_OTHERS}>
            {(other) => (
              <a class="station" href={linkInto(other)}>
                <span style={{ color: `var(--${BOX_MARKS[other.kind].colour})` }}>
                  <Icon name={BOX_MARKS[other.kind].icon} />
                </span>
                <strong>{printableName(other.name)}</strong>
                <span class="faint">{describeBox(other)}</span>
              </a>
            )}
          </Rows>
        </section>
      )}
      {all.length > 0 && (
        <Disclosure
          name="connections"
          class="connections"
          summary={`${drawn.length < all.length ? `${drawn.length} of ` : ""}${counted(all.length, "connection")} drawn. List them all`}
        >
          <Rows items={all} first={30}>
            {(link) => (
              <>
                <a href={linkWith({ from: link.from, to: link.to, box: undefined })}>
                  {nameFor(link.from)} → {nameFor(link.to)}
                </a>
                <span class="faint grows">{describeLink(link)}</span>
                <Basis basis={link.arrows[0]?.basis ?? "possible"} />
              </>
            )}
          </Rows>
        </Disclosure>
      )}
    </>
  );
}
