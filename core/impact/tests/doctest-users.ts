// Doctests are not parsed, so they are taken to use whatever they spell.

import { addTo } from "../../base/groups.ts";
import { overlapsAny } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, type Place, remembered, topOf } from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import { typeOf } from "../reach/implicit.ts";
import type { Use } from "../reach/use.ts";
import { isInLibrary } from "../runners/doctests.ts";
import { CHANCE } from "../weights.ts";

const WORD = /(\.|>::|::)?\b(\w+)/g;

/** By word, the doctests that spell it, each with what stands before the word: a dot, a type or nothing. */
const doctestsByWord = remembered(({ runners }, _: undefined) => {
  const byWord = new Map<string, (Place & { after: Set<string> })[]>();
  for (const [file, doctests] of runners.doctests) {
    for (const { start, code } of doctests) {
      const words = new Map<string, Set<string>>();
      let previous = "";
      for (const [, sign = "", word = ""] of code.replace(/^\s{0,80}\/\/.*/gm, "").matchAll(WORD)) {
        // After type arguments, the type is as little known as after a dot.
        cached(words, word, () => new Set()).add(sign === "::" ? previous : sign.replace(">::", "."));
        previous = word;
      }
      for (const [word, after] of words) addTo(byWord, word, { file, line: start, after });
    }
  }
  return byWord;
});

export function doctestUsers(analysis: Analysis, site: Site, name: string): Use[] {
  const spelling = doctestsByWord(analysis, undefined).get(name) ?? [];
  const owner = spelling.length > 0 ? typeOf(analysis, site) : undefined;
  const type = owner && analysis.snapshot.declarationAt(owner);
  const { exported } = analysis.snapshot.declarationAt(site) ?? {};
  // A doctest is a crate of its own, so it sees only what a library makes public. The methods of a trait are not marked so.
  if (spelling.length === 0 || !(exported || type) || !isInLibrary(analysis.runners.context, site.file))
    return [];
  const fits = (before: string) => {
    if (!type) return before !== ".";
    return (
      before === "." || before === type.name || (before !== "" && type.kind === "trait") || before === "Self"
    );
  };
  return spelling
    .filter(({ file, after }) => file.repo === site.file.repo && [...after].some(fits))
    .map(({ file, line }) => doctestAt(file, line, file === site.file ? CHANCE.otherDoubt : CHANCE.nameOnly));
}

function doctestAt(file: IndexedFile, line: number, chance: number): Use {
  return {
    user: { file, declaration: TOP_LEVEL },
    line,
    relation: "references",
    doubt: "name-only",
    chance,
    isDeferred: true,
  };
}

/** The doctests that an edit changes, in a comment or in a document that a comment includes. */
export function editedDoctests({ snapshot, runners }: Analysis, { path, lines }: Edit): Use[] {
  const file = snapshot.fileAt(path);
  const uses: Use[] = [];
  if (file?.language === "rust") {
    const isChanged = lines ? overlapsAny(lines) : () => true;
    for (const { start } of runners.doctests.get(file)?.filter(isChanged) ?? []) {
      uses.push({ user: topOf(file), line: start, relation: "changed", chance: 1, isDeferred: true });
    }
  } else if (file?.language === "markdown") {
    for (const [holder, doctests] of runners.doctests) {
      for (const { start, includedFrom } of doctests)
        if (includedFrom === path) uses.push(doctestAt(holder, start, CHANCE.call));
    }
  }
  return uses;
}
