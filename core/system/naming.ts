// How frameworks derive one name from another, such as a table's from a class's.

import { pluralize, singularize } from "inflection";

// The library has Rails' rules, which GORM, Laravel and Mongoose took over with small changes. Its list of
// uncountable words is longer than that of Rails or Mongoose, and a leading underscore keeps a word off that list.
const byRules = (inflect: (word: string) => string, name: string) => inflect(`_${name}`).slice(1);

const RAILS_UNCOUNTABLE =
  /^(?:equipment|information|rice|money|species|series|fish|sheep|jeans|police|news)$/;
const MONGOOSE_UNCOUNTABLE = /^(?:advice|deer|energy|health|media|paper|status)$/;

/** Where a framework's plural is not the library's, as `singular:plural`. The first two are endings of a name. */
const pairs = (list: string) => list.split(" ").map((pair) => pair.split(":") as [string, string]);
const RAILS_PLURALS = pairs("campus:campus man:men octopus:octopi potato:potatos virus:viri");
const MONGOOSE_PLURALS = pairs(
  "cactus:cacti campus:campus focus:foci human:humans index:indexes matrix:matrixes octopus:octopi " +
    "people:peoples potato:potatoes vertex:vertexes virus:viruses",
);
const LARAVEL_PLURALS = new Map(
  pairs(
    "cactus:cacti cafe:cafes compensation:compensation curriculum:curricula echo:echoes feedback:feedback " +
      "focus:foci health:healths hero:heroes leaf:leaves lens:lenses plus:pluses progress:progress radius:radii " +
      "staff:staff thief:thieves virus:viri",
  ),
);

function withEnding(name: string, endings: readonly [string, string][]): string | undefined {
  const found = endings.find(([one]) => name.endsWith(one));
  return found && name.slice(0, -found[0].length) + found[1];
}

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
  if (RAILS_UNCOUNTABLE.test(name)) return name;
  return name === "ox" ? "oxen" : (withEnding(name, RAILS_PLURALS) ?? byRules(pluralize, name));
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
  return [...words, LARAVEL_PLURALS.get(last) ?? (isRegular ? `${last}s` : pluralize(last))].join("_");
}

/** Sequelize calls the library itself. */
export const sequelizeTable = (modelName: string) => pluralize(modelName);

export function mongooseCollection(modelName: string): string {
  const name = modelName.toLowerCase();
  if (MONGOOSE_UNCOUNTABLE.test(name) || /[^a-z]$/.test(name)) return name;
  return LATIN_ENDING.test(name) ? `${name}s` : (withEnding(name, MONGOOSE_PLURALS) ?? plural(name));
}

const MAX_WORDS = 8;
/** Several words share a plural, as `base` and `basis` do, and the library gives only one of them. */
const ENDINGS = Object.entries({
  s: [""],
  es: ["", "is"],
  ies: ["y"],
  ves: ["f", "fe"],
  en: ["an", ""],
  i: ["us"],
  a: ["um", "on"],
});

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
