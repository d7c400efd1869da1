// The runtimes' own decoders disagree about Windows-1252 and Shift-JIS, so a library decodes all but valid UTF-8.
import { getBOMEncoding, isomorphicDecode, legacyHookDecode } from "@exodus/bytes/encoding.js";

/** How much of a file is looked at to tell its kind. Git looks at as much. */
const SAMPLE_BYTES = 8000;

const strictUtf8 = new TextDecoder("utf-8", { fatal: true });

/** A file's text, with `\n` between lines and no byte order mark or carriage return. Never throws. */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeCharacters(bytes);
  return normalizeLineEnds(text.startsWith("\ufeff") ? text.slice(1) : text);
}

/** Line ends stay as they are. */
export function decodeCharacters(bytes: Uint8Array): string {
  const wide = utf16Encoding(bytes);
  if (wide) return legacyHookDecode(bytes, wide);
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return legacyHookDecode(bytes, likelyEncoding(bytes));
  }
}

/** Git's rule, a NUL near the start, except for UTF-16. Short runs of arbitrary bytes may lack a NUL. */
export function isBinary(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (utf16Encoding(bytes)) return decodeCharacters(sample).includes("\0");
  if (sample.includes(0)) return true;
  const start = sample.subarray(0, 256);
  let controls = 0;
  for (let at = 0; at < start.length; at++) {
    const byte = start[at] ?? 0;
    if (byte < 9 || (byte > 13 && byte < 27)) controls++;
  }
  return controls > start.length / 25 && legacyHookDecode(start).includes("\ufffd");
}

/** Without a byte order mark, UTF-16 starts with printable bytes that alternate with zeros. */
export function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked === "utf-8" ? undefined : marked;
  if ((bytes[0] && bytes[1]) || bytes.length < 16 || bytes.length % 2 === 1) return undefined;
  const encoding = bytes[0] ? "utf-16le" : "utf-16be";
  return /^[\t\n\r -\xff]+$/.test(legacyHookDecode(bytes.subarray(0, 64), encoding)) ? encoding : undefined;
}

/** For bytes that are not valid UTF-8. Statistical detectors miss most source files with one Japanese comment. */
function likelyEncoding(bytes: Uint8Array): string {
  const asUtf8 = legacyHookDecode(bytes).replace(/[^\x80-\uffff]+/g, "");
  const intact = asUtf8.replaceAll("\ufffd", "").length;
  if (intact * 3 >= asUtf8.length * 2) return "utf-8";
  // Two kana or common kanji in a row. Their first bytes are punctuation in Windows-1252, and not accented letters.
  const isJapanese = /(?:[\x81-\x9f][\x40-\xfc]){2}/.test(isomorphicDecode(bytes));
  return isJapanese && !legacyHookDecode(bytes, "shift_jis").includes("\ufffd")
    ? "shift_jis"
    : "windows-1252";
}

/** Lines are counted by `\n`, as git counts them. A lone `\r` ends lines only in a file that has no `\n`. */
function normalizeLineEnds(text: string): string {
  if (!text.includes("\r")) return text;
  if (!text.includes("\n")) return text.replaceAll("\r", "\n");
  return text.replaceAll("\r\n", "\n").replaceAll("\r", " ");
}
