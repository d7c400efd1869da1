import { mermaidText } from "../../core/graph/diagrams.ts";
import type { IconName } from "../ui/icon.tsx";
import type { ShownKind } from "../ui/kinds.ts";

/** A variable of styles/theme.css. */
export type Colour =
  "accent" | "function" | "keyword" | "type" | "number" | "string" | "property" | "faint" | "red";

/** Its texts are printable. */
export interface Box {
  id: string;
  title: string;
  subtitle: string;
  /** Said in full on hover. */
  tip: string;
  mark: { kind: ShownKind } | { icon: IconName; colour: Colour };
  /** It only shows where the subject's arrows lead. */
  isFaint?: boolean;
  isStressed?: boolean;
  /** For a box that opens in place: whether it is open, and how many of its neighbours are not drawn. */
  expansion?: { isOpen: boolean; hidden: number };
}

export interface Arrow {
  from: string;
  to: string;
  label: string;
  /** All that the arrow says, for a screen reader and on hover. */
  sentence: string;
  basis: "proven" | "possible";
  href: string;
  colour?: Colour;
  /** Where arrows form a circle, the lightest is drawn backwards. */
  weight?: number;
  isStressed?: boolean;
}

/** What every picture is made of. There is at most one arrow from one box to another. */
export interface Drawing {
  name: string;
  boxes: Box[];
  arrows: Arrow[];
}

export function asMermaid({ boxes, arrows }: Drawing): string {
  const ids = new Map(boxes.map(({ id }, index) => [id, `n${index}`]));
  const lines = [
    ...boxes.map(({ id, title }) => `${ids.get(id)}[${mermaidText(title)}]`),
    ...arrows.map(({ from, to, label, basis }) => {
      return `${ids.get(from)} ${basis === "proven" ? "-->" : "-.->"}|${mermaidText(label)}| ${ids.get(to)}`;
    }),
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
