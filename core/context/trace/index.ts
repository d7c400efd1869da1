export { locate } from "./locate.ts";
export { readTrace } from "./read.ts";
export type { Frame, Trace } from "./types.ts";
