import { blank } from "../../walk/rules.ts";

/** Rewrites what is newer than the grammar, or trips it. */
export function repair(text: string): string {
  return (
    text
      // Indentation matters, so the keyword moves to where its modifier stood.
      .replace(
        /\b((?:private|protected)(?:\[\w{1,60}\])? )enum\b/g,
        (_, modifier: string) => `enum${blank(modifier)}`,
      )
      .replace(/(?<=\bcase )\(\)/g, "_ ")
      // These are keywords only in some places.
      .replace(/\bend(?= [-+*<>=]|\.)|\bextension\b(?! ?[([])/g, (word) => `${word.slice(0, -1)}_`)
  );
}
