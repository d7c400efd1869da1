import { remembering } from "../base/remember.ts";
import { randomness } from "./randomness.ts";
import type { Expected } from "./secret-values.ts";

/** Part of every name that may be a secret's. It spares looking at the rest of a text. */
export const SECRET_WORD =
  /pass|secret|token|key(?<=[\w.-]key)|auth(?!or(?!iz)|ent)|cred|salt|pepper|pw|psk/gi;

const wordSet = (words: string) => new Set(words.split(/\s+/));

const PASSWORD =
  /(?:pass(?:word|wd|phrase|code)|secret)s?$|^(?:pwd?|pass|(?:require|store|key|db)pass|(?:bind|root)pw|psk|masterauth)$/;
const KEY =
  /(?:token|credential|(?:api|access|secret|private|app|auth)key)s?$|^(?:creds?|auth|authorization|salt|pepper)$/;

/** Before `key`, these make it a secret one. */
const SECRET_KEYS =
  wordSet(`api access private priv sign signing encryption encrypt crypto cipher account master
  client auth license licence app application service admin subscription hmac jwt aes shared consumer role write
  deploy webhook tls ssh rsa`);
/** And these make it one of a table, a cache or a keyboard, or one that anybody may know. */
const OTHER_KEYS = wordSet(`public pub publishable site cache primary foreign sort partition row unique index
  object storage idempotency routing group map hash lookup query translation message date time event gpg pgp host
  request response socket recv dedup span trace item node parent instrumentation assembly`);

const OTHER_PASSES = wordSet("first second last single multi render proxy filter low high");

/** After the word for a secret, these say how it is written or where it is used. */
const QUALIFIERS =
  wordSet(`value val str string text plain plaintext raw hex b base bytes data confirmation confirm
  default fallback prod production dev development staging test local old new`);
/** And these say that the value is something else about the secret. */
const PROPERTIES =
  wordSet(`name names file filename path dir url uri endpoint header field fields label type kind
  format pattern regex regexp re length len size chars characters charset alphabet prefix suffix id ids arn ref
  class hasher hashers algorithm alg version param parameter env var error message msg title hint placeholder
  description expiry expires ttl timeout policy method provider user username email host address fingerprint
  checksum sha`);

/** What a name says of the value that it is given. */
export const expectedUnder = remembering(5000, (name): Expected | "nothing" => {
  const words = (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
  while (words.length > 1 && QUALIFIERS.has(words.at(-1) ?? "")) words.pop();
  const last = words.at(-1) ?? "";
  if (PROPERTIES.has(last) || /public[_.-]?key/i.test(name)) return "nothing";
  const expected = expectedOf(last, words.at(-2));
  if (expected !== "nothing") return expected;
  const isHinted = (word: string, at: number) =>
    word !== "auth" && word !== "pass" && /password|key/.test(expectedOf(word, words[at - 1]));
  // Encoded data holds short words by chance.
  return words.some(isHinted) && randomness(name) < 30 ? "hint" : "nothing";
});

function expectedOf(word: string, previous = ""): Expected | "nothing" {
  if (word === "pass" && OTHER_PASSES.has(previous)) return "nothing";
  if (PASSWORD.test(word)) return "password";
  if (KEY.test(word))
    return /^(?:page|next|continuation|sync|cancellation)$/.test(previous) ? "nothing" : "key";
  if (!/^keys?$/.test(word) || previous === "" || OTHER_KEYS.has(previous)) return "nothing";
  if (previous === "secret") return "password";
  return SECRET_KEYS.has(previous) ? "key" : "hint";
}
