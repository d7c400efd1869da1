/** For each letter from a to z, those that commonly follow it: 95% of the pairs in the words of source code. */
const FOLLOWERS = `bcdfgiklmnprstuvy aeilorsu acehiklortu abdeilorsu acdefgilmnopqrstvwxy aefiloru aeghinorsu
  aeiort abcdefglmnoprstvxz aeo eis adefilostuy abeimopsu acdefgiklnostuvy abcdfgiklmnoprstuvw aehiloprstuy u
  acdefgiklmnorstuvy acehilopstuwy acefhiloprstuy abcdegilmnprst aei aehiors eipt eps ez`.split(/\s+/);

const HEX = /^(?:0x)?[\da-f-]{16,}$/i;
const MIN_SURPRISES = 4;
const MIN_SURPRISE_RATE = 0.33;
/** A name of many short words, such as `getByIdOrNil`, can pass the usual rate. */
const MIN_RATE_FOR_NAME = 0.5;

/**
 * Whether a value reads as generated rather than written. Character entropy cannot tell the two apart at
 * these lengths, but neighbouring characters can: written values, in any naming style, are made of words.
 */
export function looksRandom(value: string): boolean {
  if (new Set(value).size < 6 || !/[a-z]/i.test(value) || /[^ -~]/.test(value)) return false;
  if (HEX.test(value)) return true;
  if (isAbbreviatedName(value)) return false;
  const surprises = surprisesIn(value);
  return surprises >= MIN_SURPRISES && surprises >= value.length * MIN_SURPRISE_RATE;
}

/** Whether a run of letters is too odd to be the name of a variable. */
export function isNoName(word: string): boolean {
  return /^[a-z]{12,}$/i.test(word) && surprisesIn(word) >= word.length * MIN_RATE_FOR_NAME;
}

function surprisesIn(value: string): number {
  let surprises = 0;
  for (let at = 1; at < value.length; at++) surprises += surprise(value.charAt(at - 1), value.charAt(at));
  return surprises;
}

/** Such as `pbkdf2_sha256` or `ECDHE-RSA-AES128`: short parts, none of which reads as a word. */
function isAbbreviatedName(value: string): boolean {
  const parts = value.split(/[_.:/-]/);
  return parts.length > 1 && parts.every((part) => /^(?:[a-z]{0,10}|[A-Z]{1,10})\d{0,5}$/.test(part));
}

/** From 0, for a pair that words often have, to 1. */
function surprise(first: string, second: string): number {
  const [from, to] = [kindOf(first), kindOf(second)];
  if (from === "separator" || to === "separator") return 0;
  if (from === "symbol" || to === "symbol") return 0.75;
  if (from === "digit" && to === "digit") return 0.25;
  if (from === "digit" || to === "digit") return 1;
  if (from === "lower" && to === "upper") return 0.75;
  const followers = FOLLOWERS[first.toLowerCase().charCodeAt(0) - "a".charCodeAt(0)];
  return followers?.includes(second.toLowerCase()) ? 0 : 1;
}

function kindOf(char: string): "lower" | "upper" | "digit" | "separator" | "symbol" {
  if (char >= "a" && char <= "z") return "lower";
  if (char >= "A" && char <= "Z") return "upper";
  if (char >= "0" && char <= "9") return "digit";
  return "!@#$%^&*+".includes(char) ? "symbol" : "separator";
}
