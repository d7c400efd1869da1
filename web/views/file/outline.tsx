import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FileOutline, OutlineEntry } from "../../../core/api/index.ts";
import { formatCount, printableName } from "../../../core/base/printable.ts";
import { linkTo } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";
import { moveFocus } from "../../ui/keys.ts";
import { Kind } from "../../ui/parts.tsx";
import { explainReason } from "../../ui/reasons.ts";

/** Of a generated file's thousands, those around the current one are listed. The filter finds the rest. */
const MAX_LISTED = 400;
const MAX_INDENT = 5;

interface OutlineProps {
  file: FileOutline;
  current?: OutlineEntry;
  onChoose(): void;
}

export function Outline({ file: { path, declarations, problem }, current, onChoose }: OutlineProps) {
  const list = useRef<HTMLUListElement>(null);
  const [filter, setFilter] = useState("");
  const wanted = filter.trim().toLowerCase();
  const matching = declarations.filter(({ name }) => name.toLowerCase().includes(wanted));
  const centre = current ? matching.indexOf(current) : 0;
  const first = Math.max(0, Math.min(centre - MAX_LISTED / 2, matching.length - MAX_LISTED));
  const listed = matching.slice(first, first + MAX_LISTED);

  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);

  return (
    <nav
      class="side outline"
      aria-label="Outline"
      onKeyDown={(event) =>
        moveFocus(event, event.currentTarget.querySelectorAll<HTMLElement>("input, a.entry"))
      }
    >
      <div class="pane-bar">
        <input
          type="text"
          aria-label="Filter the outline"
          placeholder="Filter the outline"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      <ul ref={list}>
        {listed.map((entry) => {
          const { name, kind, line, depth, key } = entry;
          return (
            <li key={`${line} ${kind} ${name}`} aria-current={entry === current ? "location" : undefined}>
              <a
                class="entry"
                href={linkTo("file", { path, line })}
                style={{ "--depth": Math.min(depth, MAX_INDENT) }}
                onClick={onChoose}
              >
                <Kind kind={kind} />
                <span>{printableName(name)}</span>
              </a>
              {key && (
                <a
                  class="icon-button"
                  href={linkTo("file", { path, line, callers: key })}
                  aria-label={`Callers of ${name}`}
                  title="Callers"
                  onClick={onChoose}
                >
                  <Icon name="callers" />
                </a>
              )}
            </li>
          );
        })}
        {matching.length > listed.length && (
          <li class="none">{formatCount(matching.length - listed.length)} more: filter to find them.</li>
        )}
        {matching.length === 0 && (
          <li class="none">{wanted ? "No declaration matches." : "No declarations."}</li>
        )}
        {problem && <li class="none">{explainReason(problem)}</li>}
      </ul>
    </nav>
  );
}
