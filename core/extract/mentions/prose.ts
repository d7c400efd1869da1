import { isBareWord, type SqlToken } from "./sql-tokens.ts";

const ENGLISH = new Set("the your my our their this these that those an please failed here".split(" "));
/** What a sentence that starts with "select" or "delete" would hardly hold. */
const SQL_SIGN = /[*=(;_$%{]|\w\.\w|\s\?|\s:\w|\b(?:order by|group by|limit \d)/i;
export const QUERY_CALL = /(?:query|exec|prepare|sql|raw|fetch)\w{0,20}[\s!(`]{0,20}(?:ctx,\s{0,20})?$/i;

/** Whether text that starts with a verb of SQL is a sentence after all. `before` is the code that leads up to it. */
export function isProse(text: string, tokens: readonly SqlToken[], before: string): boolean {
  const verb = tokens[0]?.text ?? "";
  const last = tokens.at(-1)?.text;
  if (last === "." || last === "!" || hasEnglish(tokens)) return true;
  const isDefinition = /^(?:create|alter)$/i.test(verb);
  if (isDefinition ? !/[(;{]|\b(?:as|add|drop|rename|alter|like)\b/i.test(text) : hasLooseWords(tokens))
    return true;
  if (QUERY_CALL.test(before)) return false;
  if (verb === verb.toUpperCase()) return endsInLooseWord(tokens);
  return verb === verb.toLowerCase() ? !SQL_SIGN.test(text) : !/[*=]/.test(text);
}

export function hasEnglish(tokens: readonly SqlToken[]): boolean {
  return tokens.some(({ word }) => ENGLISH.has(word));
}

/** Up to its first table, SQL has at most a name and its alias in a row. */
function hasLooseWords(tokens: readonly SqlToken[]): boolean {
  const source = tokens.findIndex(({ word }) => word === "from" || word === "into" || word === "set");
  return tokens
    .slice(1, source < 0 ? 0 : source + 2)
    .some((token, at) => token.depth === 0 && tokens.slice(at + 1, at + 4).filter(isPlainWord).length === 3);
}

function isPlainWord(token: SqlToken): boolean {
  return isBareWord(token) && token.text !== token.text.toUpperCase();
}

/** As in "TRUNCATE is not supported" or "DELETE FROM needs table". Only a query ends in an alias. */
function endsInLooseWord(tokens: readonly SqlToken[]): boolean {
  const isQuery = tokens.some(({ word }) => word === "select" || word === "where" || word === "set");
  return !isQuery && tokens.slice(-2).every(isPlainWord);
}
