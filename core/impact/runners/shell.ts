import { relativeTo } from "../../base/paths.ts";
import { printableName } from "../../base/printable.ts";
import type { Run } from "./runner.ts";

const PLAIN = /^[\w%+,./:@-][\w%+,./:=@-]*$/;

/** One word of a POSIX shell. Control characters are spelt in octal, so a command is one line that is safe to show. */
export function shellWord(word: string): string {
  if (PLAIN.test(word)) return word;
  if (printableName(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const spelt = Array.from(new TextEncoder().encode(word), (byte) => {
    const character = String.fromCharCode(byte);
    return /[\w./]/.test(character) ? character : `\\${byte.toString(8).padStart(3, "0")}`;
  });
  return `"$(printf '${spelt.join("")}')"`;
}

/** A command as it is typed in the folder `from`. It leaves the shell where it was. */
export function shellCommand({ folder, before = [], words }: Run, from: string): string {
  // `./` keeps `cd` from searching CDPATH, and a last slash keeps a newline that ends the name.
  const path = relativeTo(from, folder)
    .replace(/^(?!\.\.(?:\/|$))/, "./")
    .replace(/\n$/, "\n/");
  const steps = [...(folder === from ? [] : [["cd", path]]), ...before, words];
  const text = steps.map((step) => step.map(shellWord).join(" ")).join(" && ");
  return steps.length > 1 ? `(${text})` : text;
}
