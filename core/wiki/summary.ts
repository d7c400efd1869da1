import type { RepositoryOverview } from "../api/wiki.ts";
import { relativeTo } from "../base/paths.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";

const LINES_READ = 60;
const MAX_LENGTH = 300;
const LEAST_WORDS = 5;
/** Lists, tables, code, HTML, images and directives. */
const NOT_PROSE = /^(?:[-*+] |\d+\. |\||<|\.\. |:|\[!|!\[|\[[^\]]{0,99}\]:|#|[=~-]{3}| {4}|\t)/;

/** Past such a heading, a README no longer says what the project is. */
const INSTRUCTIONS = /^(?:#+ )?(?:install\w*|quick ?start|getting started|usage|setup|requirements)\W{0,3}$/i;
const NOTICE = /^(?:note|warning|important|deprecated)\b/i;
/** Underscores around words, as against those in a name or a code span. */
const EMPHASIS = /(?<![\p{L}\d_`])(_{1,2})(?=[^\s_])([^_]{0,200}[^\s_])\1(?![\p{L}\d_`]|\.\w)/gu;

/** The first paragraph of prose in a repository's README, without its markup. */
export async function summaryOf(
  snapshot: Snapshot,
  files: readonly IndexedFile[],
): Promise<RepositoryOverview["summary"]> {
  const readme = files.find(({ repo, path }) => /^readme(?:\.\w+)?$/i.test(relativeTo(repo, path)));
  const lines = (readme && (await snapshot.lines(readme)))?.slice(0, LINES_READ) ?? [];
  let paragraph: string[] = [];
  let isFenced = false;
  for (const [index, written] of [...lines, ""].entries()) {
    const line = written.slice(0, 1000).replace(/^> ?(?:#+ )?/, "");
    if (INSTRUCTIONS.test(line) && paragraph.length === 0) break;
    if (line.startsWith("```")) isFenced = !isFenced;
    if (!isFenced && /\p{L}/u.test(line) && !line.startsWith("```") && !NOT_PROSE.test(line)) {
      paragraph.push(line.trim());
      continue;
    }
    const text = plain(paragraph.join(" "));
    const isHeading = /^[=~-]{3}/.test(line);
    if (readme && !isHeading && !NOTICE.test(text) && text.split(" ").length >= LEAST_WORDS) {
      const cut = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH).toWellFormed()}…` : text;
      return { text: cut, path: readme.path, line: index + 1 - paragraph.length };
    }
    paragraph = [];
  }
  return undefined;
}

function plain(markup: string): string {
  return markup
    .replace(/\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, "$1")
    .replace(EMPHASIS, "$2")
    .replace(/<[^<>]*>|`_{1,2}(?!\w)|[*`[\]]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
