// A citation names a line of one version of a file. This finds that line again after the file was edited.
import type { FileOutline, OutlineEntry } from "../../core/api/index.ts";
import { parameter, type Route } from "./route.ts";
import type { Version } from "./version.ts";
import type { Workspace } from "./workspace.ts";

/** What the page knew of the line when it was cited. */
export interface Anchor {
  line: number;
  /** Its text, and that of the lines above and below. */
  texts: (string | undefined)[];
  around?: OutlineEntry;
}

export function anchorIn({ lines = [], declarations }: FileOutline, line: number): Anchor {
  const around = declarations.findLast(({ start, end }) => start <= line && line <= end);
  return { line, texts: [0, -1, 1].map((offset) => lines[line - 1 + offset]), around };
}

/** Notes what a citation that was just followed meant. The index must not be updated before that is done. */
export async function noteCitation(workspace: Workspace, route: Route): Promise<void> {
  const [path, line] = [parameter(route, "path"), Number(parameter(route, "line"))];
  if (route.view !== "file" || !path || !line || route.visit.has("anchor")) return;
  const version = workspace.version.value;
  const shown = version.known("outline", { path, source: true });
  const text = quotedLine(version, path, line);
  route.visit.set("anchor", shown ? anchorIn(shown, line) : { line, texts: [text] });
  if (shown) return;
  // The index has the declarations, and needs no file for them.
  const outline = await workspace.client.run("outline", { path, refresh: false }).catch(() => undefined);
  if (outline) route.visit.set("anchor", { ...anchorIn(outline, line), texts: [text] });
}

function quotedLine(version: Version, path: string, line: number): string | undefined {
  const hit = version
    .answersTo("ask")
    .flatMap(({ hits }) => hits)
    .find((it) => it.path === path && it.line === line);
  const excerpt = version
    .answersTo("context")
    .flatMap(({ excerpts }) => excerpts)
    .find((it) => it.path === path && it.start <= line && line <= it.end);
  return excerpt?.text.split("\n")[line - excerpt.start] ?? hit?.text;
}

/** Where the line is now. Undefined if it is gone, or cannot be told from its neighbours. */
export function relocate(
  { line, texts, around }: Anchor,
  { lines = [], declarations }: FileOutline,
): number | undefined {
  const [now] = declarations
    .filter(({ name, container }) => name === around?.name && container === around.container)
    .sort((a, b) => Math.abs(a.start - (around?.start ?? 0)) - Math.abs(b.start - (around?.start ?? 0)));
  const expected = around && now ? line + now.start - around.start : line;
  const isAsLong = !around || (now !== undefined && now.end - now.start === around.end - around.start);
  const [text, above, below] = texts;
  if (text === undefined) return isAsLong ? expected : undefined;

  const likeness = (at: number) => Number(isSame(above, lines[at - 2])) + Number(isSame(below, lines[at]));
  const [found] = lines
    .flatMap((it, index) => (isSame(text, it) ? [index + 1] : []))
    .sort((a, b) => likeness(b) - likeness(a) || Math.abs(a - expected) - Math.abs(b - expected));
  // The line itself was edited, in a place that is otherwise as it was.
  return found ?? ((around && isAsLong) || likeness(expected) === 2 ? expected : undefined);
}

/** A hit's text is trimmed, and may be cut at either end. */
function isSame(known: string | undefined, line: string | undefined): boolean {
  if (known === undefined || line === undefined) return false;
  const part = known.trim().replace(/^…|…$/g, "");
  return part === known.trim() ? line.trim() === part : line.includes(part);
}
