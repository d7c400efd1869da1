/** Appends unsigned 32-bit integers as LEB128, and raw bytes, to a buffer that grows. */
export class ByteWriter {
  #buffer: Uint8Array;
  length = 0;

  constructor(capacity = 256) {
    this.#buffer = new Uint8Array(capacity);
  }

  varint(value: number): void {
    if (this.length + 5 > this.#buffer.length) this.#reserve(5);
    const buffer = this.#buffer;
    let at = this.length;
    let rest = value;
    while (rest > 0x7f) {
      buffer[at++] = (rest & 0x7f) | 0x80;
      rest >>>= 7;
    }
    buffer[at] = rest;
    this.length = at + 1;
  }

  bytes(source: Uint8Array, from = 0, to = source.length): void {
    this.#reserve(to - from);
    // Most copies are a few bytes long, where making a view costs more than a loop.
    if (to - from < 32) {
      const buffer = this.#buffer;
      const shift = this.length - from;
      for (let at = from; at < to; at++) buffer[at + shift] = source[at] ?? 0;
    } else {
      this.#buffer.set(source.subarray(from, to), this.length);
    }
    this.length += to - from;
  }

  /** A copy of what was written. */
  finish(): Uint8Array<ArrayBuffer> {
    return this.#buffer.slice(0, this.length);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#buffer.length) return;
    const grown = new Uint8Array(Math.max(this.#buffer.length * 2, this.length + count));
    grown.set(this.#buffer);
    this.#buffer = grown;
  }
}

/** Reads what `ByteWriter` wrote. Past the end it yields zeros, so a loop over bad data still stops. */
export class ByteReader {
  readonly source: Uint8Array;
  offset: number;

  constructor(source: Uint8Array, offset = 0) {
    this.source = source;
    this.offset = offset;
  }

  get done(): boolean {
    return this.offset >= this.source.length;
  }

  varint(): number {
    let byte = this.source[this.offset++] ?? 0;
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = this.source[this.offset++] ?? 0;
      value |= (byte & 0x7f) << shift;
    }
    return value >>> 0;
  }

  bytes(count: number): Uint8Array {
    this.offset += count;
    return this.source.subarray(this.offset - count, this.offset);
  }
}

export function varintLength(value: number): number {
  return value < 0x80 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7);
}

/** A longer copy, whose end is zeros. */
export function grown(values: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const copy = new Int32Array(length);
  copy.set(values);
  return copy;
}
