import { takeLiterals } from "./expression-literals.ts";
import { takeInserted } from "./inserted-values.ts";
import { takeLabelled } from "./labelled-values.ts";
import { expectedUnder, SECRET_WORD } from "./secret-names.ts";
import type { Expected } from "./secret-values.ts";
import type { Ending, ValueReader } from "./value-reader.ts";

const LONGEST_NAME = 80;
/** A dot ends a name, unless it is part of a setting's. */
const REST_OF_NAME = /(?:[\w-]|\.(?=[a-z][\w.-]{0,60} {0,40}[=:])){0,80}/y;

/** In `${NAME-value}`, a hyphen ends it too. */
const REST_OF_VARIABLE = new RegExp(`[A-Z\\d_]{1,80}(?=-)|${REST_OF_NAME.source}`, "y");

const joined = (...parts: RegExp[]) => new RegExp(parts.map((part) => `(?:${part.source})`).join(""), "y");

/** What may end a name: its quote, an index's bracket, Markdown's emphasis. */
const CLOSING = /(?:\\?["'`]|\*\*)?\]?/;
/** To the value, which may be on the next line. */
const GAP = /[ \t]{0,80}(?:(?:[(\\]|[|>][+-]?)?\r?\n[ \t]{1,80})?/;
const TYPED = joined(
  /[?!]?(?: ?: ?| {1,40})[&\w'][&\w'.<>[\]()|? ]{0,40}?(?: =|=(?=["']))(?![=>])|\[\w{0,20}\] ?=| \{ get;[\w ;]{0,16}\} =/,
  GAP,
);
const ASSIGNED = joined(
  CLOSING,
  /[ \t]{0,80}(?:=>|(?:[:?+]|\|\||\?\?)?=(?!=[\s="'])|:(?!:)(?:\*\*)?|<- )/,
  GAP,
);
/** Only a string counts after these: a comparison, a pair, a fallback, or nothing but a space. */
const BEFORE_STRING = joined(
  CLOSING,
  /\)?(?: ?[!=]==?| to | -> |\.equals\(|\s{0,40}(?:\|\||\?[?:]|or |\{(?= ?["'])|\| ?default[ (:])|\.(?:unwrap_or|or_?[eE]lse|getOrElse)\w{0,5}\((?:\|_?\|)?)|[ \t](?<!\bpass.)(?![ \t]{0,80}`)|(?<=PASSWORD)/,
  GAP,
);
const ARGUMENT = joined(/\\?["']\s?,|(?<=(?:[ (]:|\{)\w{1,40}),/, /\s{0,80}/);
const OR_ELSE = joined(CLOSING, /\)?\s{0,40}(?:\|\||\?[?:]|or )/, GAP);
const SECOND_ARGUMENT = /["'], ?(?:default ?= ?)?/y;
const KEY_STRING = /["'][\w.-]{1,80}["'] ?(?::|=>)/y;
const CALL = /(?:<\w{1,30}>)?\(\s{0,80}/y;
const ELEMENT = /(?:["']?(?: [\w:-]{1,30}="[^"\n]{0,80}"){0,4})>\s{0,80}(?:<!\[CDATA\[)?/y;
const SPACES = /[ \t]{1,80}(?:\\\r?\n[ \t]{0,80})?/y;

/** Before a name that has a line to itself and its value. */
const LINE_START = /^[\s>#*/;+-]*(?:(?:export|set|SET|ENV|ARG|env|readonly|local) +)?["'`]?$/;
/** Before a name that a space parts from its value. */
const DIRECTIVE =
  /^\s*(?:ENV|setx?|setenv|set -\w+|SetEnv|\w+_(?:header|param)) +$|\b(?:config|configure|secrets?) set +$/;
/** Such a name is given a user and a password. */
const TAKES_USER = /(?:auth|credentials?|creds)$/i;
const READS =
  /^(?:get|find|has|is|check|verify|assert|expect|parse|decode|validate|test|read|load|remove|delete)/i;

/** Finds the values that are given to a secret's name. */
export function findAssignedSecrets(reader: ValueReader): void {
  const { text } = reader;
  reader.resumeAt = 0;
  for (;;) {
    SECRET_WORD.lastIndex = reader.resumeAt;
    const hit = SECRET_WORD.exec(text)?.index;
    if (hit === undefined) return;
    let start = hit;
    while (hit - start < LONGEST_NAME && isInName(text.charCodeAt(start - 1))) start--;
    const end = reader.after(text[start - 1] === "{" ? REST_OF_VARIABLE : REST_OF_NAME, hit) ?? hit;
    reader.resumeAt = Math.max(end, hit + 1);
    const name = text.slice(start, end);
    const expected = expectedUnder(name);
    if (expected !== "nothing") takeValueOf(reader, name, start, expected);
  }
}

/** A letter, a digit, `_`, `.` or `-`. */
function isInName(code: number): boolean {
  const letter = code | 32;
  return (letter >= 97 && letter <= 122) || (code >= 45 && code <= 57 && code !== 47) || code === 95;
}

/** Tries each form in which a name is given a value, until one yields a secret. */
function takeValueOf(reader: ValueReader, name: string, start: number, expected: Expected): boolean {
  const end = start + name.length;
  const before = reader.lineBefore(start);
  const attempt = (pattern: RegExp, take: (at: number) => boolean) => {
    const at = reader.after(pattern, end);
    return at !== undefined && take(at);
  };
  const inPair = TAKES_USER.test(name) ? "password" : expected;
  const quoted = (at: number) => reader.takeQuoted(at, expected);
  // One string may be followed by the rest of the secret, or by another.
  const andLiterals = (isFound: boolean, at: number) =>
    (isExpression(reader, end, at) && takeLiterals(reader, at, inPair)) || isFound;
  if (before.endsWith("type ")) return false;
  const isVariable = expected !== "hint" && /(?:^|\.)[A-Z][A-Z\d_]*$/.test(name);
  if (before.endsWith("${") && reader.after(/[:=-]/y, end)) {
    return attempt(/:?[-=]|:(?![?+][A-Za-z][a-z]{2})/y, (at) =>
      reader.take(at, isVariable ? "fallback" : expected, "default"),
    );
  }
  const fallback = /(?:get_?env|env(?:iron)?(?:\.get|\.fetch)?|config)\(["']$/i.test(before)
    ? SECOND_ARGUMENT
    : OR_ELSE;
  if (isVariable && attempt(fallback, (at) => reader.takeQuoted(at, "fallback"))) return true;
  return (
    attempt(TYPED, (at) => andLiterals(quoted(at), at)) ||
    attempt(ASSIGNED, (at) => andLiterals(takeAssigned(reader, before, end, at, expected), at)) ||
    attempt(BEFORE_STRING, quoted) ||
    attempt(ARGUMENT, (at) => {
      if (/(?::|=>?) ?\\?["']$/.test(before) || reader.after(KEY_STRING, at)) return false;
      // Names also stand in lists, where the next is no value of this one.
      const isSetting = /^[A-Z\d_]+$|^--|\./.test(name) || /\($/.test(before.slice(0, -1));
      const next = isSetting || expected !== "password" ? expected : "key";
      return reader.takeQuoted(at, next) || takeLiterals(reader, at, expected, "defaults");
    }) ||
    attempt(CALL, (at) => {
      const method = name.slice(name.lastIndexOf(".") + 1);
      if (expected === "hint" || READS.test(method)) return false;
      const isSetter = /^(?:set|with)|^_?(?:password|secret)$/i.test(method);
      return (isSetter && quoted(at)) || takeLiterals(reader, at, inPair, "arguments");
    }) ||
    (/<(?:\w+:)?$|=["']$/.test(before) &&
      attempt(ELEMENT, (at) => reader.takeBare(at, expected, "element"))) ||
    attempt(SPACES, (at) => takeAfterSpace(reader, name, before, at, expected)) ||
    takeLabelled(reader, before, start, end, expected) ||
    takeInserted(reader, start, end, expected)
  );
}

function takeAssigned(reader: ValueReader, before: string, end: number, at: number, expected: Expected) {
  if (reader.takeQuoted(at, expected)) return true;
  if (reader.after(/["'`]/y, at)) return false;
  const operator = reader.text.slice(end, at);
  if (operator.includes("\n")) {
    const isScalar = /[:\\]/.test(operator) && reader.after(/[^\s"']\S{0,8192}(?<!:)(?:\r?\n|$)/y, at);
    return !!isScalar && reader.takeBare(at, expected, "line");
  }
  if (isStatement(reader, before, operator, at)) return false;
  const ending = endingAfter(before, operator);
  // In running text, what follows a colon is seldom a password.
  const isProse = ending === "word" && expected === "password" && /^:.|^ = /.test(operator);
  return reader.take(at, isProse ? "key" : expected, ending);
}

/** Whether an expression follows. A colon that opens a block starts none, nor does text inside a string. */
function isExpression({ text }: ValueReader, end: number, at: number): boolean {
  return text[at] !== "\\" && !/:\r?\n/.test(text.slice(end, at));
}

/** Code that is quoted in a document or a comment, and assigns a variable. */
function isStatement(reader: ValueReader, before: string, operator: string, at: number): boolean {
  if (!operator.endsWith(" ") || reader.syntax.onlySettings) return false;
  if (/\b(?:const|let|var|val|final|mut) $/.test(before) || /:=|=>/.test(operator)) return true;
  return reader.after(/[A-Za-z_$][\w$.]{0,80}[;,](?:\s|$)/y, at) !== undefined;
}

function endingAfter(before: string, operator: string): Ending {
  if (operator === "=" && /[?&]$|&amp;$/.test(before)) return "query";
  if (/=[^=]*; ?$/.test(before)) return "connection";
  if (LINE_START.test(before)) return "line";
  const bracket = /([{([])[^{}()[\]"']*$/.exec(before)?.[1];
  return bracket === undefined ? "word" : bracket === "(" ? "call" : "list";
}

/** `--password value`, `ENV TOKEN value`, `requirepass value`. */
function takeAfterSpace(reader: ValueReader, name: string, before: string, at: number, expected: Expected) {
  if (reader.after(/["'`]|--?[a-z][a-z-]{0,40}(?:[\s=]|$)/y, at)) return false;
  if (/^--?[a-z]/i.test(name) && /(?:^|[\s"'`])$/.test(before)) {
    return reader.takeBare(at, expected, "word");
  }
  if (DIRECTIVE.test(before)) return reader.takeBare(at, expected, before.includes("_") ? "word" : "line");
  const { afterSpace } = reader.syntax;
  const isSetting = afterSpace !== undefined && /^[\s#]*$|\b(?:login|user) \S+ $/.test(before);
  const isAlone =
    isSetting && expected !== "hint" && reader.after(/\S{1,8192}[ \t]*(?:\r?\n|$)/y, at) !== undefined;
  return isAlone && reader.takeBare(at, afterSpace === "any" ? expected : "key", "line");
}
