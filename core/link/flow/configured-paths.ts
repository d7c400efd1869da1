import { closestTo } from "../../store/closest.ts";
import type { IndexedFile } from "../../store/snapshot.ts";

/** Committed files that give settings their usual values. Secret files are never in the index. */
export const SETTINGS_FILES =
  /(^|\/)(\.?env[.-](example|sample|template|dist)[\w.-]*|(example|sample)\.env|application\.(properties|ya?ml)|appsettings\.json|config(\.example|\.sample)?\.(ya?ml|toml|json)|config\/default\.(json|ya?ml|toml))$/;

const MAX_LINE = 200;
const ENTRY = /^( *)(?:export )?["']?([\w.-]+)["']? ?[=:] *(.*)$/;
const PLAIN_VALUE = /^["']?([\w/.-]*)["']?,? *(?:[#{].*)?$/;
/** Only a setting that is named like a part of a path is ever looked at. */
const PATH_NAME = /(prefix|path|base|baseurl|root|version|namespace)$/;
/** Names that mean the same in an object of settings as at the end of a longer key. */
const SHORT_NAME = /prefix$|(base|context)path$/;

interface Setting {
  file: IndexedFile;
  /** With the keys around it, and spelt `plain`. */
  key: string;
  value: string;
}

export const isPathName = (name: string) => PATH_NAME.test(plain(name));

const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** The parts of paths that example and configuration files name. */
export class ConfiguredPaths {
  readonly #texts: ReadonlyMap<IndexedFile, string>;
  readonly #keys: RegExp;
  #all: Setting[] | undefined;

  /** `keys` says which settings are looked at, by their whole key in lower case without punctuation. */
  constructor(texts: ReadonlyMap<IndexedFile, string>, keys = PATH_NAME) {
    this.#keys = keys;
    this.#texts = texts;
  }

  /** Undefined unless the files nearest to `from` agree on one value. */
  valueOf(from: IndexedFile, name: string): string | undefined {
    this.#all ??= [...this.#texts].flatMap(([file, text]) =>
      SETTINGS_FILES.test(file.path) ? settingsIn(file, text, this.#keys) : [],
    );
    const [whole, last] = [plain(name), plain(name.split(/[.:]/).at(-1) ?? "")];
    const fits = [
      ({ key }: Setting) => key === whole || key === last,
      ({ key, value }: Setting) => SHORT_NAME.test(last) && key.endsWith(last) && /^(\/|api\b)/.test(value),
    ];
    for (const fit of fits) {
      const values = new Set(closestTo(from, this.#all.filter(fit)).map(({ value }) => value));
      if (values.size > 0) return values.size === 1 ? [...values][0] : undefined;
    }
    return undefined;
  }
}

/** Every one of these formats has a line for each setting, and nests by indentation if at all. */
export function keyedLines(text: string): { keys: string[]; value: string; line: number }[] {
  const around: { indent: number; name: string }[] = [];
  return text.split("\n").flatMap((written, at) => {
    const [, spaces = "", name, value = ""] =
      (written.length <= MAX_LINE && ENTRY.exec(written.trimEnd())) || [];
    if (!name) return [];
    while (spaces.length <= (around.at(-1)?.indent ?? -1)) around.pop();
    around.push({ indent: spaces.length, name });
    return { keys: around.map((it) => it.name), value, line: at + 1 };
  });
}

function settingsIn(file: IndexedFile, text: string, wanted: RegExp): Setting[] {
  return keyedLines(text).flatMap(({ keys, value: written }) => {
    const [key, value] = [plain(keys.join("")), PLAIN_VALUE.exec(written)?.[1]];
    return value && wanted.test(key) ? { file, key, value } : [];
  });
}
