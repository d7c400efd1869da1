// The sound inputs that are mutated. Most are the samples of other tests.
import { filesIn, fixturesIn, readMarks } from "../support/samples.ts";
import { MANIFESTS } from "../system/manifests.ts";
import { COLLECTIONS, TABLES } from "../system/mappers.ts";
import { SAMPLES } from "../trace/samples.ts";

export type Texts = Record<string, string>;

const SAMPLE_FOLDERS = ["links", "endpoints", "bindings/go", "bindings/python", "bindings/typescript"];

const workspacesIn = (folder: string): Texts[] =>
  fixturesIn(folder).map(({ text }) => filesIn(readMarks(text).text));

/** A file of every language with an outline. */
export const OUTLINED: Texts = Object.fromEntries(
  fixturesIn("outlines").map(({ name, text }) => [name.replace(/\.txt$/, ""), readMarks(text).text]),
);

/** Files that steer how imports resolve and what is indexed, with sources that depend on them. */
export const CONFIGURED: Texts = filesIn(
  fixturesIn("odd").find(({ name }) => name === "configured.txt").text,
);

export const WORKSPACES: Texts[] = [
  ...SAMPLE_FOLDERS.flatMap(workspacesIn),
  ...Object.values<Texts>({ ...TABLES, ...COLLECTIONS }),
];

export const PACKAGED: Texts = Object.fromEntries(MANIFESTS.map(([path, text]) => [path, text]));

export const TRACES: string[] = Object.values(SAMPLES).map(({ text }) => text);
