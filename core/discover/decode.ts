/** How much of a file is looked at to tell its kind. Git looks at as much. */
const SAMPLE_BYTES = 8000;

const strictUtf8 = new TextDecoder("utf-8", { fatal: true });
const lenientUtf8 = new TextDecoder("utf-8");

/** Bytes 0x80 to 0x9f. The runtimes' own decoders for this encoding disagree about them. */
const WINDOWS_1252 = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";

/** A file's text, with `\n` between lines and no byte order mark or carriage return. Never throws. */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeCharacters(bytes);
  return normalizeLineEnds(text.startsWith("\ufeff") ? text.slice(1) : text);
}

/** Git's rule, a NUL near the start, except for UTF-16. Short runs of arbitrary bytes may lack a NUL. */
export function isBinary(bytes: Uint8Array): boolean {
  if (utf16Order(bytes)) return decodeUtf16(bytes.subarray(0, SAMPLE_BYTES)).includes("\0");
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (sample.includes(0)) return true;
  const start = sample.subarray(0, 256);
  let controls = 0;
  for (let at = 0; at < start.length; at++) {
    const byte = start[at] ?? 0;
    if (byte < 9 || (byte > 13 && byte < 27)) controls++;
  }
  return controls > start.length / 25 && lenientUtf8.decode(start).includes("\ufffd");
}

/** One character per byte, which is also how Latin-1 reads. */
export function byteString(bytes: Uint8Array): string {
  let text = "";
  for (let from = 0; from < bytes.length; from += 4096) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(from, from + 4096));
  }
  return text;
}

/** Line ends stay as they are. */
export function decodeCharacters(bytes: Uint8Array): string {
  if (utf16Order(bytes)) return decodeUtf16(bytes);
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return decodeDamagedUtf8(bytes) ?? decodeShiftJis(bytes) ?? decodeWindows1252(bytes);
  }
}

export function utf16Order(bytes: Uint8Array): "little" | "big" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  if (bytes[1] === 0 && startsAsWideAscii(bytes, 0)) return "little";
  if (bytes[0] === 0 && startsAsWideAscii(bytes, 1)) return "big";
  return undefined;
}

/** Without a byte order mark, UTF-16 shows as printable bytes that alternate with zeros. */
function startsAsWideAscii(bytes: Uint8Array, lowByte: 0 | 1): boolean {
  if (bytes.length < 16 || bytes.length % 2 === 1) return false;
  for (let at = 0; at < Math.min(bytes.length, 64); at += 2) {
    const low = bytes[at + lowByte] ?? 0;
    const printable = low >= 32 || low === 9 || low === 10 || low === 13;
    if (!printable || bytes[at + 1 - lowByte] !== 0) return false;
  }
  return true;
}

function decodeUtf16(bytes: Uint8Array): string {
  return new TextDecoder(utf16Order(bytes) === "big" ? "utf-16be" : "utf-16le").decode(bytes);
}

/** UTF-8 with a few stray bytes is still UTF-8. */
function decodeDamagedUtf8(bytes: Uint8Array): string | undefined {
  const text = lenientUtf8.decode(bytes);
  const damaged = text.match(/\ufffd/g)?.length ?? 0;
  const beyondAscii = text.match(/[\u0080-\uffff]/g)?.length ?? 0;
  return damaged * 3 <= beyondAscii ? text : undefined;
}

/** Latin-1 is often valid Shift-JIS too, but then it yields no kana and no run of kanji. */
function decodeShiftJis(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder("shift_jis", { fatal: true }).decode(bytes);
    return /[\u3041-\u30ff]{2}|[\u3041-\u30ff\u4e00-\u9fff]{3}/.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

function decodeWindows1252(bytes: Uint8Array): string {
  return byteString(bytes).replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

/** Lines are counted by `\n`, as git counts them. A lone `\r` ends lines only in a file that has no `\n`. */
function normalizeLineEnds(text: string): string {
  if (!text.includes("\r")) return text;
  if (!text.includes("\n")) return text.replaceAll("\r", "\n");
  return text.replaceAll("\r\n", "\n").replaceAll("\r", " ");
}
