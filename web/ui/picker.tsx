import { useId, useState } from "preact/hooks";
import { isSystemKind } from "../../core/api/graph.ts";
import type { Hit } from "../../core/api/index.ts";
import { printableName } from "../../core/base/printable.ts";
import { useAnswer } from "../state/answers.ts";
import { Kind, Path } from "./parts.tsx";

interface PickerProps {
  label: string;
  placeholder: string;
  /** Receives a suggestion as `graph` and as `impact` take it. Both are the typed text if none was chosen. */
  onPick(picked: { key: string; place: string }): void;
}

/** A text field that suggests declarations. */
export function DeclarationPicker({ label, placeholder, onPick }: PickerProps) {
  const id = useId();
  const [text, setText] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const query = text.trim();
  const { answer } = useAnswer("ask", query ? { query, kind: "symbol", limit: 12, prefix: true } : undefined);
  const hits =
    isOpen && query ? (answer?.hits.filter(({ kind }) => kind !== "heading").slice(0, 8) ?? []) : [];

  function pick(picked: Hit | string) {
    setText("");
    setActive(-1);
    onPick(typeof picked === "string" ? { key: picked, place: picked } : namesOf(picked));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "ArrowDown") setActive(Math.min(active + 1, hits.length - 1));
    else if (event.key === "ArrowUp") setActive(Math.max(active - 1, -1));
    else if (event.key === "Enter" && query) pick(hits[active] ?? query);
    else if (event.key === "Escape") setOpen(false);
    else return;
    event.preventDefault();
  }

  return (
    <div class="picker">
      <input
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={hits.length > 0}
        aria-controls={id}
        aria-autocomplete="list"
        aria-activedescendant={hits[active] && `${id}-${active}`}
        autocomplete="off"
        spellcheck={false}
        placeholder={placeholder}
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setActive(-1);
          setOpen(true);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setOpen(false)}
      />
      <div id={id} role="listbox" aria-label="Declarations" hidden={hits.length === 0}>
        {hits.map((hit, index) => (
          <div
            key={`${hit.path}:${hit.line}`}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            // A click would come after the field has lost the focus and closed the list.
            onMouseDown={() => pick(hit)}
          >
            {hit.kind && <Kind kind={hit.kind} />}
            <strong>{printableName(hit.symbol ?? "")}</strong>
            <Path path={hit.path} />
          </div>
        ))}
      </div>
    </div>
  );
}

function namesOf({ path, line, symbol = "", kind }: Hit) {
  if (isSystemKind(kind)) return { key: symbol, place: `${path}:${line}` };
  return { key: `${path}#${symbol}`, place: `${path}#${symbol}` };
}
