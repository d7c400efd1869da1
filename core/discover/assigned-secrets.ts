import { isNoName, looksRandom } from "./randomness.ts";

const SECRET_WORD = /secret|pass(?:w|phrase|\b)|pwd|token|credential|key|auth|salt/;
const REST_OF_NAME = /[\w-]{0,32}(?![\w-])[\\"'\]]{0,2}/;
/** `=`, `:`, `=>`, an XML tag's end or attribute, an argument's comma, or a type and then `=`. */
const OPERATOR = /[ \t]{0,40}(?::[ \t]?[&\w' ]{1,16} =|:=|=>|[:=>,]|string =|value=)/;
const GAP = /[ \t]{0,40}(?:\(?\n[ \t]{1,40})?/;
const OPENING = /(?:[rbu@\\]?["'`])?(?:(?:Bearer|Basic|Token) )?/;
/** Ahead is a string of some length, a word with a digit, or a long one. This spares looking at most code. */
const PROMISING = /(?=(?<=["'`])[^\s"'`\\]{8}|[^\s"'`\\([]{0,64}\d|[a-z]{12})/;

const ASSIGNMENT = new RegExp(
  [SECRET_WORD, REST_OF_NAME, OPERATOR, GAP, OPENING, PROMISING].map((part) => `(?:${part.source})`).join(""),
  "gi",
);

/** On their own, `key` and `auth` begin too many names that hold no secret. */
const HARMLESS_NAME = /^(?:auth(?!orization|_?key|["'\s:=])|key(?!s?\b|_?(?:base|data|value)))/i;
const SECRET_KIND_OF_KEY =
  /(?:api|access|private|secret|sign(?:ing)?|encryption|account|master|client|auth|licen[cs]e|app|service|admin|subscription|hmac|jwt|aes)[_.-]?$/i;

/** How a value is written: what it may hold, what must follow it, and how short it may be. */
const QUOTED = { chars: /[^\s"'`\\]*/y, end: /["'`\\]/, shortest: 8 };
const SHELL_WORD = { chars: /[^\s"'`\\()[\]{},;]*/y, end: /^[\s;"']?$/, shortest: 8 };
const BARE_WORD = { chars: /[\w+/~.-]*={0,2}/y, end: /^[\s,;&"'`\\<]?$/, shortest: 12 };

/** A value such as a query string may hold assignments itself. Only short ones are read again for those. */
const LONGEST_REREAD = 120;

const TEMPLATE_PATTERN_OR_PATH = /[$#{]\{|\{\w*\}|:\/\/|\(\?|\[\^|a-z|0-9|^\$[A-Z_]|^[.~]{0,2}\/\w+\//;

/** Masks random-looking values that are given to a secret-like name, in any language or file format. */
export function maskAssignedValues(text: string, mask: string): string {
  let masked = "";
  let copied = 0;
  ASSIGNMENT.lastIndex = 0;
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const [head] = match;
    const syntax = syntaxAfter(head);
    if (!syntax || !namesSecret(text.slice(Math.max(0, match.index - 16), match.index), head)) continue;

    const from = ASSIGNMENT.lastIndex;
    syntax.chars.lastIndex = from;
    const value = syntax.chars.exec(text)?.[0] ?? "";
    const to = from + value.length;
    const isWhole = value.length >= syntax.shortest && syntax.end.test(text.charAt(to));
    if (isWhole && (syntax === QUOTED || !isExpression(value)) && isSecretValue(value)) {
      masked += text.slice(copied, from) + mask;
      copied = to;
    }
    if (copied === to || value.length > LONGEST_REREAD) ASSIGNMENT.lastIndex = to;
  }
  return masked + text.slice(copied);
}

function syntaxAfter(head: string): typeof QUOTED | undefined {
  if (/["'`]$/.test(head)) return QUOTED;
  // After a comma or on a new line, a word without quotes is code.
  if (/[,\n]/.test(head) && !/(?:Bearer|Basic|Token) $/.test(head)) return undefined;
  return /^[A-Z\d_]+=$/.test(head) ? SHELL_WORD : BARE_WORD;
}

/** `head` starts at the secret-like word, and `before` is what precedes that. */
function namesSecret(before: string, head: string): boolean {
  if (/public[_-]?$/i.test(before)) return false;
  if (/secret|passw|token/i.test(head)) return true;
  if (HARMLESS_NAME.test(head)) return false;
  if (!/^key/i.test(head)) return true;
  return SECRET_KIND_OF_KEY.test(before) || (head.startsWith("KEY") && before.endsWith("_"));
}

/** A name, a member access or a number. */
function isExpression(word: string): boolean {
  if (!/\d/.test(word)) return !isNoName(word);
  return /^[A-Za-z_]\w{0,15}\.[A-Za-z_][\w.]*$|^0x[\da-f]{1,16}[ul]*$/i.test(word);
}

function isSecretValue(value: string): boolean {
  return !TEMPLATE_PATTERN_OR_PATH.test(value) && looksRandom(value);
}
