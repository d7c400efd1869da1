// A picture as a file of its own, in the colours that the page has now. It is built from elements, so text stays text.
import { ICON_PATHS } from "../ui/icon.tsx";
import { KIND_STYLES } from "../ui/kinds.ts";
import type { Box } from "./drawing.ts";
import { BOX_HEIGHT, LABEL_HEIGHT, type Layout, TEXT } from "./layout.ts";
import { ARROW_HEAD } from "./stage.tsx";

type Attributes = Record<string, string | number | false | undefined>;

function element(name: string, attributes: Attributes, ...children: (Element | string)[]): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes))
    if (value || value === 0) made.setAttribute(key, String(value));
  // XML has no way to write these.
  made.append(
    ...children.map((it) =>
      typeof it === "string" ? it.toWellFormed().replace(/[\ufffe\uffff]/g, "\ufffd") : it,
    ),
  );
  return made;
}

function colourOf(name: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

export function asSvg(name: string, { width, height, boxes, arrows }: Layout): string {
  const inks = arrows.map(({ arrow }) => arrow.colour ?? (arrow.basis === "possible" ? "amber" : "faint"));
  const heads = [...new Set(inks)].map((ink) => {
    const size = { markerWidth: 8, markerHeight: 8, refX: 8, refY: 4, markerUnits: "userSpaceOnUse" };
    return element(
      "marker",
      { id: ink, ...size, orient: "auto" },
      element("path", { d: ARROW_HEAD, fill: colourOf(ink) }),
    );
  });
  const curves = arrows.map(({ arrow, curve }, at) => {
    const ink = inks[at] ?? "";
    const dashes = arrow.basis === "possible" && "4 4";
    const pen = { fill: "none", stroke: colourOf(ink), "stroke-width": 1.25, "stroke-dasharray": dashes };
    return element("path", { d: curve, ...pen, "marker-end": `url(#${ink})` });
  });
  const labels = arrows.map(({ arrow, x, y, width }, at) =>
    element(
      "g",
      {},
      element("title", {}, arrow.sentence),
      frame(x, y, width, LABEL_HEIGHT, { rx: 10, fill: colourOf("ground"), stroke: colourOf("border") }),
      element(
        "text",
        { x, y: y + 4, "font-size": 11.5, "text-anchor": "middle", fill: colourOf(inks[at] ?? "") },
        arrow.label,
      ),
    ),
  );
  const picture = element(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "font-family": "Inter, Helvetica, Arial, sans-serif",
    },
    element("title", {}, name),
    element("rect", { width, height, fill: colourOf("ground") }),
    ...heads,
    ...curves,
    ...labels,
    ...boxes.map(drawBox),
  );
  return `${new XMLSerializer().serializeToString(picture)}\n`;
}

const frame = (x: number, y: number, width: number, height: number, looks: Attributes) =>
  element("rect", { x: x - width / 2, y: y - height / 2, width, height, ...looks });

function drawBox({ box, x, y, width }: Layout["boxes"][number]): Element {
  const { title, subtitle, tip, isFaint, isStressed } = box;
  const left = x - width / 2;
  const most = (each: number) => Math.round((width - TEXT.aroundBox) / each);
  const shownTitle = title.length > most(TEXT.title) ? `${title.slice(0, most(TEXT.title) - 1)}…` : title;
  const shownSubtitle =
    subtitle.length > most(TEXT.subtitle) ? `…${subtitle.slice(1 - most(TEXT.subtitle))}` : subtitle;
  return element(
    "g",
    {},
    element("title", {}, tip),
    frame(x, y, width, BOX_HEIGHT, {
      rx: 8,
      fill: colourOf(isStressed ? "accent-wash" : isFaint ? "ground" : "surface"),
      stroke: colourOf(isStressed ? "accent" : "border-strong"),
      "stroke-dasharray": isFaint && "4 3",
    }),
    drawMark(box, left + 10, y - 8),
    element(
      "text",
      { x: left + 35, y: y - 3, "font-size": 13, "font-weight": 600, fill: colourOf("text") },
      shownTitle,
    ),
    element("text", { x: left + 35, y: y + 13, "font-size": 11, fill: colourOf("faint") }, shownSubtitle),
  );
}

function drawMark({ mark }: Box, x: number, y: number): Element {
  if ("kind" in mark) {
    const { colour, letter = mark.kind.charAt(0) } = KIND_STYLES[mark.kind];
    const font = { "font-size": 11, "font-weight": 600, "text-anchor": "middle" };
    return element("text", { x: x + 8, y: y + 12, ...font, fill: colourOf(colour) }, letter.toUpperCase());
  }
  const pen = { fill: "none", stroke: colourOf(mark.colour), "stroke-width": 1.4, "stroke-linecap": "round" };
  return element("path", { d: ICON_PATHS[mark.icon], transform: `translate(${x} ${y})`, ...pen });
}
