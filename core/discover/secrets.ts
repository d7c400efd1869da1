import type { Language } from "../base/languages.ts";
import { findAssignedSecrets } from "./assigned-secrets.ts";
import { findSecretResources } from "./labelled-values.ts";
import type { Places, Span } from "./places.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { randomness } from "./randomness.ts";
import { findTokens } from "./tokens.ts";
import { findUnnamedSecrets } from "./unnamed-secrets.ts";
import { findUrlSecrets } from "./url-secrets.ts";
import { ValueReader } from "./value-reader.ts";

/** A plain word, so that it is as valid in a string, a YAML value or a URL as what it replaces. */
export const MASK = "REDACTED";

/**
 * Replaces tokens, passwords and private keys. Every line keeps its number, and code parses as before.
 * `language` is that of the file, and a log or a message has none.
 */
export function maskSecrets(text: string, language: Language = "text"): string {
  let masked = "";
  let copied = 0;
  for (const { start, end } of findSecrets(text, language)) {
    masked += text.slice(copied, start) + MASK;
    copied = end;
  }
  return masked + text.slice(copied);
}

/** What `maskSecrets` replaces, in order. Each span lies within a line, and none touches the next. */
function findSecrets(text: string, language: Language): Span[] {
  const reader = new ValueReader(text, language);
  findAssignedSecrets(reader);
  findUnnamedSecrets(reader);
  findSecretResources(reader);
  findUrlSecrets(reader);
  const known = [...findPrivateKeys(text), ...findTokens(text)].filter((span) => !isName(reader, span));
  const merged: Span[] = [];
  for (const span of [...known, ...reader.found].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return merged;
}

/** A name in code may have a token's format. A random word that no operator touches is text, as in JSX. */
function isName(places: Places, span: Span): boolean {
  if (places.isLiteral(span)) return false;
  const { text } = places;
  const before = places.lineBefore(span.start).trimEnd();
  const isApart =
    /(?:^|[^=]>|["'`:]|\\n)$/.test(before) && places.after(/[ \t]{0,80}(?:[\n<"'`\\]|$)/y, span.end);
  return !isApart || randomness(text.slice(span.start, span.end).slice(0, 200)) < 20;
}
