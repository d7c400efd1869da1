import type { RepositoryLink } from "../api/wiki.ts";
import { groupBy } from "../base/groups.ts";
import { counted } from "../base/printable.ts";
import { mermaidText } from "../graph/diagrams.ts";
import { cite, code, type Location, some } from "./markdown.ts";

const MOST_NAMES = 3;
const MOST_BOXES = 8;

const amountOf = ({ names, through }: RepositoryLink) =>
  counted(names.length, through === "rpc" ? "RPC" : through);

export function describeLink(link: RepositoryLink, named: (id: string) => string, at: Location): string {
  const { from, to, through, basis, names } = link;
  if (through === "dependency") return `${named(from)} depends on ${named(to)} (${cite(at, link)})`;
  const [sure, unsure, word] = through === "topic" ? ["sends", "may send", "to"] : ["uses", "may use", "of"];
  const what = `${basis === "proven" ? sure : unsure} ${amountOf(link)} ${word} ${named(to)}`;
  return `${named(from)} ${what}: ${some(names.map(code), MOST_NAMES).join(", ")} (${cite(at, link)})`;
}

export function linkDiagram(
  all: readonly { id: string; name: string }[],
  links: readonly RepositoryLink[],
): string {
  const ids = new Map(all.map(({ id }, index) => [id, `r${index}`]));
  // Among many boxes, those without a link would only hide the others.
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const drawn = all.filter(({ id }) => all.length <= MOST_BOXES || linked.has(id));
  if (drawn.length === 0) return "";
  const boxes = drawn.map(({ id, name }) => `  ${ids.get(id)}[${mermaidText(name)}]`);
  const ends = ({ from, to, basis }: RepositoryLink) => [
    ids.get(from),
    basis === "proven" ? "-->" : "-.->",
    ids.get(to),
  ];
  const arrows = [...groupBy(links, (link) => ends(link).join(" "))].map(([arrow, alike]) => {
    const [from, line, to] = arrow.split(" ");
    const label = alike
      .filter(({ through }) => through !== "dependency")
      .map(amountOf)
      .join(", ");
    return `  ${from} ${line}${label && `|${mermaidText(label)}|`} ${to}`;
  });
  return ["```mermaid", "flowchart LR", ...boxes, ...arrows, "```"].join("\n");
}
