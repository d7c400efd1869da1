import { createReadStream } from "node:fs";
import { messageOf, RepociteError } from "../../core/base/errors.ts";
import { decodeCharacters, decodeText } from "../../core/discover/decode.ts";
import { MAX_DOCUMENT_BYTES } from "../../core/operations/fields.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export async function readStandardInput(): Promise<string> {
  return decodeText(await readAll(process.stdin));
}

/** A file's text, or for `-` that of standard input. Carriage returns stay, since in a log they redraw a line. */
export async function readDocument(file: string): Promise<string> {
  try {
    return decodeCharacters(await readAll(file === "-" ? process.stdin : createReadStream(file)));
  } catch (error) {
    if (error instanceof RepociteError) throw error;
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new RepociteError("usage", `Cannot read ${file}: ${cause}.`);
  }
}

/** Stops at the limit, so that an endless pipe is refused and not swallowed. */
async function readAll(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES)
      throw new RepociteError("limit-exceeded", "The input is longer than the limit of 32 MiB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
