// How frameworks derive one name from another, such as a table's from a class's.

import { pluralize, singularize } from "inflection";

// The library has Rails' rules, which GORM, Laravel and Mongoose took over with small changes. Its list of
// uncountable words is longer than that of Rails or Mongoose, and a leading underscore keeps a word off that list.
const byRules = (inflect: (word: string) => string, name: string) => inflect(`_${name}`).slice(1);

const RAILS_UNCOUNTABLE =
  /^(?:equipment|information|rice|money|species|series|fish|sheep|jeans|police|news)$/;
const MONGOOSE_UNCOUNTABLE = /^(?:advice|energy|health|media|paper|status)$/;
const LARAVEL_IRREGULAR = new Map(
  Object.entries({ cafe: "cafes", hero: "heroes", leaf: "leaves", staff: "staff" }),
);
/** Rails takes these for Latin plurals, and so leaves `meta` as it is. Laravel and Mongoose add an `s`. */
const LATIN_ENDING = /[ti]a$/;

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

export function lowerFirst(name: string): string {
  return name.slice(0, 1).toLowerCase() + name.slice(1);
}

/** The plural that Rails and GORM give a name in snake case. */
export function plural(name: string): string {
  if (/(?<!hu)man$/.test(name)) return `${name.slice(0, -2)}en`;
  return RAILS_UNCOUNTABLE.test(name) ? name : byRules(pluralize, name);
}

export function singular(name: string): string {
  return RAILS_UNCOUNTABLE.test(name) ? name : byRules(singularize, name);
}

export const pluralSnakeCase = (className: string) => plural(snakeCase(className));

/** Laravel inflects the last word alone, and has about as many uncountable words as the library. */
export function laravelTable(className: string): string {
  const words = snakeCase(className).split("_");
  const last = words.pop() ?? "";
  const isRegular = LATIN_ENDING.test(last) && !/^(?:(?:meta)?data|media|criteria)$/.test(last);
  return [...words, LARAVEL_IRREGULAR.get(last) ?? (isRegular ? `${last}s` : pluralize(last))].join("_");
}

export function mongooseCollection(modelName: string): string {
  const name = modelName.toLowerCase();
  if (MONGOOSE_UNCOUNTABLE.test(name) || /[^a-z]$/.test(name)) return name;
  return LATIN_ENDING.test(name) ? `${name}s` : plural(name);
}

const MAX_WORDS = 8;
/** Several words share a plural, as `base` and `basis` do, and the library gives only one of them. */
const ENDINGS = Object.entries({ s: [""], es: ["", "is"], ies: ["y"], ves: ["f", "fe"], men: ["man"] });

/** In lower case, every class name that some framework might have made this table's name from. */
export function classNamesBehind(table: string): string[] {
  const words = table.toLowerCase().split("_").slice(-MAX_WORDS);
  const last = words.pop() ?? "";
  const stems = ENDINGS.flatMap(([many, ones]) =>
    last.endsWith(many) ? ones.map((one) => last.slice(0, -many.length) + one) : [],
  );
  const starts = [...words.map((_, start) => words.slice(start).join("")), "", [...words, ""].join("_")];
  return [
    ...new Set(starts.flatMap((start) => [last, singular(last), ...stems].map((stem) => start + stem))),
  ];
}
