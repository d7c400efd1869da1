import { useId, useLayoutEffect, useState } from "preact/hooks";
import { printableName } from "../../core/base/printable.ts";
import { Kind } from "./parts.tsx";
import { useSuggestions } from "./suggestions.ts";

interface PickerProps {
  label: string;
  placeholder: string;
  /** Receives what `graph` takes: a suggestion's key, or else the typed text. */
  onPick(key: string): void;
}

/** A text field that suggests declarations, files, endpoints and the other nodes of the graph. */
export function NodePicker({ label, placeholder, onPick }: PickerProps) {
  const id = useId();
  const [text, setText] = useState("");
  const [isOpen, setOpen] = useState(false);
  // Keys may come faster than suggestions, so they count for the list that is still on its way.
  const [{ active, isEntered }, setChoice] = useState({ active: -1, isEntered: false });
  const query = text.trim();
  const { suggestions, isComplete } = useSuggestions(query);
  const shown = isOpen ? suggestions : [];
  const current = isComplete ? Math.min(active, suggestions.length - 1) : active;

  function pick(key: string) {
    setText("");
    setChoice({ active: -1, isEntered: false });
    onPick(key);
  }

  useLayoutEffect(() => {
    if (isEntered && query && current < suggestions.length) pick(suggestions[current]?.key ?? query);
  });

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const last = isComplete ? suggestions.length - 1 : Infinity;
    if (step)
      setChoice((was) => ({
        ...was,
        active: Math.max(-1, Math.min(last, Math.min(was.active, last) + step)),
      }));
    else if (event.key === "Enter") setChoice((was) => ({ ...was, isEntered: true }));
    else if (event.key === "Escape") setChoice({ active: -1, isEntered: false });
    else return;
    setOpen(event.key !== "Escape");
    event.preventDefault();
  }

  return (
    <div class="picker">
      <input
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-autocomplete="list"
        aria-activedescendant={shown[current] && `${id}-${current}`}
        autocomplete="off"
        spellcheck={false}
        placeholder={placeholder}
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setChoice({ active: -1, isEntered: false });
          setOpen(true);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setOpen(false)}
      />
      <div id={id} role="listbox" aria-label="Suggestions" hidden={shown.length === 0}>
        {shown.map(({ key, name, kind, path }, index) => (
          <div
            key={key}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === current}
            // A click would come after the field has lost the focus and closed the list.
            onMouseDown={() => pick(key)}
          >
            <Kind kind={kind} />
            <strong>{printableName(name)}</strong>
            <span class="path faint">
              <bdi>{printableName(path)}</bdi>
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}
