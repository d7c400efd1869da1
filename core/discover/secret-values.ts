import { isMostlyWords, randomness } from "./randomness.ts";

/**
 * What a value's place says of it. A `password` may be one that a person chose, a `key` is generated, and
 * under a mere `hint` only a long and plainly random value is a secret. What stands in for a secret variable of
 * the environment, its `fallback`, is one even if it is made of words.
 */
export type Expected = "fallback" | "password" | "key" | "hint";

const BARS: Record<Expected, { shortest: number; bits: number }> = {
  fallback: { shortest: 6, bits: 1 },
  password: { shortest: 6, bits: 1 },
  key: { shortest: 8, bits: 3 },
  hint: { shortest: 16, bits: 14 },
};

/** Enough of a long value to judge it by. */
const SAMPLE = 200;

/** What stands for a value that is kept elsewhere. Each is narrow, since a password may hold any symbol. */
const REFERENCES = [
  /^[$#%]?\{.*\}$|^\$?\(.*\)$|^<.*>$|^\[.*\]$|^%\w+%$|^@[\w.]+@$|^__\w+__$|^<[a-z]+$|^&(?:lt|quot);/,
  /\$\{[A-Za-z_][\w.]+[:}[-]|\$\([A-Za-z_]{3}|\{\{[\s.$-]?[A-Za-z][a-z_]{2}|[{<][a-z_.-]{4,40}[}>]|%\([a-z_]{1,40}\)[sd]/,
  /^\$(?:[A-Z_][A-Z\d_]*|[a-z_][a-z\d_]*|[a-z]{2,20}(?:[A-Z][a-z]{1,20}){1,6}\d?|env:\w+)$|\$[A-Z]{2,40}_[A-Z]{2}|^[*&][a-z][a-z_-]+\d?$/,
];
/** Paths, addresses, versions, patterns, formats of dates, what is cut short or masked, escaped text, public keys. */
const OTHER_THINGS = [
  /^[.~]{0,2}\/[a-z.][a-z_-]{1,40}\/|^[A-Z]:\\|^[a-z][a-z\d+]{1,20}:\/\/|^(?:arn|urn|npm):/,
  /\.(?:pem|key|crt|cer|pub|p8|p12|pfx|jks|json|ya?ml|txt|html|[jt]s|py|rb|png|svg|com|org|net)$/,
  /^[~^<>=v]{0,2}\d+\.\d+[.-]|^\d{4}-\d\d-\d\d|^0x[\da-f]{1,16}$|^#[\da-f]{6,8}$/,
  /\[\^?(?:a-z|A-Z|0-9|\\[wds])|\(\?(?:P?<\w|[:=!]\W)|\\[wdsS][+*]|^\^.*[)\]*+}]\$$|^(?:%[a-zA-Z]\W?)+$/,
  /YYYY|yyyy|HH:?mm|\.\.\.|\*\*\*|xxxx|XXXX|REDACTED|\\u[\da-fA-F]{4}|^AAAA[BCE][23][NV]/,
];
/** Words of the trade that hold digits. */
const TERM =
  /(?:sha-?|base|utf-?|u?int|float|aes-?|char)(?:1|8|16|32|64|128|255|256|384|512)(?!\d)|[ehr]s(?:256|384|512)|(?:argon|pbkdf|oauth)2|b64|md5|x509|k8s|i18n/i;
const EACH_TERM = new RegExp(TERM.source, "gi");
/** The name of another variable, or a word that says that there is no secret. */
const NO_VALUE =
  /^[A-Z]+(?:_[A-Z\d]+)+$|^(?:[Pp]assword|[Ss]ecret|default|undefined|missing|(?:not|un)[_-]?set|your[_-].*)$/;
const HEX = /^(?:0x)?[\da-f-]{16,}$/i;
/** Such as `pbkdf2_sha256` or `ECDHE-RSA-AES128`: short parts, which need not read as words. */
const ABBREVIATIONS = /^(?:(?:[a-z]{0,10}|[A-Z]{1,10})\d{0,4}(?:[_.:/-]|$)){2,12}$/;

export function isSecret(value: string, expected: Expected): boolean {
  const { shortest, bits } = BARS[expected];
  const sample = value.slice(0, SAMPLE);
  if (value.length < shortest || new Set(sample).size < 4) return false;
  if (isReference(sample) || OTHER_THINGS.some((pattern) => pattern.test(sample))) return false;
  if (expected === "fallback" && /^[\w.-]+$/.test(sample) && !NO_VALUE.test(sample)) return true;
  if ((expected === "password" || expected === "fallback") && isChosenPassword(sample)) return true;
  if (!/[a-z]/i.test(sample) || /[^ -~]/.test(sample)) return false;
  if (HEX.test(sample)) return true;
  if (/\W/.test(sample) && isMostlyWords(sample)) return false;
  return randomness(sample.replace(EACH_TERM, "Name")) > bits + doubtOf(sample);
}

/** How many more bits of randomness a value of this shape needs to count as generated. */
function doubtOf(value: string): number {
  // Some generators put spaces among their symbols, but sentences and expressions are far more common.
  if (value.includes(" ")) return new Set(value.match(/[!@#$%^&*+~|]/g)).size < 3 ? Infinity : 30;
  if (/^(?:[A-Z]?[a-z]+|[A-Z]+)$/.test(value)) return value.length < 10 ? Infinity : 6;
  if (/[_.:/-]/.test(value) && ABBREVIATIONS.test(value)) return /\d/.test(value) ? 12 : 24;
  const isCall = /[([][^([]*[)\]]/.test(value);
  return /[!@#%^*+~|?]/.test(value) && !isCall ? -8 : 0;
}

export function isReference(value: string): boolean {
  return REFERENCES.some((pattern) => pattern.test(value)) && randomness(value.replace(/\W+/g, "_")) < 20;
}

/** The name of a field, such as `newPassword2`, or of a variable. */
const NAME_WITH_DIGITS =
  /^[#.]?(?![A-Z])[A-Za-z_.-]{0,30}(?:[pP]ass|[pP]wd|[sS]ecret|[tT]oken|[kK]ey|[fF]ield|[iI]nput)[A-Za-z_.-]{0,30}\d$|^[A-Z]+_[A-Z\d_]+$/;

/** Words with digits or symbols, such as `Summer2024!`, digits alone, or four words or more. */
function isChosenPassword(value: string): boolean {
  if (/^\d{6,20}$/.test(value)) return true;
  if (/^[a-z]{3,9}(?:-[a-z]{3,9}){3,7}$/.test(value)) {
    return !/pass|secret|token|key|your|here|change|this|not|test/.test(value);
  }
  if (!/^[\w\u00c0-\u024f!@#$%^&*+?.-]{6,40}$/.test(value) || !/[a-z]{2}/i.test(value)) return false;
  if (NAME_WITH_DIGITS.test(value) || value.split(".").length > 2) return false;
  if (/[!@#$%^&*]/.test(value)) return /\d|[a-z][!@$][a-z]/i.test(value);
  return (
    !TERM.test(value) && (/[_.-]/.test(value) ? /\d{3}|[a-z]\d[a-z]|\d[A-Za-z]{1,3}\d/ : /\d/).test(value)
  );
}
