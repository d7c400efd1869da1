const MAX_FORMS = 8;

/** The paths that `/top(/:length(/page/:page))` stands for, the shortest first. An optional format is left out. */
export function formsOf(path: string): string[] {
  // For each open bracket, the forms of what it holds so far.
  const open: string[][] = [[""]];
  for (const part of path.replace(/\(\.[^()]*\)/g, "").split(/([()])/)) {
    if (part === "(") {
      open.push([""]);
      continue;
    }
    const endings = part !== ")" ? [part] : ["", ...((open.length > 1 && open.pop()) || [])];
    const starts = open.pop() ?? [];
    open.push(starts.flatMap((start) => endings.map((end) => start + end)).slice(0, MAX_FORMS));
  }
  return open[0] ?? [];
}
