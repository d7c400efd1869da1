// Whether a place that spells a name could mean a certain declaration. A name of several words is enough by itself.
// A single word such as `get` or `name` needs a sign of being used as code.

import { isFixture, roleOf } from "../../base/file-role.ts";
import { folderOf, nameOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { familyOf, type Language, languageRole } from "../../base/languages.ts";
import { wordsOf } from "../../base/terms.ts";
import { usedBy } from "../../extract/code.ts";
import { type DeclarationKind, isType } from "../../extract/facts.ts";
import type { Mentioned } from "../../graph/refs/mentions.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered } from "../analysis.ts";
import { isCode, isInert, templateAt } from "../file-kinds.ts";
import { isOpaque, rulesOf } from "../languages.ts";
import { stringsOn } from "../named/tokens.ts";
import { projectOf } from "../tests/projects.ts";
import { projectOfFile, withDependents, withEnclosing } from "./projects.ts";

export interface Subject {
  name: string;
  kind: DeclarationKind;
  /** The type that it is a member of. */
  owner: string | undefined;
  path: string;
  language: Language;
  /** `reached` if it only uses what changed. */
  state: "gone" | "changed" | "reached";
}

const CALLS_BY_NAME =
  /\b(?:getattr|setattr|hasattr|send|public_send|spyOn|patch|stub|method|receive|invoke|getMethod|call_user_func|shouldReceive)\b/i;

/** A name of several words is unlikely to mean anything else. */
const hasSeveralWords = (name: string) => wordsOf(name).flatMap(({ parts }) => parts).length > 1;

/** Whether a file is a program in a language that is not parsed, and that cannot call code in `target`. */
export function isForeignTo({ path, language }: IndexedFile, target: Language): boolean {
  const isProgram = isOpaque(language) || language === "make" || language === "dockerfile";
  return isProgram && !templateAt(path) && !mayCall(language, target);
}

function mayCall(caller: Language, target: Language): boolean {
  return rulesOf(target).unparsedCallers?.includes(caller) ?? false;
}

const projectsNear = remembered((analysis, path: string) => {
  const project = projectOf(analysis, path);
  return new Set([...withDependents(analysis, [project]), ...withEnclosing(analysis, project)]);
});

/** Decides by the file alone, so that most are never read. */
export function mayHoldUse(analysis: Analysis, subject: Subject, file: IndexedFile): boolean {
  const { name, state, path, kind } = subject;
  const family = familyOf(subject.language);
  const { isNative = false, hasGlobalNames = false } = rulesOf(subject.language);
  const isDistinctive = hasSeveralWords(name);
  const isDirect = state !== "reached" && isDistinctive;
  if (isInert(file.path)) return state === "gone" && isDistinctive;
  // A saved page among the fixtures is input, and has any common word.
  if (isFixture(file.path) && !isCode(file) && !isDistinctive) return false;
  if (!projectsNear(analysis, path).has(projectOfFile(analysis, file))) {
    return isDirect && state === "gone" && familyOf(file.language) === family;
  }
  const template = templateAt(file.path);
  // A page's script is served apart from it, but a component's template lies beside its class.
  const isApart = family === "javascript" && !isDistinctive && folderOf(file.path) !== folderOf(path);
  if (template) return isDirect || (template.family ? template.family === family : !isApart);
  if (mayCall(file.language, subject.language)) return true;
  if (!isCode(file))
    return isDirect || (isDistinctive && isType(kind) && languageRole(file.language) === "plain");
  if (familyOf(file.language) !== family) return isDirect && isNative;
  return state !== "reached" || file.path === path || (isDistinctive && hasGlobalNames);
}

/** `text` is the line of the mention. */
export function mayUse(analysis: Analysis, subject: Subject, mention: Mentioned, text: string): boolean {
  const { name, state, owner, kind } = subject;
  const { file, in: context } = mention;
  const isDistinctive = hasSeveralWords(name);
  const spots = surroundingsOf(name, text);
  if (context === "comment" || context === "document") return state === "gone" && isDistinctive;
  if (context === "config") return isDistinctive;
  // Only a message or a selector has the colon that the search has found.
  if (name.endsWith(":")) return familyOf(file.language) === familyOf(subject.language) || isDistinctive;
  const isOfOtherType = ({ before }: Surroundings) => {
    const receiver = /\b([A-Z][a-z]\w*)(?:\.|::)$/.exec(before.slice(-80))?.[1];
    return receiver !== undefined && receiver !== owner;
  };
  if (!isDistinctive && state !== "gone" && kind === "method" && spots.every(isOfOtherType)) return false;
  if (context === "template")
    return isDistinctive || spots.some((spot) => isTemplateCode(subject, file, spot));
  const isSymbol =
    !!rulesOf(file.language).hasSymbols && spots.some(({ before }) => /(?:^|[\s([,&]):$/.test(before));
  if (context === "string" || isSymbol) return mayCallByName(subject, file, text, isSymbol);
  return isCode(file) ? mayBeCode(analysis, subject, mention, spots) : isDistinctive;
}

function mayBeCode(
  analysis: Analysis,
  subject: Subject,
  mention: Mentioned,
  spots: readonly Surroundings[],
): boolean {
  const { name, state, owner, kind, language } = subject;
  const isDistinctive = hasSeveralWords(name);
  const isDirect = state !== "reached";
  const { hasBareCalls = false, hasGlobalNames, isDuckTyped } = rulesOf(language);
  if (!spots.some(({ before }) => /(?:[\w)\]?&]\.|^\s*\.|->|::)$/.test(before))) {
    const isKey = spots.every(({ after }) => /^\??:(?!:)/.test(after));
    if (isKey && kind !== "field") return false;
    return isDistinctive
      ? isDirect || hasBareCalls
      : isDirect && spots.some(({ after }) => /^\s?\(/.test(after));
  }
  if (!isDistinctive && !(isDirect && owner !== undefined)) return false;
  // In a language without types, what a library returns may be the workspace's own object.
  if (hasGlobalNames || (isDistinctive && isDuckTyped)) return true;
  const others = state === "gone" || isDistinctive ? /^external$/ : /^(?:external|instance)$/;
  return !isMemberOf(analysis, mention, name, others);
}

/** For a name in a string or a symbol. */
function mayCallByName(subject: Subject, file: IndexedFile, text: string, isSymbol: boolean): boolean {
  const { name, state, owner, path, language } = subject;
  const isDistinctive = hasSeveralWords(name);
  const isTest = roleOf(file.path) === "test";
  // A plain name after a module's is traced as a string, as long as it is declared.
  const endOf = (string: string) =>
    isDistinctive || state === "gone" || owner ? string.split(/[.:\\#@]/).at(-1) : string;
  if (!isSymbol && !stringsOn(text).some((string) => endOf(string) === name)) {
    // Other strings are messages, unless they hold a template or the input of a test.
    return state !== "reached" && ((isDistinctive && isTest) || /\{[{%]|<%/.test(text));
  }
  if (file.path === path) return owner !== undefined || language === "python";
  if (isDistinctive || CALLS_BY_NAME.test(text)) return true;
  // A test that is run for each of several names may look them up.
  if (owner !== undefined) return text.includes(owner) || (isTest && text.includes("parametrize("));
  const module = nameOf(path).replace(/\..*/, "").toLowerCase();
  return (
    text.includes(`${module}.${name}`) ||
    (isTest && module !== name && file.path.toLowerCase().includes(module))
  );
}

const membersByLine = remembered(({ binder, flow }, file: IndexedFile) => {
  const code = binder.code(file);
  const members = code.references.flatMap((reference) => {
    const member = flow.memberAt({ file, expr: usedBy(code, reference) });
    return member ? { key: `${reference.line} ${member.name}`, holder: member.holder } : [];
  });
  return groupBy(members, ({ key }) => key);
});

/** Whether the binder knows what the name is a member of, and that has one of some kinds. */
function isMemberOf(analysis: Analysis, { file, line }: Mentioned, name: string, kinds: RegExp): boolean {
  const members = membersByLine(analysis, file).get(`${line} ${name}`) ?? [];
  const isForeign = ({ holder }: { holder: Origin }) => {
    const values = analysis.binder.evaluate(file, holder.expr);
    return values.length > 0 && values.every(({ kind }) => kinds.test(kind));
  };
  return members.length > 0 && members.every(isForeign);
}

interface Surroundings {
  before: string;
  after: string;
}

/** The text around each place of a line where a name stands as a word. */
function surroundingsOf(name: string, text: string): Surroundings[] {
  const spots: Surroundings[] = [];
  for (let at = text.indexOf(name); at >= 0 && spots.length < 20; at = text.indexOf(name, at + 1)) {
    const before = text.slice(Math.max(0, at - 200), at);
    const after = text.slice(at + name.length, at + name.length + 20);
    if (!/\w/.test(before.at(-1) ?? "") && !/^\w/.test(after)) spots.push({ before, after });
  }
  return spots;
}

/** Not the page's own words, and not an attribute such as `name="q"`. */
function isTemplateCode(
  { language, kind, owner }: Subject,
  { path }: IndexedFile,
  { before, after }: Surroundings,
): boolean {
  // Angular, Vue and Alpine bind an attribute to an expression.
  if (/(?:[\])]|\s[*:@][\w.-]{1,40})="[^"]{0,100}$/.test(before) && familyOf(language) === "javascript")
    return true;
  const { isolatesTemplates, hasBareCalls } = rulesOf(language);
  // PHP has no dot before a member, so there it is in a key such as `common.save`, or in a script.
  if (path.endsWith(".php") && before.endsWith(".")) return false;
  if (/^(?:=|:\s|-\w)/.test(after) || /(?:["'$/@]|\w-|\s:)$/.test(before)) return false;
  if (/(?:\|\s?|\{%-? )$/.test(before) || after.startsWith("(")) return true;
  if (/(?:[\w)\]?&]\.|->|::)$/.test(before)) return owner !== undefined || !isolatesTemplates;
  const opened = Math.max(...["<%", "{{", "{%", "${", "{!!", "<?"].map((mark) => before.lastIndexOf(mark)));
  const closed = Math.max(...["%>", "}", "?>"].map((mark) => before.lastIndexOf(mark)));
  const isQuoted = before.slice(opened).split('"').length % 2 === 0 && !before.slice(opened).includes("#{");
  const isInTag =
    (opened > closed && !isQuoted) || (/\.(?:haml|slim|pug)$/.test(path) && /(?:^\s*-|=) /.test(before));
  return isInTag && (hasBareCalls || (!isolatesTemplates && kind !== "method" && kind !== "function"));
}
