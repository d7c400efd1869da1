/**
 * How a front end spells what a message points to. No message in the core spells a flag or a command itself, since an
 * agent has neither. Text that is part of a result is the same for every front end, and so uses plain words.
 */
export interface Wording {
  /** An argument, by its name in the table of operations, and perhaps with a value. */
  argument(name: string, value?: string): string;
  command(name: string): string;
  offers(command: string): boolean;
}

/** A message that is worded when its reader is known. */
export type Phrase = (words: Wording) => string;

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** `label` is for the arguments that are not spelt as a plain flag. */
export function commandLineWording(label = flagOf): Wording {
  return {
    argument: (name, value) => (value === undefined ? label(name) : `${label(name)} ${value}`),
    command: (name) => `\`repocite ${name}\``,
    offers: () => true,
  };
}

/** For a caller that passes arguments as an object. By default it is offered every command. */
export function namedWording(command: Wording["command"], offered?: readonly string[]): Wording {
  return {
    argument: (name, value) => (value === undefined ? name : `${name}: ${JSON.stringify(value)}`),
    command,
    offers: (name) => offered?.includes(name) ?? true,
  };
}

/** Advice that needs a command, or nothing for a caller that cannot run it. */
export function ifOffered(words: Wording, command: string, advice: (spelt: string) => string): string {
  return words.offers(command) ? advice(words.command(command)) : "";
}

/** Such as "--path, --lang or --kind". */
export function anyArgument(words: Wording, ...names: string[]): string {
  const spelt = names.map((name) => words.argument(name));
  return spelt.length < 2 ? spelt.join("") : `${spelt.slice(0, -1).join(", ")} or ${spelt.at(-1)}`;
}

/** Why a web project has no endpoints, as a clause. */
export function whyUnmapped({ framework, reason }: { framework: string; reason: string }): string {
  return reason === "no-route-found"
    ? `depends on ${framework}, but no route was found`
    : `depends on ${framework}, whose routes are not read`;
}
