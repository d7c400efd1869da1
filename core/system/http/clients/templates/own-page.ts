// A form without an action is sent to the address of the page that shows it.

import { groupBy } from "../../../../base/groups.ts";
import { TOP_LEVEL } from "../../../../extract/code.ts";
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
    const templates = new Map([[template, false]]);
    for (const [path, isIndirect] of templates) {
      for (const { file, owner, basis } of renders.get(path) ?? []) {
        const isGuess = isIndirect || basis === "possible";
        if (found.push({ file, owner, isGuess }) > MAX_RENDERERS) return [];
        if (owner === TOP_LEVEL && !templates.has(file)) templates.set(file, isGuess);
      }
    }
    return found;
  };
});

/** Gives the addresses at which a template is shown. */
export async function addressFinder(snapshot: Snapshot) {
  const renderers = await renderersOf(snapshot);
  return (endpoints: readonly Endpoint[]) => {
    const shown = endpoints.filter(({ method }) => method === "GET" || method === ANY);
    const byFile = groupBy(
      shown.flatMap(({ path, handlers }) => handlers.map((handler) => ({ ...handler, path }))),
      ({ file }) => file,
    );
    return (template: string): Destination[] => {
      const found = renderers(template).flatMap(({ file: path, owner, isGuess }) => {
        const file = snapshot.fileAt(path);
        const declarations = file && byFile.has(path) ? snapshot.declarations(file) : [];
        const { kind, parent } = declarations[owner] ?? {};
        // A view that is a class names its template in a field.
        const view = kind === "function" || kind === "method" ? owner : (parent ?? owner);
        return (byFile.get(path) ?? [])
          .filter(
            ({ declaration = Number.NaN }) =>
              [declaration, declarations[declaration]?.parent].includes(view) || declaration === parent,
          )
          .map((it) => ({ url: patternOf(it.path), isGuess }));
      });
      const urls = new Set(found.map(({ url }) => url));
      return urls.size > MAX_PAGES ? [] : found;
    };
  };
}
