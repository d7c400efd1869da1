import { useLayoutEffect, useRef } from "preact/hooks";
import { useCell } from "../state/cell.ts";
import { go, linkTo, linkWith, route } from "../state/route.ts";
import { useWorkspace } from "../state/workspace.ts";
import { submitting } from "../ui/fields.tsx";
import { Icon } from "../ui/icon.tsx";
import { isTyping, moveFocus } from "../ui/keys.ts";
import { entered } from "../views/search.tsx";

/** Short enough to feel immediate, and long enough for browsers, which limit how often the URL may change. */
const PAUSE_MS = 70;

export function SearchBox() {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number | undefined>(undefined);
  const place = useCell(route);
  const { name } = useWorkspace();

  function search() {
    clearTimeout(timer.current);
    const q = input.current?.value;
    if (route.value.view === "search") go(linkWith({ q }), "replace");
    else if (q?.trim()) go(linkTo("search", { q }));
  }

  function openFirstHit() {
    search();
    entered.value = route.value;
  }

  // The field follows the URL, as after Back, but a pause that is still running must not undo that.
  useLayoutEffect(() => {
    clearTimeout(timer.current);
    const q = place.parameters.get("q") ?? (place.view === "search" ? "" : undefined);
    if (input.current && q !== undefined && input.current.value !== q) input.current.value = q;
  }, [place]);

  useLayoutEffect(() => {
    if (route.value.view === "search") input.current?.focus();
    function onKeyDown(event: KeyboardEvent) {
      if (moveFocus(event, document.querySelectorAll<HTMLElement>(".search-box input, a.hit"))) return;
      const isShortcut =
        event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !isTyping(event);
      if (!isShortcut) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    addEventListener("keydown", onKeyDown);
    return () => {
      removeEventListener("keydown", onKeyDown);
      clearTimeout(timer.current);
    };
  }, []);

  return (
    <form class="search-box" onSubmit={submitting(openFirstHit)}>
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search code"
        aria-keyshortcuts="/ Control+K"
        placeholder={`Search ${name}`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={() => {
          entered.value = undefined;
          clearTimeout(timer.current);
          timer.current = setTimeout(search, PAUSE_MS);
        }}
      />
      <kbd>/</kbd>
    </form>
  );
}
