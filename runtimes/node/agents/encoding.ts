import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding.js";

/** What a file's byte order mark says. Null is UTF-8 without one. */
export type Encoding = ReturnType<typeof getBOMEncoding>;

/** Refuses bytes that `encode` would not give back. */
export function decode(bytes: Buffer): { text: string; encoding: Encoding } {
  const [text, encoding] = [legacyHookDecode(bytes), getBOMEncoding(bytes)];
  if (text.includes("\0") || !encode(text, encoding).equals(bytes)) {
    throw new Error("it is not UTF-8 or UTF-16 text");
  }
  return { text, encoding };
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\ufeff${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
