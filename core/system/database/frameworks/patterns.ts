/** Matches any of the names whole. A `*` stands for the rest of a name. */
export function anyOf(names: string): RegExp {
  return new RegExp(`^(?:${names.replaceAll(" ", "|").replaceAll("*", "\\w*")})$`);
}

/** From a list of `Class:table`. */
export const tablesOf = (list: string) =>
  new Map(list.split(" ").map((pair) => pair.split(":") as [string, string]));

/** `bills` for `shop.bills as b`. */
export function withoutAlias([written]: (string | undefined)[]): string | undefined {
  if (written && /^information_schema\./i.test(written)) return undefined;
  return written?.split(" ", 1)[0]?.split(".").at(-1);
}
