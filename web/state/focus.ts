import { route } from "./route.ts";
import type { Visit } from "./visit.ts";

const STOPS = "main :is(a[href], button, summary, input, select, textarea, [tabindex])";

/** An element does not outlive its view, so it is known by its looks, and by its place among those that look alike. */
interface Mark {
  looks: string;
  place: number;
}

const looksOf = (stop: Element) =>
  `${stop.tagName} ${stop.getAttribute("href") ?? stop.getAttribute("aria-label") ?? stop.textContent?.slice(0, 80)}`;
const lookingLike = (looks: string) =>
  [...document.querySelectorAll<HTMLElement>(STOPS)].filter((stop) => looksOf(stop) === looks);

/** Puts the focus back where this visit left it, and notes where it goes. Returns the function that ends both. */
export function keepFocus(visit: Visit): () => void {
  const life = new AbortController();
  const mark = visit.get("focus") as Mark | undefined;
  // The element may be there only when its answer is.
  const waiting = new MutationObserver(restore);
  function restore() {
    const stop = mark && lookingLike(mark.looks)[mark.place];
    if (!stop) return;
    waiting.disconnect();
    stop.focus();
  }
  function note({ target }: Event) {
    // The next view may take the focus before this one is told to stop.
    if (route.value.visit !== visit) return;
    const stop = target instanceof Element && target.closest<HTMLElement>(STOPS);
    if (stop) visit.set("focus", { looks: looksOf(stop), place: lookingLike(looksOf(stop)).indexOf(stop) });
  }

  // Safari gives a clicked link no focus.
  for (const type of ["focusin", "click"])
    addEventListener(type, note, { signal: life.signal, capture: true });
  for (const type of ["keydown", "pointerdown"])
    addEventListener(type, () => waiting.disconnect(), { signal: life.signal });
  if (mark) waiting.observe(document.body, { childList: true, subtree: true });
  // A browser moves the focus to the page after it has told of a step through history.
  const frame = requestAnimationFrame(restore);
  return () => {
    cancelAnimationFrame(frame);
    waiting.disconnect();
    life.abort();
  };
}
