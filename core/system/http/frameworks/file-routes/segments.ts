const BRACKETS = /\[\[?(\.\.\.)?([^\][=]*)(?:=\w+)?\]\]?/g;
const MAX_OPTIONAL = 3;

/** `[id]` as `:id`, `[...rest]` as `*rest`, and `v[major]` as `v{major}`. A matcher such as `=integer` is left out. */
export function fromBrackets(segment: string): string {
  return segment.replace(BRACKETS, (_, rest: string | undefined, name: string, at: number) => {
    if (at > 0) return `{${name}}`;
    return `${rest ? "*" : ":"}${name}`;
  });
}

/** A folder in parentheses only groups routes. */
export const isGroup = (segment: string) => segment.startsWith("(") && segment.endsWith(")");

/** The path with and without each segment that ends in `?`. */
export function withAndWithoutOptional(path: string): string[] {
  let paths = [""];
  for (const segment of path.split("/")) {
    const longer = paths.map((start) => `${start}/${segment.replace(/\?$/, "")}`);
    paths = segment.endsWith("?") && paths.length < 2 ** MAX_OPTIONAL ? [...paths, ...longer] : longer;
  }
  return paths;
}
