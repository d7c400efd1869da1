// Glob libraries make each star a loop that backtracks, so a pattern with a few of them can take hours on one path.
// Here each star takes the first place that fits and never gives it up, which finds the same matches.

const MAX_GLOB_LENGTH = 1024;
const MAX_ALTERNATIVES = 256;
const INNERMOST_CHOICE = /\{([^{},]*(?:,[^{},]*)+)\}/;
const STARS_CLASS_OR_CHARACTER = /\*+|\[[!^]?\]?[^\]]{0,100}\]|./gsu;

export const GLOB_SYNTAX = /[*?[\]{}]/;
export const GLOB_LIMITS = `${MAX_GLOB_LENGTH} characters and ${MAX_ALTERNATIVES} alternatives`;

/** Matches whole paths by `*`, `?`, `[a-z]`, `{a,b}` and `**`. Undefined for a glob that is past `GLOB_LIMITS`. */
export function globMatcher(glob: string): ((path: string) => boolean) | undefined {
  const alternatives = glob.length <= MAX_GLOB_LENGTH ? withoutChoices(glob) : undefined;
  const patterns = alternatives?.map(compile);
  return patterns && ((path) => patterns.some((pattern) => pattern.test(`${path}/`)));
}

function withoutChoices(glob: string): string[] | undefined {
  const plain: string[] = [];
  const pending = [glob];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const choice = INNERMOST_CHOICE.exec(next);
    if (!choice) plain.push(next);
    for (const option of choice?.[1]?.split(",") ?? [])
      pending.push(next.replace(INNERMOST_CHOICE, () => option));
    if (plain.length + pending.length > MAX_ALTERNATIVES) return undefined;
  }
  return plain;
}

/** The pattern sees a path with a slash after each of its names. */
function compile(glob: string): RegExp {
  let groups = 0;

  /** Joins the parts with `gap` between them. A lookahead is never entered again, so what it captures is final. */
  const joined = ([first = "", ...others]: readonly string[], gap: string) => {
    const last = others.pop();
    const middle = others.map((part) => {
      const group = `g${groups++}`;
      return `(?=(?<${group}>${gap}?${part}))\\k<${group}>`;
    });
    return first + middle.join("") + (last === undefined ? "" : gap + last);
  };
  const name = (written: string) => {
    const tokens = written.match(STARS_CLASS_OR_CHARACTER) ?? [];
    const parts = splitAt(tokens, (token) => token.startsWith("*")).map((part) =>
      part.map(sourceOf).join(""),
    );
    return `${joined(parts, "[^/]*")}/`;
  };

  const runs = splitAt(glob.split("/"), (written) => written === "**").map((names) =>
    names.map(name).join(""),
  );
  return new RegExp(`^${joined(runs, "(?:[^/]+/)*")}$`, "u");
}

function splitAt(items: readonly string[], isSeparator: (item: string) => boolean): string[][] {
  const parts: string[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) parts.push([]);
    else parts.at(-1)?.push(item);
  }
  return parts;
}

function sourceOf(token: string): string {
  if (token === "?") return "[^/]";
  if (!token.startsWith("[") || token.length < 3) return literal(token);
  const isNegated = /^\[[!^]./.test(token);
  const members = token.slice(isNegated ? 2 : 1, -1).replace(/(.)-(.)|./gsu, (member, from, to) => {
    if (from === undefined) return literal(member);
    return from.codePointAt(0) <= to.codePointAt(0) ? `${literal(from)}-${literal(to)}` : "";
  });
  // Real folders have names like `[id]`, so a class also matches its own spelling.
  return `(?:(?=${literal(token)})${literal(token)}|(?!${literal(token)})[${isNegated ? "^/" : ""}${members}])`;
}

function literal(text: string): string {
  return Array.from(text, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join("");
}
