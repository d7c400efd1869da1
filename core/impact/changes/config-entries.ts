import { visit } from "jsonc-parser";
import type { LineRange } from "../../api/index.ts";
import { addTo } from "../../base/groups.ts";
import { readIni } from "../../manifests/ini.ts";
import { tomlKeys } from "../../manifests/toml.ts";
import { linesIn } from "../edits/edit.ts";

export interface ConfigEntry {
  /** The keys that lead to it, such as `["scripts", "test"]`. Empty where the format has none. */
  keys: string[];
  line: number;
  /** The changed lines that hold it. */
  text: string;
}

/** The entries on some lines of a configuration file. */
export function entriesAt(
  path: string,
  text: readonly string[],
  changed: readonly LineRange[],
): ConfigEntry[] {
  const keysByLine = keysOf(path, text.join("\n"));
  const entries = new Map<string, ConfigEntry>();
  for (const line of linesIn(changed)) {
    const written = text[line - 1] ?? "";
    if (/^\s*(?:$|#|\/\/|;)/.test(written)) continue;
    for (const { keys, value = written } of keysByLine.get(line) ?? []) {
      const entry = entries.get(keys.join(".")) ?? { keys, line, text: "" };
      entry.text += `${value}\n`;
      entries.set(keys.join("."), entry);
    }
  }
  return [...entries.values()];
}

type KeysByLine = Map<number, { keys: string[]; value?: string }[]>;

function keysOf(path: string, text: string): KeysByLine {
  try {
    if (/\.jsonc?$/i.test(path)) return jsonKeys(text);
    if (/\.toml$|Pipfile$/.test(path)) {
      const starts = tomlKeys(text);
      let keys: string[] = [];
      return new Map(
        text.split("\n").map((_, index) => {
          keys = starts.get(index + 1) ?? keys;
          return [index + 1, [{ keys }]];
        }),
      );
    }
  } catch {
    // A file that is malformed, or of which a patch gives only a part, is read line by line like any other.
  }
  return new Map(
    readIni(text).map(({ section, key, line }) => [line, [{ keys: [section ?? [], key ?? []].flat() }]]),
  );
}

function jsonKeys(text: string): KeysByLine {
  const byLine: KeysByLine = new Map();
  visit(text, {
    onLiteralValue(value, _offset, _length, line, _column, pathOf) {
      const keys = pathOf().filter((key) => typeof key === "string");
      addTo(byLine, line + 1, { keys, value: String(value) });
    },
  });
  return byLine;
}
