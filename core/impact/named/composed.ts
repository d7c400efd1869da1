import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, type Place, remembered } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { hasWord, tokensIn } from "./tokens.ts";

/** A name with a hole at one end, or a piece that the rest is joined to. */
const PIECE = /^(?:([a-zA-Z]\w*_)\*?|([a-z]{2,})\*|\*?(_[a-zA-Z]\w*)|\*([A-Z]\w+))$/;

const piecesIn = remembered(async (analysis, file: IndexedFile) => {
  if (!rulesOf(file.language).callsByName?.some((word) => hasWord(analysis, file, word))) return [];
  return [...(await tokensIn(analysis, file)).lines((token) => PIECE.test(token))].flatMap(([line, tokens]) =>
    tokens.flatMap((token) => {
      const [, start, bareStart, end, bareEnd] = PIECE.exec(token) ?? [];
      const [prefix, suffix] = [start ?? bareStart ?? "", end ?? bareEnd ?? ""];
      return prefix || suffix ? { file, line, prefix, suffix } : [];
    }),
  );
});

/** Where its own file, or that of a base type, puts a function's name together: `getattr(self, "visit_" + kind)`. */
export async function placesComposing(
  analysis: Analysis,
  site: Site,
  type: Site | undefined,
): Promise<Place[]> {
  const { name = "", kind } = analysis.snapshot.declarationAt(site) ?? {};
  if (!rulesOf(site.file.language).callsByName || (kind !== "method" && kind !== "function")) return [];
  const bases = type ? analysis.binder.ancestors(type) : [];
  const files = new Set([
    site.file,
    ...bases.flatMap((base) => (base.kind === "instance" ? base.site.file : [])),
  ]);
  const places: Place[] = [];
  for (const file of files) {
    for (const { line, prefix, suffix } of await piecesIn(analysis, file)) {
      if (name.startsWith(prefix) && name.endsWith(suffix) && name !== prefix + suffix)
        places.push({ file, line });
    }
  }
  return places;
}
