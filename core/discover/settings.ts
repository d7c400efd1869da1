import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { messageOf, RepociteError } from "../base/errors.ts";
import type { FilesPort } from "../ports.ts";
import { decodeText } from "./decode.ts";

export interface Limits {
  files: number;
  textBytes: number;
  fileBytes: number;
  depth: number;
}

export interface Settings {
  limits: Limits;
  /** With more source files than this left to parse, a search answers before they are. */
  parseUpFront: number;
  /** The name of an embedding model that the user has installed. */
  semanticModel?: string;
}

const SETTINGS_FILE = "repocite.json";
const SETTINGS_VERSION = 1;
const MAX_SETTINGS_BYTES = 2 ** 20;

export const DEFAULT_SETTINGS: Settings = {
  limits: { files: 250_000, textBytes: 4 * 2 ** 30, fileBytes: 2 * 2 ** 20, depth: 60 },
  parseUpFront: 10_000,
};

/** Checked by hand, because a schema library would be loaded by every query. */
export async function readSettings(files: FilesPort): Promise<Settings> {
  const text = await readSettingsText(files);
  if (text === undefined) return DEFAULT_SETTINGS;

  const document = asObject(parseDocument(text), "the document");
  checkVersion(document.version);
  refuseUnknownKeys(document, ["version", "limits", "parseUpFront", "semanticModel"], "");
  const { parseUpFront = DEFAULT_SETTINGS.parseUpFront, semanticModel } = document;
  return {
    limits: readLimits(document.limits),
    parseUpFront: asCount(parseUpFront, "parseUpFront"),
    ...(semanticModel !== undefined && { semanticModel: asModelName(semanticModel) }),
  };
}

export function howToRaise(limit: keyof Limits): string {
  return `Raise limits.${limit} in ${SETTINGS_FILE}, or exclude files in .repociteignore.`;
}

async function readSettingsText(files: FilesPort): Promise<string | undefined> {
  const [stat] = await files.stat([SETTINGS_FILE]);
  if (stat === undefined || stat === "missing") return undefined;
  if (stat === "unreadable") throw invalid("it cannot be read");
  if (stat.kind !== "file") throw invalid("it must be a regular file, not a symlink or a folder");
  if (stat.size > MAX_SETTINGS_BYTES) throw invalid("it is larger than 1 MiB");
  try {
    return decodeText(await files.read(SETTINGS_FILE));
  } catch (error) {
    throw invalid(`it cannot be read (${messageOf(error)})`);
  }
}

function parseDocument(text: string): unknown {
  const errors: ParseError[] = [];
  let document: unknown;
  try {
    document = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw invalid("it is nested too deeply");
  }
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw invalid(`line ${line} is not valid JSON (${printParseErrorCode(error.error)})`);
  }
  return document === undefined ? {} : document;
}

function checkVersion(version: unknown): void {
  if (version === undefined || version === SETTINGS_VERSION) return;
  if (typeof version === "number" && version > SETTINGS_VERSION) {
    throw invalid(`it has version ${version}, but this repocite reads ${SETTINGS_VERSION}. Upgrade repocite`);
  }
  throw invalid(`"version" must be ${SETTINGS_VERSION}`);
}

function readLimits(value: unknown): Limits {
  const limits = { ...DEFAULT_SETTINGS.limits };
  if (value === undefined) return limits;

  const given = asObject(value, '"limits"');
  const names = Object.keys(limits) as (keyof Limits)[];
  refuseUnknownKeys(given, names, "limits.");
  for (const name of names) {
    const limit = given[name];
    if (limit !== undefined) limits[name] = asCount(limit, `limits.${name}`);
  }
  return limits;
}

function asCount(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 1) return value;
  throw invalid(`"${name}" must be a whole number of at least 1`);
}

function asModelName(value: unknown): string {
  if (
    typeof value === "string" &&
    value.length <= 200 &&
    /^\w[\w.-]*(?:\/\w[\w.-]*){0,2}(?::\w[\w.-]*)?$/.test(value)
  )
    return value;
  throw invalid(
    '"semanticModel" must be the name of an installed model, such as "all-MiniLM-L6-v2", and not a path',
  );
}

function asObject(value: unknown, what: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw invalid(`${what} must be an object`);
  }
  return value as Record<string, unknown>;
}

function refuseUnknownKeys(object: object, known: readonly string[], prefix: string): void {
  const unknown = Object.keys(object).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw invalid(`unknown key ${JSON.stringify(prefix + unknown)}. The keys are: ${known.join(", ")}`);
}

function invalid(problem: string): RepociteError {
  return new RepociteError("invalid-settings", `${SETTINGS_FILE}: ${problem}.`);
}
