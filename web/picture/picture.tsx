import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/icon.tsx";
import type { Drawing } from "./drawing.ts";
import { Exports } from "./exports.tsx";
import { arrange, type Direction, type Layout } from "./layout.ts";
import { Stage } from "./stage.tsx";

const [MIN_ZOOM, MAX_ZOOM, ZOOM_STEP] = [0.2, 1.6, 1.2];
/** A picture is shrunk to fit only while its text stays easy to read. */
const LEGIBLE_ZOOM = 0.7;
/** Scrolling down the page is less trouble than scrolling sideways, so a picture may be this many windows tall. */
const TALLEST = 1.1;

interface PictureProps {
  drawing: Drawing;
  /** It stands in a page, is as tall as it needs to be, and runs downwards if it fits better so. Otherwise it fills a pane. */
  isInPage?: boolean;
  /** The box to keep in view. */
  centre?: string;
  onOpen(id: string): void;
}

/** The window onto a drawing, which pans and zooms. */
export function Picture({ drawing, isInPage, centre, onOpen }: PictureProps) {
  const viewport = useRef<HTMLDivElement>(null);
  const [chosenZoom, setChosenZoom] = useState<number>();
  const [room, setRoom] = useState({ width: innerWidth, height: innerHeight });
  const directions: Direction[] = isInPage ? ["LR", "TB"] : ["LR"];
  const shape = JSON.stringify(drawing);
  const layouts = useMemo(() => directions.map((direction) => arrange(drawing, direction)), [shape]);
  const fitOf = ({ width, height }: Layout) =>
    Math.min(1, (room.width - 1) / width, (room.height - 1) / height);
  const layout = layouts.reduce((best, other) => (fitOf(other) > fitOf(best) ? other : best));
  const { width, height, boxes } = layout;
  const zoom =
    chosenZoom ?? Math.max(LEGIBLE_ZOOM, isInPage ? Math.min(1, (room.width - 1) / width) : fitOf(layout));
  const zoomBy = (factor: number) => setChosenZoom(Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, zoom * factor)));

  useLayoutEffect(() => {
    const view = viewport.current;
    if (!view) return;
    const measure = () =>
      setRoom({ width: view.offsetWidth, height: isInPage ? TALLEST * innerHeight : view.offsetHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(view, { box: "border-box" });
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const first = boxes.toSorted((a, b) => (layout === layouts[0] ? a.x - b.x : a.y - b.y))[0];
    const { x = 0, y = 0 } = boxes.find(({ box }) => box.id === centre) ?? first ?? {};
    const view = viewport.current;
    view?.scrollTo(x * zoom - view.clientWidth / 2, y * zoom - view.clientHeight / 2);
  }, [width, height, centre, zoom, room.width, room.height]);

  return (
    <div class={isInPage ? "picture in-page" : "picture"}>
      <div class="viewport" ref={viewport} onPointerMove={pan}>
        <div class="extent" style={{ width: `${width * zoom}px`, height: `${height * zoom}px` }}>
          <Stage layout={layout} zoom={zoom} onOpen={onOpen} />
        </div>
      </div>
      <div class="picture-bar">
        <p class="legend">
          <span class="proven">proven</span>
          <span class="possible">possible</span>
        </p>
        <Exports drawing={drawing} layout={layout} />
        <div class="zoom">
          <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
          <IconButton icon="fit" label="Fit the picture" onClick={() => setChosenZoom(fitOf(layout))} />
          <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        </div>
      </div>
    </div>
  );
}

/** Fingers and wheels scroll by themselves. */
function pan({ currentTarget, pointerType, buttons, movementX, movementY }: PointerEvent) {
  if (pointerType === "mouse" && buttons === 1) (currentTarget as Element).scrollBy(-movementX, -movementY);
}
