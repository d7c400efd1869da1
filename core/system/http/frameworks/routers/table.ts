import { cached } from "../../../../base/remember.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { words } from "../../names.ts";
import { DOTNET_ROUTERS } from "./dotnet.ts";
import type { RouterFramework } from "./framework.ts";
import { GO_ROUTERS } from "./go.ts";
import { JAVASCRIPT_ROUTERS } from "./javascript.ts";
import { PYTHON_ROUTERS } from "./python.ts";

export const ROUTER_FRAMEWORKS: readonly RouterFramework[] = [
  ...JAVASCRIPT_ROUTERS,
  ...PYTHON_ROUTERS,
  ...GO_ROUTERS,
  ...DOTNET_ROUTERS,
];

const calls = new Map<RouterFramework, string[]>();

/** The methods that add to a router or make one from it. */
export function callsOf(framework: RouterFramework): string[] {
  return cached(calls, framework, () => {
    const { verbs, routes, mounts, groups, setsPrefix, attaches } = framework;
    const others = [mounts, groups, setsPrefix, attaches].flatMap((names) => (names ? words(names) : []));
    return [...Object.keys({ ...verbs, ...routes }), ...others];
  });
}

/** Whether a field of space-separated names includes one. */
export const lists = (names: string | undefined, name: string) => !!names && words(names).includes(name);

export function frameworksOf({ language }: IndexedFile): RouterFramework[] {
  return ROUTER_FRAMEWORKS.filter(({ languages }) => languages.includes(language));
}
