import { folderOf, foldersUpFrom, inFolder } from "../../base/folders.ts";
import { globMatcher } from "../../base/glob.ts";
import { groupBy } from "../../base/groups.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered, siteAtLine, topOf } from "../analysis.ts";
import type { Use } from "../reach/use.ts";
import { testsBelow } from "../tests/set-up.ts";
import { CHANCE } from "../weights.ts";
import { linesWith } from "./tokens.ts";

const PATTERN = /"([^"]*)"|`([^`]*)`|\S+/g;

const directivesByFolder = remembered((analysis, _: undefined) => {
  const places = linesWith(analysis, "go:embed", ({ language }) => language === "go");
  return groupBy(places, ({ file }) => folderOf(file.path));
});

/** The patterns of each `//go:embed` in a folder, with the variable that they fill. */
const embedsIn = remembered(async (analysis, folder: string) => {
  const embeds: { matches: (path: string) => boolean; use: Use }[] = [];
  for (const { file, line } of directivesByFolder(analysis, undefined).get(folder) ?? []) {
    const text = (await analysis.snapshot.lines(file))?.[line - 1]?.trim() ?? "";
    if (!text.startsWith("//go:embed")) continue;
    const variable = analysis.snapshot.declarations(file).find((declaration) => declaration.line > line);
    const use = {
      user: siteAtLine(analysis, file, variable?.line ?? line),
      line,
      relation: "embeds",
      chance: 1,
    };
    for (const [bare, a, b] of text.slice("//go:embed".length).matchAll(PATTERN)) {
      const matches = globMatcher((a ?? b ?? bare).replace(/^all:/, ""));
      // A pattern that matches a folder takes all of it.
      if (matches) embeds.push({ matches: (path) => foldersUpFrom(path).some(matches), use });
    }
  }
  return embeds;
});

/** The variables that `//go:embed` fills with a file. */
export async function embeddersOf(analysis: Analysis, path: string): Promise<Use[]> {
  const uses: Use[] = [];
  for (const folder of foldersUpFrom(folderOf(path))) {
    const inside = folder === "." ? path : path.slice(folder.length + 1);
    for (const { matches, use } of await embedsIn(analysis, folder)) if (matches(inside)) uses.push(use);
  }
  return uses;
}

/** Go runs a package's tests in its folder, where they read `testdata`. */
export function testsOfTestdata(analysis: Analysis, path: string): Use[] {
  const isOwner = (folder: string) => (test: IndexedFile) =>
    test.language === "go" && folderOf(test.path) === folder;
  const owners = foldersUpFrom(folderOf(path)).filter((folder) =>
    path.startsWith(inFolder(folder, "testdata/")),
  );
  return owners
    .flatMap((folder) => testsBelow(analysis, folder).filter(isOwner(folder)))
    .map((test) => {
      return {
        user: topOf(test),
        line: 1,
        relation: "reads",
        doubt: "testdata",
        chance: CHANCE.loose,
        isDeferred: true,
      };
    });
}
