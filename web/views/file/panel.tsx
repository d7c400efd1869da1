import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { linkWith } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";

export const NO_PANEL = { callers: undefined, refs: undefined };

interface PanelProps {
  label: string;
  heading: ComponentChildren;
  count?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** A list under the source. */
export function Panel({ label, heading, count, tools, children }: PanelProps) {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus(), []);
  return (
    <section class="callers" aria-label={label} ref={panel} tabIndex={-1}>
      <div class="pane-bar">
        <h2>{heading}</h2>
        {count && <span class="count">{count}</span>}
        <div class="tools">
          {tools}
          <a class="icon-button" href={linkWith(NO_PANEL)} aria-label={`Close ${label.toLowerCase()}`}>
            <Icon name="close" />
          </a>
        </div>
      </div>
      <div class="scrolls">{children}</div>
    </section>
  );
}
