// A form without an action is sent to the address of the page that shows it.

import { groupBy } from "../../../../base/groups.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
import type { Site } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { defineLookup } from "../../../../store/recording-snapshot.ts";
import type { Snapshot } from "../../../../store/snapshot.ts";
import { TEMPLATES } from "../../../templates/index.ts";
import { ANY } from "../../names.ts";
import { patternOf } from "../../paths.ts";
import type { Endpoint } from "../../types.ts";
import type { Destination } from "./types.ts";

/** A layout's or a shared partial's form may be on any page. */
const MAX_PAGES = 6;
const MAX_RENDERERS = 40;

/** The code that renders a template, or one that includes or extends it. Only these answers bear on the endpoints. */
const renderersOf = defineLookup("renderers", async (snapshot) => {
  const { connections } = await TEMPLATES.of(snapshot);
  const renders = groupBy(
    connections.filter(({ relation }) => relation === "renders"),
    ({ to }) => to.file,
  );
  return (template: string) => {
    const found: { file: string; owner: number; isGuess: boolean }[] = [];
    const templates = new Set([template]);
    for (const path of templates) {
      for (const { file, owner, basis } of renders.get(path) ?? []) {
        // A script often gives the form of a shared partial its action.
        const isGuess = path !== template || basis === "possible";
        if (found.push({ file, owner, isGuess }) > MAX_RENDERERS) return [];
        if (owner === TOP_LEVEL) templates.add(file);
      }
    }
    return found;
  };
});

/** Gives the addresses at which a template is shown. */
export async function addressFinder(snapshot: Snapshot) {
  const renderers = await renderersOf(snapshot);
  return ({ binder }: Flow, endpoints: readonly Endpoint[]) => {
    const shown = endpoints.filter(({ method }) => method === "GET" || method === ANY);
    const byFile = groupBy(
      shown.flatMap(({ path, handlers }) => handlers.map((handler) => ({ ...handler, path }))),
      ({ file }) => file,
    );
    const pathsOf = ({ file, declaration: owner }: Site): string[] => {
      const declarations = snapshot.declarations(file);
      const { kind, parent } = declarations[owner] ?? {};
      // A view that is a class names its template in a field, and may be a handler as a whole.
      const view = kind === "function" || kind === "method" ? owner : (parent ?? owner);
      const isIt = (it: number) => it === view || it === parent || declarations[it]?.parent === view;
      return (byFile.get(file.path) ?? []).flatMap(({ declaration, path }) =>
        declaration !== undefined && isIt(declaration) ? patternOf(path) : [],
      );
    };
    return (template: string): Destination[] => {
      const found = renderers(template).flatMap(({ file: path, owner, isGuess }) => {
        const file = snapshot.fileAt(path);
        if (!file) return [];
        const own = pathsOf({ file, declaration: owner });
        if (own.length > 0 || owner === TOP_LEVEL) return own.map((url) => ({ url, isGuess }));
        // Handlers may share a function that renders for them.
        const callers = binder.incoming(file, owner).filter((it) => it.relation === "calls" && !it.doubt);
        return callers.flatMap(({ from }) => pathsOf(from)).map((url) => ({ url, isGuess: true }));
      });
      return new Set(found.map(({ url }) => url)).size > MAX_PAGES ? [] : found;
    };
  };
}
