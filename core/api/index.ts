// The public contract. Nothing here imports a library, so the published types stand on their own.
export { type ErrorCode, RepociteError } from "../base/errors.ts";
export type * from "./ask.ts";
export type * from "./common.ts";
export type * from "./context.ts";
export type * from "./diagram.ts";
export type * from "./export.ts";
export type * from "./graph.ts";
export type * from "./impact.ts";
export { testsToRun } from "./impact.ts";
export type * from "./outline.ts";
export type * from "./receipt.ts";
export type * from "./refs.ts";
export type * from "./shrink.ts";
export type * from "./unused.ts";
export type * from "./wiki.ts";
export type * from "./workspace.ts";
