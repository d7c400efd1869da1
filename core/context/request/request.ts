import type { FileRole } from "../../base/file-role.ts";
import { readTrace } from "../trace/read.ts";
import type { Trace } from "../trace/types.ts";
import { guessLine } from "./guesses.ts";
import { type Hint, hintsOf, wantedRoles } from "./intent.ts";
import type { RequestKind, WeightSet } from "./kinds.ts";
import { readLines } from "./lines.ts";
import { type Mentions, readMentions } from "./mentions.ts";
import { type Phrase, type RequestTerm, readWords } from "./words.ts";

/** What a request says, before anything is looked up. */
export interface Request {
  kind: RequestKind;
  weightSet: WeightSet;
  trace: Trace;
  /** Its first line, unless that is a command or tool output. */
  title: string;
  terms: RequestTerm[];
  phrases: Phrase[];
  mentions: Mentions;
  wantedRoles: Set<FileRole>;
  hints: Set<Hint>;
}

const MAX_LOOKUP_WORDS = 8;
const MAX_QUESTION_WORDS = 30;
/** A sentence that ends in a question mark may run on for longer. */
const MAX_ASKING_WORDS = 60;

/** `terms` are the words that the caller expects the code to use. */
export function readRequest(query: string, terms = ""): Request {
  const trace = readTrace(query);
  const lines = readLines(trace);
  const title = lines[0]?.zone === "title" ? lines[0].text.trim() : "";
  const words = title.split(/\s+/).length;
  const asks = title.endsWith("?");
  const isShort =
    lines.length === 1 && title !== "" && words <= (asks ? MAX_ASKING_WORDS : MAX_QUESTION_WORDS);
  const isLookup = isShort && !asks && words <= MAX_LOOKUP_WORDS && terms === "";
  const guesses = guessLine(terms);
  const longKind = trace.isTrace ? "trace" : "task";
  const kind = isShort ? "question" : longKind;
  return {
    kind,
    weightSet: isLookup ? "lookup" : kind,
    trace,
    title,
    ...readWords(lines, guesses, isShort),
    mentions: readMentions([...lines, guesses], `${trace.text}\n${guesses.text}`),
    wantedRoles: wantedRoles(title, isShort),
    hints: hintsOf(isShort ? `${title} ${guesses.text}` : ""),
  };
}
