import type { Trace } from "../trace/types.ts";

/** The part that a line plays in a request. */
type Zone = "title" | "prose" | "code" | "diagnostic" | "boilerplate" | "guess";

export interface RequestLine {
  text: string;
  zone: Zone;
}

/** What lies past this on one line is data, and would cost patterns their linear time. */
const MAX_LINE_LENGTH = 2000;

const FENCE = /^\s*(```|~~~)/;
const COMMAND = /^\s*(\$|>>>|PS [^>]{1,200}>) /;
const LOOKS_LIKE_CODE = /^(\t| {4})|^\s*(>>>|\.\.\.|In \[|Out\[)|[;{}]$/;
/** The headings, check boxes and version lists of an issue form. */
const FORM_LINES = [
  /^\s*(#{1,6} .{0,60}|\*\*[^*]{1,60}\*\*:?|_No response_|Description)$/,
  /^\s*[-*] \[[ xX]\] /,
  /^[\s*-]{0,8}[\w .()*/`-]{1,40}(:|==| )[\s*`]{0,20}(v?\d{1,9}\.\d[\w.+-]{0,80}|None)\b.{0,60}$/,
];
const URL = /\bhttps?:\/\/[^\s/]+([^\s)>\]]*)/g;

export function readLines(trace: Trace): RequestLine[] {
  const diagnostics = new Set(trace.diagnosticLines.map((line) => line.trim()));
  const lines: RequestLine[] = [];
  let inFence = false;
  for (const written of withoutComments(trace.text).split("\n")) {
    const text = written.slice(0, MAX_LINE_LENGTH).trimEnd().replace(URL, lastPartOfUrl);
    if (FENCE.test(text) && text.indexOf("```") === text.lastIndexOf("```")) inFence = !inFence;
    else if (text.trim() !== "") lines.push({ text, zone: zoneOf(text) });
  }
  return lines;

  function zoneOf(text: string): Zone {
    if (lines.length === 0 && !inFence && !trace.isTrace && !COMMAND.test(text)) return "title";
    if (diagnostics.has(text.trim())) return "diagnostic";
    if (!(inFence && text.startsWith("#")) && FORM_LINES.some((form) => form.test(text)))
      return "boilerplate";
    return inFence || trace.isTrace || LOOKS_LIKE_CODE.test(text) ? "code" : "prose";
  }
}

/** A link's host and folders say little, but its page and anchor often name the subject. */
function lastPartOfUrl(_url: string, path: string): string {
  return path.split("/").findLast(Boolean) ?? "";
}

/** Issue forms leave their instructions in HTML comments. A request that is nothing else keeps them. */
function withoutComments(text: string): string {
  let kept = "";
  let position = 0;
  for (let start = text.indexOf("<!--"); start >= 0; start = text.indexOf("<!--", position)) {
    const end = text.indexOf("-->", start);
    if (end < 0) break;
    kept += text.slice(position, start);
    position = end + 3;
  }
  kept += text.slice(position);
  return kept.trim() === "" ? text : kept;
}
