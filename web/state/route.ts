import { Cell } from "./cell.ts";
import { currentVisit, type Visit } from "./visit.ts";

const VIEWS = ["search", "context", "graph", "impact", "overview", "unused", "file"] as const;

export type ViewName = (typeof VIEWS)[number];
export type Parameters = Record<string, string | number | readonly string[] | undefined>;

/** `#/WORKSPACE/VIEW?PARAMETERS`. The fragment works under any base path, and is sent to no host. */
export interface Route {
  /** Empty on the start page. */
  workspace: string;
  view: ViewName;
  parameters: URLSearchParams;
  visit: Visit;
}

function read(): Route {
  const [, workspace = "", name, query] = /^#\/(\w+)\/(\w+)(?:\?(.*))?$/s.exec(location.hash) ?? [];
  const view = VIEWS.find((candidate) => candidate === name) ?? "search";
  return { workspace, view, parameters: new URLSearchParams(query), visit: currentVisit() };
}

export const route = new Cell(read());
export const HOME = "#/";

addEventListener("popstate", () => {
  route.value = read();
});

export function linkTo(
  view: ViewName,
  parameters: Parameters = {},
  workspace = route.value.workspace,
): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    for (const item of [value ?? []].flat()) if (item !== "") query.append(name, String(item));
  }
  return `#/${workspace}/${view}${query.size > 0 ? `?${query}`.replaceAll("%2F", "/") : ""}`;
}

/** The current place with some parameters changed. */
export function linkWith(changes: Parameters): string {
  const { view, parameters } = route.value;
  const current = [...parameters.keys()].map((name) => [name, parameters.getAll(name)]);
  return linkTo(view, { ...Object.fromEntries(current), ...changes });
}

export function go(link: string, how: "push" | "replace" = "push"): void {
  if (how === "push" && link !== location.hash) {
    history.pushState(null, "", link);
    scrollTo(0, 0);
  } else if (link !== location.hash) {
    history.replaceState(history.state, "", link);
  }
  route.value = read();
}

export function parameter({ parameters }: Route, name: string): string | undefined {
  return parameters.get(name)?.trim() || undefined;
}

/** Anyone can edit a URL, so a parameter counts only if it is one of the choices. */
export function choice<T extends string>(from: Route, name: string, choices: readonly T[]): T | undefined {
  return choices.find((candidate) => candidate === parameter(from, name));
}
