import { useState } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import { Kind } from "../ui/parts.tsx";
import type { Arrow } from "./drawing.ts";
import { BOX_HEIGHT, type Layout } from "./layout.ts";

export const ARROW_HEAD = "M0 0.5 8 4 0 7.5z";

interface StageProps {
  layout: Layout;
  zoom: number;
  onOpen(id: string): void;
}

/** Boxes are buttons and arrows are links, so the keyboard reaches them all. */
export function Stage({ layout: { width, height, boxes, arrows }, zoom, onOpen }: StageProps) {
  const [pointed, setPointed] = useState<string>();
  const isPointed = boxes.some(({ box }) => box.id === pointed);
  const classOf = ({ from, to, basis, isStressed }: Arrow) => {
    const isLit = isPointed ? from === pointed || to === pointed : isStressed;
    return `${basis} ${isLit ? "lit" : isPointed ? "dim" : ""}`;
  };
  const inkOf = ({ colour }: Arrow) => colour && { "--ink": `var(--${colour})` };
  const colours = new Set(arrows.map(({ arrow }) => arrow.colour ?? "faint"));
  return (
    <section
      class="stage"
      aria-label="Picture"
      style={{ width: `${width}px`, height: `${height}px`, scale: String(zoom) }}
    >
      <svg width={width} height={height} aria-hidden="true">
        {[...colours].map((colour) => (
          <marker
            key={colour}
            id={`arrow-${colour}`}
            refX="8"
            refY="4"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d={ARROW_HEAD} style={{ fill: `var(--${colour})` }} />
          </marker>
        ))}
        {arrows.map(({ arrow, curve }) => (
          <path
            key={`${arrow.from}\n${arrow.to}`}
            class={`edge ${classOf(arrow)}`}
            style={inkOf(arrow)}
            d={curve}
            marker-end={`url(#arrow-${arrow.colour ?? "faint"})`}
          />
        ))}
      </svg>
      {boxes.map(
        ({ box: { id, title, subtitle, tip, mark, isFaint, isStressed, expansion }, x, y, width }) => (
          <button
            type="button"
            class={isFaint ? "node outside" : "node"}
            key={id}
            title={tip}
            aria-expanded={expansion?.isOpen}
            aria-current={isStressed}
            style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${BOX_HEIGHT}px` }}
            onClick={() => onOpen(id)}
            onPointerEnter={() => setPointed(id)}
            onPointerLeave={() => setPointed(undefined)}
          >
            {"kind" in mark ? (
              <Kind kind={mark.kind} />
            ) : (
              <span class="kind file-kind" style={{ color: `var(--${mark.colour})` }}>
                <Icon name={mark.icon} />
              </span>
            )}
            <strong>{title}</strong>
            <small>
              <bdi>{subtitle}</bdi>
            </small>
            {!!expansion?.hidden && (
              <span class="count" title="More neighbours are in the list">
                +{expansion.hidden}
              </span>
            )}
          </button>
        ),
      )}
      {arrows.map(({ arrow, x, y }) => (
        <a
          key={`${arrow.from}\n${arrow.to}`}
          class={`edge-label ${classOf(arrow)}`}
          href={arrow.href}
          aria-label={arrow.sentence}
          title={arrow.sentence}
          style={{ left: `${x}px`, top: `${y}px`, ...inkOf(arrow) }}
        >
          {arrow.label}
        </a>
      ))}
    </section>
  );
}
