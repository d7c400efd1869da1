import { cached } from "../../base/remember.ts";
import { fold } from "../../base/terms.ts";
import type { RequestLine } from "./lines.ts";

/** A word that may be the name of a declaration. */
export interface Mention {
  /** As first written. */
  text: string;
  /** How surely it is meant as a name, from 0 to 1. */
  certainty: number;
  inTitle: boolean;
  /** The folded names written just before it, as `Cart` is in `Cart.total`. */
  owners: Set<string>;
}

interface PathMention {
  path: string;
  line?: number;
}

export interface Mentions {
  /** By folded name. */
  names: Map<string, Mention>;
  /** Qualified names such as `app.db.pool` or `fs::File`, as their folded parts. */
  chains: string[][];
  paths: PathMention[];
}

const CERTAINTY = { code: 1, capitalised: 0.5, inCode: 0.3, plain: 0.15 };
const MAX_CHAINS = 200;
const MAX_PATHS = 100;

const CHAIN = /[\w$]+(?:(?:\.|::|->|#|\\|\/)[\w$]+)*/g;
const SEPARATOR = /\.|::|->|#|\\|\//;
const CODE_SHAPE = /_|[a-z][A-Z]|[A-Z]{2}[a-z]{2}/;
const PATH_LIKE = /([\w@.\\/+-]+)(?:(?::|#L)(\d+))?/g;
const EXTENSION = /[\w-]\.[A-Za-z]\w{0,9}$/;

export function isCodeShaped(word: string): boolean {
  return CODE_SHAPE.test(word);
}

export function readMentions(lines: readonly RequestLine[], text: string): Mentions {
  const names = new Map<string, Mention>();
  const chains = new Map<string, string[]>();
  for (const line of lines) {
    if (line.zone === "boilerplate") continue;
    for (const { 0: chain, index } of line.text.matchAll(CHAIN)) {
      const parts = chain.split(SEPARATOR);
      const isMarked =
        /[`(]/.test(line.text.charAt(index + chain.length)) || line.text.charAt(index - 1) === "`";
      const isQualified = parts.length > 1 && !chain.includes("/");
      const isFilePath = /[\\/]/.test(chain) && EXTENSION.test(chain.slice(-12));
      if (parts.length > 1 && !isFilePath && chains.size < MAX_CHAINS)
        chains.set(fold(chain), parts.map(fold));
      parts.forEach((part, position) => {
        const mention = cached(names, fold(part), () => ({
          text: part,
          certainty: 0,
          inTitle: false,
          owners: new Set<string>(),
        }));
        mention.certainty = Math.max(mention.certainty, certaintyOf(part, isMarked || isQualified, line));
        mention.inTitle ||= line.zone === "title" || line.zone === "guess";
        if (position > 0) mention.owners.add(fold(parts[position - 1] ?? ""));
      });
    }
  }
  return { names, chains: [...chains.values()], paths: pathsIn(text) };
}

function certaintyOf(word: string, isWrittenAsCode: boolean, { zone }: RequestLine): number {
  if (isWrittenAsCode || isCodeShaped(word)) return CERTAINTY.code;
  if (/^[A-Z]/.test(word)) return CERTAINTY.capitalised;
  return zone === "code" || zone === "guess" ? CERTAINTY.inCode : CERTAINTY.plain;
}

function pathsIn(text: string): PathMention[] {
  const paths = new Map<string, PathMention>();
  for (const [whole, written = "", line] of text.matchAll(PATH_LIKE)) {
    const path = (written.endsWith(".") ? written.slice(0, -1) : written).replaceAll("\\", "/");
    if (!EXTENSION.test(path.slice(-12))) continue;
    if (!paths.has(whole)) paths.set(whole, line ? { path, line: Number(line) } : { path });
  }
  // Dotted names look like file names too, so those with a folder come first.
  const inFolder = ({ path }: PathMention) => Number(path.includes("/"));
  return [...paths.values()].sort((a, b) => inFolder(b) - inFolder(a)).slice(0, MAX_PATHS);
}
