import { isDeepStrictEqual } from "node:util";
import type { SettingsFormat, Value } from "./format.ts";
import { jsonFormat } from "./json-format.ts";
import { tomlFormat } from "./toml-format.ts";

export type Table = Record<string, unknown>;

/** The text of a settings file. Each edit is read back, so that an unforeseen layout costs an error and no setting. */
export class ConfigText {
  text: string;
  readonly #format: SettingsFormat;

  constructor(fileName: string, text: string) {
    this.text = text;
    this.#format = fileName.endsWith(".toml") ? tomlFormat : jsonFormat;
  }

  table(path: string[]): Table | undefined {
    return tableAt(this.#parse(), path);
  }

  /** `undefined` removes the key. */
  set(path: string[], value: Value | undefined): void {
    const holds = () => isDeepStrictEqual(this.table(path.slice(0, -1))?.[path.at(-1) ?? ""], value);
    if (holds()) return;
    const others = without(this.#parse(), path);
    this.text =
      value === undefined ? this.#format.unset(this.text, path) : this.#format.set(this.text, path, value);
    if (!holds() || !isDeepStrictEqual(without(this.#parse(), path), others)) {
      throw new Error(`${path.join(".")} cannot be changed in its layout`);
    }
  }

  /** A table with a comment in it is not empty. */
  removeIfEmpty(path: string[]): void {
    const table = this.table(path);
    if (!table || Object.keys(table).length > 0) return;
    const text = this.#format.unset(this.text, path);
    const comments = (written: string) => written.split(/#|\/[/*]/).length;
    if (comments(text) === comments(this.text)) this.set(path, undefined);
  }

  /** Cloned, because the parsers' tables have no prototype. */
  #parse(): unknown {
    return structuredClone(this.#format.parse(this.text));
  }
}

function tableAt(settings: unknown, path: string[]): Table | undefined {
  let value = settings;
  for (let depth = 0; value !== undefined; depth++) {
    if (typeof value !== "object" || value === null || Array.isArray(value) || value instanceof Date) {
      throw new Error(`${path.slice(0, depth).join(".") || "its top level"} must hold keys and values`);
    }
    const key = path[depth];
    if (key === undefined) return value as Table;
    value = (value as Table)[key];
  }
  return undefined;
}

/** Everything but one key, and the tables that hold nothing else. */
function without(settings: unknown, [key = "", ...deeper]: string[]): Table {
  const { [key]: inner, ...others } = tableAt(settings, []) ?? {};
  const rest = deeper.length > 0 ? without(inner, deeper) : {};
  return Object.keys(rest).length > 0 ? { ...others, [key]: rest } : others;
}
