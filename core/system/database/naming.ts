// How frameworks turn a class's name into a table's.

const IRREGULAR = new Map([
  ["person", "people"],
  ["child", "children"],
  ["man", "men"],
  ["woman", "women"],
  ["datum", "data"],
  ["medium", "media"],
  ["index", "indices"],
  ["quiz", "quizzes"],
  ["analysis", "analyses"],
  ["leaf", "leaves"],
  ["shelf", "shelves"],
  ["life", "lives"],
]);
const UNCOUNTABLE = new Set(
  "equipment information money species series fish sheep news data media".split(" "),
);

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

export function lowerFirst(name: string): string {
  return name.slice(0, 1).toLowerCase() + name.slice(1);
}

/** Changes the last word of a name in snake case. */
export function plural(name: string): string {
  const last = name.slice(name.lastIndexOf("_") + 1);
  const irregular = IRREGULAR.get(last);
  if (irregular) return name.slice(0, -last.length) + irregular;
  if (UNCOUNTABLE.has(last)) return name;
  if (/[^aeiou]y$/.test(name)) return `${name.slice(0, -1)}ies`;
  if (/(?:ss|us|as|x|ch|sh)$/.test(name)) return `${name}es`;
  return name.endsWith("s") ? name : `${name}s`;
}

export const pluralSnakeCase = (name: string) => plural(snakeCase(name));

const MAX_WORDS = 8;

/** In lower case, every class name that some framework might have made this table's name from. */
export function classNamesBehind(table: string): string[] {
  const words = table.toLowerCase().split("_").slice(-MAX_WORDS);
  const endings = words.map((_, start) => words.slice(start).join(""));
  const swaps = [...IRREGULAR, ["", ""], ["", "s"], ["", "es"], ["y", "ies"]];
  const singulars = (name: string) =>
    swaps.flatMap(([one = "", many = ""]) =>
      name.endsWith(many) ? name.slice(0, name.length - many.length) + one : [],
    );
  return [...new Set([...endings, words.join("_")].flatMap(singulars))];
}
