import { capitalised, Dice, NOUNS, QUALIFIERS, VERBS } from "./words.ts";

const TASK_COUNT = 100;
const NEAR_MISSES = 20;
export const LEAST_FILES = TASK_COUNT * (1 + NEAR_MISSES);
const FILES_PER_FOLDER = 25;
const FILES_PER_PACKAGE = 500;

export interface Task {
  /** For `context`. */
  query: string;
  /** For `ask`. */
  words: string;
  path: string;
}

/** What a function does, as in "expire overdue invoice batch". */
type Topic = [verb: string, qualifier: string, noun: string, thing: string];

interface Module {
  path: string;
  topic: Topic;
  /** The module whose function this one is sure to call. */
  calls?: Module;
  /** A topic that it only talks about. */
  mentions?: Topic;
}

const VOCABULARIES = [VERBS, QUALIFIERS, NOUNS, NOUNS];
const nameOf = ([verb, ...rest]: Topic) => verb + rest.map(capitalised).join("");

/**
 * A TypeScript workspace of `size` modules. One module for each task declares a function that no other does, and its
 * path does not tell. Of its near misses, five call it, five describe it in a comment, and ten declare one that
 * differs in one word. Every other module is written in the same few words.
 */
export function generate(size: number): { tasks: Task[]; files: Iterable<[path: string, text: string]> } {
  const dice = new Dice(size);
  const taken = new Set<string>();
  const newTopic = (like?: Topic, varied = 0): Topic => {
    for (;;) {
      const topic = VOCABULARIES.map((words, at) =>
        like && at !== varied ? like[at] : dice.pick(words),
      ) as Topic;
      const words = topic.toSorted().join();
      if (topic[2] === topic[3] || taken.has(words)) continue;
      taken.add(words);
      return topic;
    }
  };
  const modules = Array.from(
    { length: size },
    (_, n): Module => ({ path: pathOf(n, dice), topic: newTopic() }),
  );

  const unused = [...modules];
  const draw = () => unused.splice(dice.below(unused.length), 1)[0] as Module;
  const tasks = Array.from({ length: TASK_COUNT }, (_, n) => {
    const right = draw();
    for (let miss = 0; miss < NEAR_MISSES; miss++) {
      if (miss < 5) draw().calls = right;
      else if (miss < 10) draw().mentions = right.topic;
      else draw().topic = newTopic(right.topic, miss % 4);
    }
    return taskFor(right, n);
  });

  function* files(): Iterable<[string, string]> {
    for (const [n, module] of modules.entries()) {
      const near = () => modules[Math.max(0, n - 1 - dice.below(FILES_PER_PACKAGE / 5))] as Module;
      const used = new Set([module.calls ?? near(), near()].filter((other) => other !== module));
      yield [module.path, sourceOf(module, [...used], dice)];
    }
  }
  return { tasks, files: files() };
}

function pathOf(n: number, dice: Dice): string {
  const folder = NOUNS[Math.floor(n / FILES_PER_FOLDER) % NOUNS.length];
  return `packages/p${Math.floor(n / FILES_PER_PACKAGE)}/src/${folder}/${dice.madeUpWord()}-${n % FILES_PER_FOLDER}.ts`;
}

/** Half of the tasks name the function, and half only say what it does. */
function taskFor({ topic, path }: Module, n: number): Task {
  const [verb, qualifier, noun, thing] = topic;
  if (n % 2 === 0)
    return {
      query: `${nameOf(topic)} returns the wrong total for an empty list`,
      words: nameOf(topic),
      path,
    };
  const query = `The total is wrong when we ${verb} the ${thing} of a ${noun} that is ${qualifier}`;
  return { query, words: `${verb} ${thing} ${noun} ${qualifier}`, path };
}

function sourceOf({ topic, mentions }: Module, used: readonly Module[], dice: Dice): string {
  const word = dice.madeUpWord();
  const type = capitalised(word) + capitalised(topic[3]);
  const [field, other] = [dice.pick(NOUNS), dice.pick(NOUNS)];
  const remark = mentions ?? VOCABULARIES.map((words) => dice.pick(words));
  return `${used.map(({ topic, path }) => `import { ${nameOf(topic)} } from "../../../../${path.slice(0, -3)}";`).join("\n")}

export interface ${type} {
  id: string;
  ${field}Count: number;
  ${other}Name?: string;
}

const ${word.toUpperCase()}_LIMIT = ${dice.below(10_000)};

/** Runs before we ${remark.join(" ")}. */
function is${capitalised(dice.pick(QUALIFIERS))}(item: ${type}): boolean {
  return item.${field}Count > ${word.toUpperCase()}_LIMIT;
}

export function ${nameOf(topic)}(items: ${type}[]): number {
  let total = 0;
  for (const item of items) {
    if (!item.${other}Name) throw new Error("${dice.pick(NOUNS)} has no ${other}: " + item.id);
    total += item.${field}Count;
  }
${used.map(({ topic }) => `  total += ${nameOf(topic)}([]);`).join("\n")}
  return total;
}
`;
}
