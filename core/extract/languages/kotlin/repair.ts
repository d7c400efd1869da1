import { blank } from "../../walk/rules.ts";

/** A first letter in its full-width form hides a name from the scanner, which would take it for a keyword. */
const FULL_WIDTH = 0xfee0;
const shifted = (letter: string, by: number) => String.fromCharCode(letter.charCodeAt(0) + by);
const standIn = (letter: string) => shifted(letter, FULL_WIDTH);

/** A letter that joins a qualified name into one word, where the grammar allows no more: `A.B.() -> C`. */
export const DOT = "ᐧ";

/** A name as it was written, before any repair. */
export const restored = (name: string) =>
  name.replace(/^[ａ-ｚ]/, (letter) => shifted(letter, -FULL_WIDTH)).replaceAll("`", "");

/** The scanner takes any word that starts with `e` for a possible `else`, and ends the statement before it. */
const INFIX_WITH_E = /(?<=[\w)\]"`] )e(?!lse\b|num\b|xternal\b|xpect\b)(?=\w{1,40} [\w("-])/g;
/** A name that starts a statement, and is a modifier or starts like `in`, `!is` or `else`. */
const LIKE_KEYWORD =
  /(?<=^\s{0,200}|\{ )(?=(?:open|inner|data|value|final|sealed|actual|expect|annotation)(?: =|[(.])|in[\d_])[a-z]|(?<=\breturn )e|(?<=!)i(?=[ns]\w)/g;

const COMMENT = String.raw`//[^\n]{0,200}\n|/\*(?:[^*]|\*(?!/)){0,2000}\*/`;
const BEFORE_CONSTRUCTOR = String.raw`@[\w.:]{1,100}(?:\([^()]{0,500}\))?|public|internal|protected|private|actual`;
const PRIMARY_CONSTRUCTOR = new RegExp(
  String.raw`(\bclass \w{1,100}(?:<[^\n{(]{1,200}>)?)(\r?\n\s{0,200}(?:(?:${BEFORE_CONSTRUCTOR}|${COMMENT})\s{0,200}){0,8}constructor)(?=\()`,
  "g",
);

/** The grammar ends a class before a `constructor` on the next line, often without an error. */
export const prepare = (text: string) =>
  text.replace(PRIMARY_CONSTRUCTOR, (_, header: string, keywords: string) => header + blank(keywords));

/** Rewrites what is newer than the grammar, or trips it. */
export function repair(text: string): string {
  return prepare(text)
    .replace(
      /\bfun(?= interface\b)|\bdata(?= object\b)|\$\$(?=")|,(?=\s{1,200}->)|<[\w*?, ]{1,60}>(?=::)/g,
      blank,
    )
    .replaceAll("..<", ".. ")
    .replace(/\b0[bB][01_]+/g, (digits) => "1".repeat(digits.length))
    .replace(/\?(?=\.\()/g, blank)
    .replace(/(?<=[ (])(?:[A-Z]\w{0,60}\.){1,4}(?=[A-Z]\w{0,60}\.\()/g, (path) => path.replaceAll(".", DOT))
    .split("\n")
    .map(repairLine)
    .join("\n");
}

function repairLine(line: string): string {
  // A guard, as in `is Card if valid ->`.
  const guard = /^\s*is [\w.<>*?, ]{1,100}?(?= if )/.exec(line)?.[0].length;
  const arrow = line.indexOf(" ->");
  if (guard && arrow > guard)
    return line.slice(0, guard) + blank(line.slice(guard, arrow)) + line.slice(arrow);
  // A body on one line needs a separator after its last member.
  const isOneLineBody = /\b(?:class|object|interface)\b/.test(line) && /[^{] \}\r?$/.test(line);
  const separated = (isOneLineBody ? line.replace(/ (?=\}\r?$)/, ";") : line)
    // A condition that starts with `in` would continue the branch before it.
    .replace(arrow > 0 ? /^\s*!?in / : /^\s*context\([\w:<>?,. ]{1,200}\)(?=\s*$| fun )/, blank)
    // Neither a cast nor a constraint can start a line.
    .replace(/^\s*(?:as\?? [\w.<>*?, ]{1,200}|where \w{1,100} ?: [\w.<>*?,: ]{1,300})/, blank)
    // The body after a delegate would be its trailing lambda.
    .replace(/(?<=(?:object|\)|class \w{1,100}) ?: [\w.<>?, ]{1,100}) by [\w.]{1,100}(?= \{)/, blank)
    // A member of a call's result cannot be assigned to, so the assignment becomes an operation.
    .replace(/(?<=\)(?:(?:!!|\?)?\.\w{1,60}){1,4} )[-+]?=(?!=)/, (sign) => "%".padEnd(sign.length));
  return outsideQuotes(outsideQuotes(separated, INFIX_WITH_E), LIKE_KEYWORD);
}

/** Puts a stand-in for each letter that a pattern finds in code. */
function outsideQuotes(line: string, letters: RegExp): string {
  let isQuoted = false;
  let scanned = 0;
  return line.replace(letters, (letter, at: number) => {
    for (; scanned < at; scanned++) if (line[scanned] === '"') isQuoted = !isQuoted;
    return isQuoted ? letter : standIn(letter);
  });
}
