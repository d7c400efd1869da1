import { useState } from "preact/hooks";
import { printableName } from "../../../core/base/printable.ts";
import { linkTo } from "../../state/route.ts";
import { kindOf, nameOf, nameOfKey } from "../../ui/node-names.ts";
import { Kind } from "../../ui/parts.tsx";
import { type Layout, NODE } from "./layout.ts";
import type { Link, PictureModel } from "./picture-model.ts";

interface StageProps {
  layout: Layout;
  zoom: number;
  hidden: PictureModel["hidden"];
  selected: string;
  onOpen(key: string): void;
}

/** Nodes are buttons and edges are links, so the keyboard reaches them all. */
export function Stage({
  layout: { width, height, nodes, links },
  zoom,
  hidden,
  selected,
  onOpen,
}: StageProps) {
  const [pointed, setPointed] = useState("");
  const classOf = ({ first }: Link) =>
    `${first.basis} ${[first.from, first.to].includes(pointed) ? "lit" : ""}`;
  return (
    <section
      class="stage"
      aria-label="Picture"
      style={{ width: `${width}px`, height: `${height}px`, scale: String(zoom) }}
    >
      <svg width={width} height={height} aria-hidden="true">
        <marker
          id="arrow"
          refX="8"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0.5 8 4 0 7.5z" />
        </marker>
        {links.map(({ link, curve }) => (
          <path key={link.id} class={`edge ${classOf(link)}`} d={curve} marker-end="url(#arrow)" />
        ))}
      </svg>
      {nodes.map(({ node, x, y }) => (
        <button
          type="button"
          class="node"
          key={node.key}
          title={printableName(node.key)}
          aria-expanded={hidden.has(node.key)}
          aria-current={node.key === selected}
          style={{ left: `${x}px`, top: `${y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` }}
          onClick={() => onOpen(node.key)}
          onPointerEnter={() => setPointed(node.key)}
          onPointerLeave={() => setPointed("")}
        >
          <Kind kind={kindOf(node)} />
          <strong>{nameOf(node)}</strong>
          <small>
            <bdi>{printableName(node.path ?? node.kind)}</bdi>
          </small>
          {!!hidden.get(node.key) && (
            <span class="count" title="More neighbours are in the list">
              +{hidden.get(node.key)}
            </span>
          )}
        </button>
      ))}
      {links.map(({ link, x, y }) => {
        const { from, to, relation, basis, path, line } = link.first;
        const sentence = `${nameOfKey(from)} ${relation} ${nameOfKey(to)}, ${basis}, at ${printableName(path)}:${line}`;
        return (
          <a
            key={link.id}
            class={`edge-label ${classOf(link)}`}
            href={linkTo("file", { path, line })}
            aria-label={sentence}
            title={sentence}
            style={{ left: `${x}px`, top: `${y}px` }}
          >
            {relation}
            {basis === "possible" && "?"}
            {link.count > 1 && ` ×${link.count}`}
          </a>
        );
      })}
    </section>
  );
}
