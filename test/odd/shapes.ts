import type { Files } from "../support/folder.ts";

/** A workspace of an extreme shape. Its first file is the one that is asked about, and mentions `target`. */
export type Shapes = Record<string, () => Files>;

/** Just under the limit on one file. */
const LONG = 2_000_000;
export const DEEP = 10_000;
export const WIDE = 20_000;
export const FILES = 5_000;
/** Several times as deep as the binder looks. */
export const HEIRS = 1_000;

export const TARGET = "export function target() {}\n";
export const EXPRESS = 'import express from "express";\nconst app = express();\nfunction target() {}\n';

/** The file after this one, in a cycle of them all. */
export const next = (index: number) => (index + 1) % FILES;

export function times(count: number, text: (index: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, index) => text(index)).join(separator);
}

export function filesOf(count: number, file: (index: number) => [path: string, text: string]): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)));
}

/** As many of `unit` as make one line of 2 MB. */
export function filling(unit: string): string {
  return unit.repeat(LONG / Buffer.byteLength(unit));
}

export function nested(opening: string, core: string, closing: string): string {
  return opening.repeat(DEEP) + core + closing.repeat(DEEP);
}
