import { ByteReader, ByteWriter } from "../../base/varint.ts";

const SEPARATOR = "\0";
const NO_ITEMS: never[] = [];
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Writes numbers and strings. Each distinct string is stored once, ahead of the numbers. */
export class PartWriter {
  readonly #numbers = new ByteWriter(1024);
  readonly #strings = new Map<string, number>();

  number(value: number): void {
    this.#numbers.varint(value);
  }

  signed(value: number): void {
    this.#numbers.varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** A string seen for the first time is the next in the table, which a zero says. */
  string(text: string): void {
    const known = this.#strings.get(text);
    if (known === undefined) this.#strings.set(text, this.#strings.size + 1);
    this.#numbers.varint(known ?? 0);
  }

  list<T>(items: readonly T[], write: (item: T) => void): void {
    this.#numbers.varint(items.length);
    for (let at = 0; at < items.length; at++) write(items[at] as T);
  }

  finish(): Uint8Array {
    const strings = [...this.#strings.keys()].map((text) =>
      text.includes(SEPARATOR) ? text.replaceAll(SEPARATOR, "\ufffd") : text,
    );
    const table = encoder.encode(strings.join(SEPARATOR));
    const part = new ByteWriter(table.length + this.#numbers.length + 5);
    part.varint(table.length);
    part.bytes(table);
    part.bytes(this.#numbers.finish());
    return part.finish();
  }
}

/** Reads what `PartWriter` wrote. No bytes at all read as zeros and empty lists. */
export class PartReader {
  readonly #bytes: ByteReader;
  readonly #strings: string[];
  #stringsSeen = 0;

  constructor(part: Uint8Array) {
    this.#bytes = new ByteReader(part);
    this.#strings = decoder.decode(this.#bytes.bytes(this.#bytes.varint())).split(SEPARATOR);
  }

  number(): number {
    return this.#bytes.varint();
  }

  signed(): number {
    const value = this.#bytes.varint();
    return value & 1 ? -(value + 1) / 2 : value / 2;
  }

  string(): string {
    return this.#strings[(this.#bytes.varint() || ++this.#stringsSeen) - 1] ?? "";
  }

  /** Most lists are empty or short. They share one array, or get one of their size, where `push` would take room for 17. */
  list<T>(read: (index: number) => T): T[] {
    const bytes = this.#bytes;
    const count = Math.min(bytes.varint(), bytes.source.length - bytes.offset);
    if (count <= 0) return NO_ITEMS;
    const items = new Array<T>(count);
    for (let index = 0; index < count; index++) items[index] = read(index);
    return items;
  }
}
