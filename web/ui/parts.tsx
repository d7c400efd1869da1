import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { formatCount, printableName } from "../../core/base/printable.ts";
import { linkTo } from "../state/route.ts";
import { useVisitState } from "../state/visit-state.ts";
import { Icon } from "./icon.tsx";
import { KIND_STYLES, type ShownKind } from "./kinds.ts";

/** A path with its folders toned down. */
export function Path({ path }: { path: string }) {
  const shown = printableName(path);
  const cut = shown.lastIndexOf("/") + 1;
  return (
    <span class="path">
      <span class="faint">{shown.slice(0, cut)}</span>
      <wbr />
      {shown.slice(cut)}
    </span>
  );
}

export function Citation({ path, line, end }: { path: string; line?: number; end?: number }) {
  const range = end !== undefined && end !== line ? `${line}-${end}` : line;
  return (
    <a class="citation" href={linkTo("file", { path, line, end: end === line ? undefined : end })}>
      <Path path={path} />
      {line !== undefined && <span class="faint">:{range}</span>}
    </a>
  );
}

export function Basis({ basis, reason }: { basis: "proven" | "possible"; reason?: string }) {
  return (
    <span class={`tag ${basis}`} title={reason}>
      {basis}
    </span>
  );
}

/** A declaration's or node's kind, as a coloured letter. */
export function Kind({ kind }: { kind: ShownKind }) {
  const { colour, letter = kind[0] } = KIND_STYLES[kind];
  if (kind === "file") {
    return (
      <span class="kind file-kind" role="img" aria-label={kind}>
        <Icon name="file" />
      </span>
    );
  }
  return (
    <span
      class="kind"
      style={{ color: `var(--${colour})` }}
      data-letter={letter}
      role="img"
      aria-label={kind}
      title={kind}
    />
  );
}

/** Names the part of the page that a list stands in, so that the list can be found again after Back. */
export const Scope = createContext("");

export function Card({
  title,
  count,
  children,
}: {
  title: string;
  count?: number;
  children: ComponentChildren;
}) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {count !== undefined && <span class="count">{formatCount(count)}</span>}
      </header>
      <Scope.Provider value={title}>{children}</Scope.Provider>
    </section>
  );
}

interface DisclosureProps {
  /** Distinct within its card. */
  name: string;
  class?: string;
  isOpen?: boolean;
  summary: ComponentChildren;
  children: ComponentChildren;
}

export function Disclosure({ name, class: style, isOpen = false, summary, children }: DisclosureProps) {
  const scope = `${useContext(Scope)}/${name}`;
  const [open, setOpen] = useVisitState(`open ${scope}`, isOpen);
  function toggle(event: Event) {
    event.preventDefault();
    setOpen(!open);
  }
  return (
    <details class={style} open={open}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button, and its `toggle` comes too late for a quick Back */}
      <summary onClick={toggle}>{summary}</summary>
      <Scope.Provider value={scope}>{open && children}</Scope.Provider>
    </details>
  );
}

interface RowsProps<T> {
  items: readonly T[];
  first?: number;
  /** What to say when there are no items. */
  none?: string;
  children(item: T): ComponentChildren;
}

/** A list that may be very long, shown a part at a time. */
export function Rows<T>({ items, first = 12, none, children }: RowsProps<T>) {
  const [shown, setShown] = useVisitState(`rows ${useContext(Scope)}`, first);
  if (items.length === 0) return <p class="none">{none}</p>;
  const more = Math.min(items.length - shown, Math.max(50, shown));
  return (
    <>
      <ul class="rows">
        {items.slice(0, shown).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {more > 0 && (
        <button type="button" class="more" onClick={() => setShown(shown + more)}>
          Show {formatCount(more)} more
        </button>
      )}
    </>
  );
}

export function CopyButton({ text, label, disabled }: { text: string; label: string; disabled?: boolean }) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), 2500);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("The browser refused to copy");
    }
  }

  return (
    <button type="button" class="button" onClick={copy} disabled={disabled} aria-live="polite">
      <Icon name={outcome === "Copied" ? "check" : "copy"} /> {outcome ?? label}
    </button>
  );
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
