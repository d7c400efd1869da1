import { RE2JS, RE2JSException } from "re2js";
import type { Matcher } from "./runner.ts";

const MAX_LENGTH = 1024;
const MAX_PROGRAM_SIZE = 4096;

/**
 * Matches a project's regular expression in linear time, since the built-in engine can take hours on one path.
 * Undefined for a pattern that is malformed, very large, or looks around or back.
 */
export function regexMatcher(source: string): Matcher | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  try {
    const pattern = RE2JS.compile(RE2JS.translateRegExp(source));
    return pattern.programSize() > MAX_PROGRAM_SIZE ? undefined : (text) => pattern.test(text);
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}
