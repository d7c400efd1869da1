import { createHash } from "node:crypto";
import { fstatSync, readSync } from "node:fs";
import { damaged, unsuitable } from "./failure.ts";

const MAX_HEADER_BYTES = 2 ** 24;
const SAMPLED_BYTES = 4096;
const GIT_LFS_POINTER = "version ";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

/** An open safetensors file: the length of a JSON header, the header, and then the numbers. */
export class Tensors {
  readonly #path: string;
  readonly #descriptor: number;
  readonly #start: number;
  readonly #entries = new Map<string, Entry>();

  constructor(path: string, descriptor: number) {
    this.#path = path;
    this.#descriptor = descriptor;
    const { size } = fstatSync(descriptor);
    const opening = this.#bytes(0, 8);
    if (opening.toString() === GIT_LFS_POINTER)
      throw damaged(path, "is only a Git LFS pointer to the weights");
    const length = Number(opening.readBigUInt64LE());
    this.#start = 8 + length;
    if (length > MAX_HEADER_BYTES) throw damaged(path, "is not a safetensors file");
    if (this.#start > size) throw damaged(path, "is truncated");
    try {
      const { __metadata__: _, ...header } = JSON.parse(this.#bytes(8, length).toString());
      for (const [name, entry] of Object.entries<Entry>(header)) {
        if (!entry.data_offsets.every((offset) => Number.isSafeInteger(offset) && offset >= 0))
          throw new RangeError(name);
        this.#entries.set(name.replace(/^bert\./, ""), { ...entry, shape: [...entry.shape] });
      }
    } catch {
      throw damaged(path, "is not a safetensors file");
    }
    const end = [...this.#entries.values()].reduce((most, entry) => Math.max(most, entry.data_offsets[1]), 0);
    if (this.#start + end > size)
      throw damaged(path, `is truncated: it has ${size} of ${this.#start + end} bytes`);
  }

  /** From the start of each tensor, which tells trained models apart without reading them whole. */
  digest(): string {
    const hash = createHash("sha256");
    for (const {
      data_offsets: [from, to],
    } of this.#entries.values())
      hash.update(this.#bytes(this.#start + from, Math.max(0, Math.min(SAMPLED_BYTES, to - from))));
    return hash.digest("hex");
  }

  /** Checks a tensor, and gives the function that reads it into an array of its size. */
  reader(name: string, ...shape: number[]): (target: Float32Array) => void {
    const entry = this.#entries.get(name);
    if (!entry) throw unsuitable(this.#path, `has no tensor ${name}`);
    if (entry.dtype !== "F32") throw unsuitable(this.#path, "does not hold its weights as 32-bit floats");
    const [from, to] = entry.data_offsets;
    if (entry.shape.join() !== shape.join() || to - from !== shape.reduce((size, side) => size * side, 4))
      throw damaged(this.#path, `does not match the config.json beside it, at ${name}`);
    return (target) => void readSync(this.#descriptor, target, 0, to - from, this.#start + from);
  }

  #bytes(from: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    readSync(this.#descriptor, bytes, 0, length, from);
    return bytes;
  }
}
