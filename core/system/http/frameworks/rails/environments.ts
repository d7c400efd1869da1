const OUTSIDE_PRODUCTION =
  /(?:^|\s)(?:if Rails\.env\.(?:test|development|local)\?|(?:unless |if !)Rails\.env\.production\?)/;

/** The lines of a route file that only development or tests run. The facts hold no conditions, so indentation decides. */
export function linesOutsideProduction(text: string): Set<number> {
  const lines = new Set<number>();
  let depth = Infinity;
  for (const [at, line] of text.split("\n").entries()) {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === "#") continue;
    if (indent <= depth) depth = Infinity;
    const condition = line.search(OUTSIDE_PRODUCTION);
    if (condition >= 0 && condition <= indent) depth = Math.min(depth, indent);
    if (condition >= 0 || indent > depth) lines.add(at + 1);
  }
  return lines;
}
