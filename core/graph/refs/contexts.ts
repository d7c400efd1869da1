import type { UnboundMention } from "../../api/refs.ts";
import { roleOf, TEMPLATE_FOLDER, templateKind } from "../../base/file-role.ts";
import { hasTrait, languageRole } from "../../base/languages.ts";
import { type Region, regionAt, regionsOf } from "../../discover/regions.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { nameRulesOf } from "./name-rules.ts";

type Context = UnboundMention["in"];

const MAX_QUOTED = 1024;
/** A script, or Astro's frontmatter. */
const SCRIPT = /^\s*---[\s\S]*?\n---|<script[\s>][\s\S]*?(?:<\/script|$)/g;

/** What all of a file is, if it holds no program of its own. */
function contextOfFile({ path, language }: IndexedFile): Context | undefined {
  if (language === "template" || (language !== "html" && templateKind(path))) return "template";
  const isProse = hasTrait(language, "isProse") || language === "gettext";
  if (!isProse && languageRole(language) !== "plain") return undefined;
  if (TEMPLATE_FOLDER.test(path)) return "template";
  if (language === "html") return roleOf(path) === "docs" ? "document" : "template";
  return isProse || (language === "text" && roleOf(path) === "docs") ? "document" : "config";
}

/** Says what kind of text lies at each offset of a file. */
export class Contexts {
  readonly #file: IndexedFile;
  readonly #text: string;
  readonly #whole: Context | undefined;
  #regions: Region[] | undefined;
  #scripts: Region[] | undefined;

  constructor(file: IndexedFile, text: string) {
    this.#file = file;
    this.#text = text;
    this.#whole = contextOfFile(file);
  }

  /** The start of what the string at an offset holds. */
  stringAt(offset: number): string | undefined {
    const { kind, start = 0, end = 0 } = this.#regionAt(offset) ?? {};
    return kind === "string" ? this.#text.slice(start + 1, Math.min(end - 1, start + MAX_QUOTED)) : undefined;
  }

  #regionAt(offset: number): Region | undefined {
    this.#regions ??= regionsOf(this.#text, this.#file.language);
    return regionAt(this.#regions, offset);
  }

  at(offset: number): Context {
    // A template runs what stands in an HTML comment too.
    if (this.#whole === "template" || this.#whole === "document") return this.#whole;
    const region = this.#regionAt(offset);
    if (region && (region.kind === "comment" || this.#isDocstring(region))) return "comment";
    return this.#whole ?? (this.#isMarkup(offset) ? "template" : region ? "string" : "code");
  }

  #isDocstring({ start }: Region): boolean {
    if (
      !nameRulesOf(this.#file.language).hasDocstrings ||
      !/^(?:r|~S)?(?:"""|''')/.test(this.#text.slice(start, start + 5))
    )
      return false;
    const before = this.#text.slice(Math.max(0, start - 120), start);
    return /(?:^|:[ \t]*\r?\n|\n\r?\n|@\w{0,6}doc)[ \t]*r?$/.test(before);
  }

  #isMarkup(offset: number): boolean {
    if (!nameRulesOf(this.#file.language).hasMarkup) return false;
    this.#scripts ??= Array.from(this.#text.matchAll(SCRIPT), ({ 0: script, index }) => {
      return { start: index, end: index + script.length, kind: "string" };
    });
    return !regionAt(this.#scripts, offset);
  }
}
