import type { LineRange } from "../../api/index.ts";
import { addTo } from "../../base/groups.ts";
import type { Language } from "../../base/languages.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import {
  type Declaration,
  type Facts,
  type Import,
  INLINE,
  NAMED_IN_CODE,
  qualifiedName,
} from "../../extract/facts.ts";
import { linesIn } from "../edits/edit.ts";
import { rulesOf } from "../languages.ts";

const LINE_COMMENT = /^(?:\/\/(?!go:)|--|<!--|<\?php$|\?>$)/;
const LINKING =
  /^(?:import\b(?!\s*[(.])|from\s+\S+\s+import\b|export\s+(?:type\s+)?[{*]|export\s+default\s+[\w$]+;?$|(?:module\.)?exports(?:\.[\w$]+)?\s*=\s*(?:\{[\w$,: ]*\}?|[\w$]+);?$|(?:pub(?:\(\w+\))?\s+)?use\s|using\s+[\w.= ]+;|package\s|namespace\s+[\w.\\]+;|__all__\b)/;

/** One state of a changed file: its facts, its text, and what its changed lines belong to. */
export class Side {
  readonly facts: Pick<Facts, "module" | "code"> & { declarations: readonly Declaration[] };
  readonly text: readonly string[];
  /** By declaration, its changed lines. */
  readonly touched = new Map<number, number[]>();
  /** Changed lines outside every declaration: statements that import or export, and all other code. */
  readonly linkLines: number[] = [];
  readonly codeLines: number[] = [];
  /** By line, the first line of the import or export statement that it is part of. */
  readonly statementOf: Int32Array;
  readonly #byKey = new Map<string, number[]>();

  constructor(
    facts: Side["facts"],
    text: readonly string[],
    changed: readonly LineRange[],
    language: Language,
  ) {
    this.facts = facts;
    this.text = text;
    const { declarations } = facts;
    const owners = ownersByLine(declarations, text.length);
    const quiet = quietLines(text, language);
    this.statementOf = linkStatements(text, facts);
    for (const line of linesIn(changed)) {
      const here = owners[line] ?? [];
      const isBody = here.some((index) => /^(?:function|method)$/.test(declarations[index]?.kind ?? ""));
      if (quiet[line] && !isBody && here.every((index) => hasMembers(declarations, index))) continue;
      for (const index of here) addTo(this.touched, index, line);
      if (here.length === 0) (this.statementOf[line] ? this.linkLines : this.codeLines).push(line);
    }
    for (const [index, declaration] of declarations.entries()) {
      if (sharesStatement(declarations, index) && this.touched.has(index - 1)) this.touched.set(index, []);
      addTo(this.#byKey, qualifiedName(declaration), index);
    }
  }

  /** The declarations here that have the name of one on the other side. */
  counterparts(declaration: Declaration): readonly number[] {
    return this.#byKey.get(qualifiedName(declaration)) ?? [];
  }
}

function hasMembers(declarations: readonly Declaration[], index: number): boolean {
  return declarations[index + 1]?.parent === index;
}

/** Whether it is declared along with the one before, as `b` is in `int a, b`. That one then holds the lines of both. */
function sharesStatement(declarations: readonly Declaration[], index: number): boolean {
  const [before, own] = [declarations[index - 1], declarations[index]];
  if (!before || !own || own.start === own.end || hasMembers(declarations, index)) return false;
  return before.start === own.start && before.end === own.end && before.parent === own.parent;
}

/** By line, the innermost declarations on it. A line that opens or closes one belongs to it as well. */
function ownersByLine(declarations: readonly Declaration[], lineCount: number): (number[] | undefined)[] {
  const owners = new Array<number[] | undefined>(lineCount + 1);
  for (const [index, { start, end, parent = TOP_LEVEL }] of declarations.entries()) {
    if (sharesStatement(declarations, index)) continue;
    const around = declarations[parent];
    for (let line = start; line <= end; line++) {
      const here = owners[line] ?? [];
      owners[line] = here;
      if (here.at(-1) === parent && line !== around?.line) here.pop();
      here.push(index);
    }
  }
  return owners;
}

/** Marks blank lines, comments and docstrings. */
function quietLines(text: readonly string[], language: Language): Uint8Array {
  const { hasHashComments, hasDocstrings } = rulesOf(language);
  const quiet = new Uint8Array(text.length + 1);
  let closer: string | undefined;
  let isComment = false;
  for (const [index, written] of text.entries()) {
    let line = written.trim();
    if (closer === undefined) {
      const isHash = hasHashComments && /^#(?!\[)/.test(line);
      if (line === "" || isHash || LINE_COMMENT.test(line)) {
        quiet[index + 1] = 1;
        continue;
      }
      const opener = (hasDocstrings ? /"""|'''/ : /^\/\*/).exec(line);
      if (!opener) continue;
      closer = opener[0] === "/*" ? "*/" : opener[0];
      isComment = opener.index === 0;
      line = line.slice(opener.index + opener[0].length);
    }
    const end = line.indexOf(closer);
    if (isComment && (end < 0 || line.endsWith(closer))) quiet[index + 1] = 1;
    if (end >= 0) closer = undefined;
  }
  return quiet;
}

function linkStatements(text: readonly string[], { module }: Side["facts"]): Int32Array {
  // What loads, starts or locates a file at run time is ordinary code.
  const runsAsCode = ({ kind, form }: Import) =>
    /^(?:dynamic|computed|glob|path)$/.test(kind) ||
    form.startsWith("path ") ||
    form === NAMED_IN_CODE ||
    form === INLINE;
  const importing = new Set(
    module.imports.flatMap((imported) => (runsAsCode(imported) ? [] : imported.line)),
  );
  const starts = new Int32Array(text.length + 1);
  let start = 0;
  let depth = 0;
  for (const [index, line] of text.entries()) {
    if (depth <= 0) {
      start = importing.has(index + 1) || LINKING.test(line.trim().slice(0, 400)) ? index + 1 : 0;
      depth = 0;
    }
    // A body in a list of exports is code.
    if (!start || !/=>|\bfunction\b|\w\(.*\{$/.test(line.slice(0, 400))) starts[index + 1] = start;
    else start = depth = 0;
    if (start) depth += line.split(/[({[]/).length - line.split(/[)}\]]/).length;
  }
  return starts;
}
