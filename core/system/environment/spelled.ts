// Variables that configuration, attributes and struct tags spell, which the index of code does not hold.

import { JAVASCRIPT } from "../../base/languages.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { FileFilter } from "../reading/likely-files.ts";
import type { VariableRead, VariableReader } from "./types.ts";

interface Spelling {
  name: string;
  filter: FileFilter;
  /** Its first group that matches is the name as it is written. */
  pattern: RegExp;
  variable?(written: string, match: string): string;
}

const MAX_LINE = 2000;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!\[))/;

const SPELLINGS: Spelling[] = [
  {
    name: "dotnet-configuration",
    filter: { languages: ["csharp", "cshtml", "razor"], spells: ["configuration", "iconfiguration"] },
    pattern:
      /[cC]onfig(?:uration)?(?:\[|\.(?:Get(?:Required)?Value(?:<[\w?]{1,40}>)?|GetConnectionString)\()"([\w:]{1,100})"(?!\] ?=[^=])/g,
    // A variable spells the colon of a section as two underscores.
    variable: (key, match) =>
      (match.includes("GetConnectionString") ? `ConnectionStrings:${key}` : key).replaceAll(":", "__"),
  },
  {
    name: "settings-files",
    filter: {
      languages: ["yaml", "prisma", "config"],
      path: /(?:^|\/)config\/.{1,200}\.ya?ml$|\.prisma$/,
    },
    // Symfony, Rails and Prisma.
    pattern: /%env\((?:[\w.]{0,60}:){0,5}(\w{1,100})\)%|\b(?:ENV(?:\[|\.fetch\()|env\()["'](\w{1,100})["']/g,
  },
  {
    name: "go-tags",
    filter: { languages: ["go"], spells: ["env", "envconfig", "envvar", "envvars", "bindenv"] },
    pattern:
      /[` ]env(?:config)?:"([A-Z]\w{0,99})|\bEnvVars?(?:: {0,40}(?:\[\]string\{)?|\()"([A-Z]\w{0,99})"|\bBindEnv\([^,()]{1,80}, "(\w{1,100})"/g,
  },
  {
    name: "clap",
    filter: { languages: ["rust"], spells: ["clap", "envconfig"] },
    pattern: /\b(?:env|from) = "([A-Z][A-Z\d_]{0,99})"|\.env\("([A-Z][A-Z\d_]{0,99})"\)/g,
  },
  {
    name: "nest-config",
    filter: { languages: JAVASCRIPT, signs: ["ConfigService"] },
    pattern: /[cC]onfig(?:Service)?\.get(?:OrThrow)?(?:<[\w |]{1,40}>)?\(["']([A-Z][A-Z\d_]{0,99})["']/g,
  },
  {
    name: "python-settings",
    filter: { languages: ["python"], imports: ["decouple", "starlette.config", "environ", "environs"] },
    pattern: /\b(?:config|env\.\w{1,20})\(\s{0,80}["']([A-Z][A-Z\d_]{0,99})["']/g,
  },
];

/** Each match of a pattern outside comments, with its line. */
export async function matchesIn(snapshot: Snapshot, file: IndexedFile, pattern: RegExp) {
  const lines = (await snapshot.lines(file)) ?? [];
  return lines.flatMap((text, at) =>
    text.length > MAX_LINE || COMMENT.test(text)
      ? []
      : Array.from(text.matchAll(pattern), ([match, ...groups]) => {
          return { match, written: groups.find(Boolean) ?? "", line: at + 1 };
        }),
  );
}

export const SPELLED_READERS = SPELLINGS.map(
  ({ name, filter, pattern, variable = (written) => written }): VariableReader => ({
    name,
    filters: [filter],
    async read(files, { snapshot }) {
      const reads: VariableRead[] = [];
      for (const file of files) {
        for (const { match, written, line } of await matchesIn(snapshot, file, pattern))
          reads.push({ name: variable(written, match), file: file.path, line, basis: "proven" });
      }
      return reads;
    },
  }),
);
