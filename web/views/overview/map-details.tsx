import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DiagramBox } from "../../../core/api/index.ts";
import { formatCount, printableName } from "../../../core/base/printable.ts";
import { linkTo, linkWith } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";
import { Basis, Citation, Rows, Scope } from "../../ui/parts.tsx";
import { CONNECTION_STYLES, type Link } from "./map-drawing.ts";

/** The lines behind an arrow. */
export function LinkDetails({ link, title }: { link: Link; title: string }) {
  return (
    <Sheet title={title}>
      {link.arrows.map(({ through, count, uses, omitted }) => (
        <Scope.Provider key={through} value={`uses ${through}`}>
          <h3>
            {CONNECTION_STYLES[through].label} <span class="count">{formatCount(count)}</span>
          </h3>
          <Rows items={uses} first={10}>
            {({ name, key, act, path, line, basis }) => (
              <div class="edge-row">
                {key ? (
                  <a href={linkTo("graph", { key })}>{printableName(name)}</a>
                ) : (
                  <strong>{printableName(name)}</strong>
                )}
                <span class="faint">{act}</span>
                <Basis basis={basis} />
                <Citation path={path} line={line} />
              </div>
            )}
          </Rows>
          {omitted > 0 && (
            <p class="none">
              {formatCount(omitted)} more are not listed. Open a box to see those in its parts.
            </p>
          )}
        </Scope.Provider>
      ))}
    </Sheet>
  );
}

/** A box with no folder to go into. */
export function BoxDetails({ box: { name, tables, definedAt } }: { box: DiagramBox }) {
  return (
    <Sheet title={printableName(name)}>
      {definedAt && (
        <p class="none">
          This service has no code of its own here. It is defined at <Citation {...definedAt} />
        </p>
      )}
      {tables && (
        <Rows items={tables} first={30}>
          {({ key, name, path, line }) => (
            <div class="edge-row">
              <a href={linkTo("graph", { key })}>{printableName(name)}</a>
              <Citation path={path} line={line} />
            </div>
          )}
        </Rows>
      )}
    </Sheet>
  );
}

function Sheet({ title, children }: { title: string; children: ComponentChildren }) {
  const sheet = useRef<HTMLElement>(null);
  const close = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => sheet.current?.focus({ preventScroll: true }), [title]);
  return (
    <section
      class="sheet details"
      aria-label="Selection"
      ref={sheet}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && close.current?.click()}
    >
      <header>
        <h2>{title}</h2>
        <a
          ref={close}
          class="icon-button"
          href={linkWith({ from: undefined, to: undefined, box: undefined })}
          aria-label="Close the selection"
        >
          <Icon name="close" />
        </a>
      </header>
      {children}
    </section>
  );
}
