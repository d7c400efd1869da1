import type { Impact, ImpactPath, ImpactStep } from "../../../core/api/index.ts";
import { nameOf } from "../../../core/base/folders.ts";
import { counted, printableName } from "../../../core/base/printable.ts";
import { withoutKind } from "../../../core/operations/render/impact-words.ts";
import type { Arrow, Box, Drawing } from "../../picture/drawing.ts";
import { linkTo } from "../../state/route.ts";
import { nameOfKey } from "../../ui/node-names.ts";

/** Of the endpoints, and of the test files. The lists below the picture have them all. */
const MOST_ENDS = 6;
/** Of a longer path only the first steps are drawn: two, or one where many ends make the picture run sideways. */
const FEW_ENDS = 5;

/** A step's relation says what it does to the one before, and the arrows run the other way. */
const PASSIVES: Record<string, string> = {
  calls: "called by",
  references: "used by",
  imports: "imported by",
  extends: "extended by",
  implements: "implemented by",
  overrides: "overridden by",
  reads: "read by",
  writes: "written by",
  renders: "rendered by",
  requests: "requested by",
  handles: "serves",
};

/** From the changes to the nearest endpoints and tests. `links` says where each box leads. */
export function drawReach({ paths }: Impact): Drawing & { links: Map<string, string>; ends: number } {
  const shown = [paths.filter(isEntry), paths.filter((path) => !isEntry(path))].flatMap((some) =>
    some.slice(0, MOST_ENDS),
  );
  // A test that sends a request passes through the endpoint, which is one box on both paths.
  const entries = new Map(paths.filter(isEntry).map((path) => [placeOf(path.evidence.at(-1)), path]));
  const boxes = new Map<string, Box>();
  const links = new Map<string, string>();
  const arrows = new Map<string, Arrow>();
  const linkOf = ({ path, line, lineIn }: ImpactStep) =>
    linkTo("file", { path, line: lineIn ? undefined : line });
  const add = (box: Box, link: string) => {
    if (!boxes.has(box.id)) {
      boxes.set(box.id, box);
      links.set(box.id, link);
    }
    return box;
  };
  const join = (from: Box, to: Box, steps: readonly ImpactStep[]) => {
    const last = steps.at(-1);
    if (!last || from.id === to.id) return;
    const basis = steps.some(({ doubt }) => doubt) ? "possible" : "proven";
    const label = steps.length > 1 ? counted(steps.length, "step") : (PASSIVES[last.relation] ?? "reaches");
    const sentence = `${from.title}, ${label}, ${to.title}, ${basis}, at ${printableName(last.path)}:${last.line}`;
    const id = JSON.stringify([from.id, to.id]);
    if (arrows.get(id)?.basis !== "proven")
      arrows.set(id, { from: from.id, to: to.id, label, basis, sentence, href: linkOf(last) });
  };

  for (const path of shown) {
    const [change, ...steps] = path.evidence;
    const last = path.evidence.at(-1);
    if (!change || !last) continue;
    let at = add(
      { ...boxOf(change), mark: { icon: "impact", colour: "accent" }, isStressed: true },
      linkOf(change),
    );
    const between = steps
      .slice(0, -1)
      .filter((step) => step.path !== path.to)
      .slice(0, shown.length > FEW_ENDS ? 1 : 2);
    for (const step of between) {
      const entry = entries.get(placeOf(step));
      const next = entry
        ? add(endOf(entry), linkTo("graph", { key: entry.to }))
        : add(boxOf(step), linkOf(step));
      join(at, next, [step]);
      at = next;
    }
    const rest = steps.slice(between.length);
    join(
      at,
      add(endOf(path), isEntry(path) ? linkTo("graph", { key: path.to }) : linkOf(last)),
      rest.length > 0 ? rest : [last],
    );
  }
  const name = `Reach of ${[...boxes.values()][0]?.title ?? "the change"}`;
  return { name, boxes: [...boxes.values()], arrows: [...arrows.values()], links, ends: shown.length };
}

const isEntry = ({ to }: ImpactPath) => withoutKind(to) !== to;
const placeOf = (step?: ImpactStep) => `${step?.relation} ${step?.path}:${step?.line}`;

function endOf(path: ImpactPath): Box {
  const { to } = path;
  const tip = printableName(to);
  if (isEntry(path))
    return {
      id: to,
      title: nameOfKey(to),
      subtitle: to.split(":")[0] ?? "",
      tip,
      mark: { icon: "server", colour: "function" },
    };
  return {
    id: `test:${to}`,
    title: printableName(nameOf(to)),
    subtitle: "test file",
    tip,
    mark: { icon: "check", colour: "string" },
  };
}

function boxOf({ path, symbol }: ImpactStep): Box {
  const id = `${path}#${symbol ?? ""}`;
  const [title, subtitle, tip] = [symbol ?? nameOf(path), path, id].map(printableName) as [
    string,
    string,
    string,
  ];
  return { id, title, subtitle, tip, mark: { icon: "file", colour: "faint" } };
}
