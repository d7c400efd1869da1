import type { Language } from "../../base/languages.ts";
import type { Declaration } from "../facts.ts";
import type { Mention } from "./mention.ts";
import { tablesIn } from "./sql.ts";
import { sqlTokens } from "./sql-tokens.ts";

/** The tables that a file of SQL or a Prisma schema names. */
export function schemaMentions(
  language: Language,
  text: string,
  declarations: readonly Declaration[],
): Mention[] {
  if (language === "sql") return tablesIn(sqlTokens(text));
  if (language !== "prisma") return [];
  const lines = text.split("\n");
  return declarations
    .filter(({ kind }) => kind === "model")
    .map(({ name, line, end }) => {
      const mapped = /^[ \t]*@@map\((?:name: ?)?"([^"\n]+)"/m.exec(lines.slice(line, end).join("\n"));
      return { kind: "defines", name: mapped?.[1] ?? name, line };
    });
}
