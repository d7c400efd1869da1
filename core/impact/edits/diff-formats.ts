import { COMBINED_HEADER, splitByParent, startsCombinedHunk } from "./combined.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours are written with the escape character
const COLOUR = /\x1b\[[\d;:]*[mK]/g;
/** A line of a file never starts a line of a diff, so an escape there is the diff's own. */
const COLOURED_LINE = "\n\x1b[";

/** Keeps the parser from joining what follows to the part before. */
const NEW_PART = "Index: -";

const SUBMODULE_MOVED = /^Submodule (.+) ([0-9a-f]{7,64})\.{2,3}([0-9a-f]{7,64})(?: \([a-z ]+\))?:?$/;
const SUBMODULE_DIRTY = /^Submodule (.+) contains (?:modified|untracked) content$/;

/**
 * Rewrites the other forms in which tools print a change as parts of a plain unified diff. The parser would pass
 * over them as if they were a commit's message.
 */
export function asUnifiedDiff(text: string): string {
  const lines = (`\n${text}`.includes(COLOURED_LINE) ? text.replace(COLOUR, "") : text).split("\n");
  const isFromGit = lines.some((line) => line.startsWith("diff --git "));
  const plain: string[] = [];
  const added: string[] = [];
  let isGitHeader = false;
  let index = "";
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const combined = COMBINED_HEADER.exec(line)?.[1];
    if (combined !== undefined || startsCombinedHunk(line)) {
      at = addCombined(lines, at, combined, plain) - 1;
      isGitHeader = false;
      continue;
    }
    const isOwnNote: boolean = isGitHeader && /^(?:Binary files |GIT binary patch$)/.test(line);
    if (line.startsWith("diff ") || line.startsWith("@@") || isOwnNote)
      isGitHeader = line.startsWith("diff --git ");
    if (line.startsWith("Index: ")) index = line.slice("Index: ".length);
    const unshown =
      /^\* Unmerged path (.+)/.exec(line)?.[1] ?? (isFromGit ? undefined : unshownIn(line, index));
    if (unshown) added.push(wholeFile(unshown));
    else if (line.startsWith("Submodule ")) added.push(...submoduleOf(line));
    plain.push(isOwnNote ? "Binary files differ" : withUsualPrefixes(line));
  }
  return [...added, ...(added.length > 0 ? [NEW_PART] : []), ...plain].join("\n");
}

/** The file of which diff, Mercurial or Subversion says that it differs, and not how. `index` is the last `Index:`. */
function unshownIn(line: string, index: string): string | undefined {
  if (line.startsWith("Only in ") && line.includes(": "))
    return line.slice("Only in ".length).replace(/\/?: /, "/");
  if (/^(?:Binary f|F)iles .* differ$/.test(line))
    return line.slice(0, -" differ".length).split(" and ").at(-1);
  return line.startsWith("Cannot display: ") ? index : /^Binary file (.+) has changed$/.exec(line)?.[1];
}

/** Returns the index of the line after it. Without a name, it has only `---` and `+++`, which were just copied. */
function addCombined(
  lines: readonly string[],
  start: number,
  name: string | undefined,
  plain: string[],
): number {
  let at = name === undefined ? start : start + 1;
  while (/^(?:index |mode |new file |deleted file |Binary files |--- |\+\+\+ )/.test(lines[at] ?? "")) at++;
  const header = name === undefined ? plain.splice(-2) : lines.slice(start, at);
  const names = ["--- ", "+++ "].flatMap((sign) => header.find((line) => line.startsWith(sign)) ?? []);
  const { parents, end } = splitByParent(lines, at);
  for (const hunks of parents) plain.push([NEW_PART, ...names, ...hunks].join("\n"));
  if (parents.length === 0 && name !== undefined) plain.push(wholeFile(name));
  return end;
}

/** A part without lines, as that of a binary file is. The name may be in git's quotes. */
function wholeFile(name: string): string {
  const side = (prefix: string) => name.replace(/^"?/, `$&${prefix}`);
  return `diff --git ${side("a/")} ${side("b/")}\nBinary files differ`;
}

/** From `--submodule=log` or `--submodule=diff`. They name no commit for uncommitted work, so that starts at HEAD. */
function submoduleOf(line: string): string[] {
  const [, path, from, to] = SUBMODULE_MOVED.exec(line) ?? SUBMODULE_DIRTY.exec(line) ?? [];
  if (path === undefined) return [];
  const isSet = (id = "") => !/^0+$/.test(id);
  const removed = isSet(from) ? [`-Subproject commit ${from ?? "HEAD"}`] : [];
  const put = isSet(to) ? [`+Subproject commit ${to ?? "HEAD-dirty"}`] : [];
  const hunk = `@@ -1,${removed.length} +1,${put.length} @@`;
  return [`diff --git a/${path} b/${path}`, hunk, ...removed, ...put];
}

/** The parser finds the names in git's header only after `a/` and `b/`, and an empty or binary file has no others. */
function withUsualPrefixes(line: string): string {
  const names = line.startsWith("diff --git ") ? line.slice("diff --git ".length) : "";
  const middle = (names.length - 1) / 2;
  if (names[middle] !== " " || names.startsWith('"')) return line;
  const [before, after] = [names.slice(0, middle), names.slice(middle + 1)];
  const bare = (name: string) => (before === after ? name : name.slice(name.indexOf("/") + 1));
  return bare(before) === bare(after) ? `diff --git a/${bare(before)} b/${bare(after)}` : line;
}
