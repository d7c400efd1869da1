import { roleOf } from "../../../../base/file-role.ts";
import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../../../link/flow/strings.ts";
import { orElse } from "../../names.ts";
import { ASSUMED } from "../../paths.ts";

const SETTINGS = /(^|\/)settings(\/\w+|\w*)\.py$/;
const MAX_WRAPPERS = 3;

/**
 * The prefixes of an `include`, given the `paths` that its pattern was read as. A setting that is the whole pattern
 * is a base that a deployment may choose. It is left out if it is empty by default.
 */
export function prefixesOf(flow: Flow, pattern: Origin, paths: string[]): string[] {
  const member = flow.memberAt(pattern);
  if (!member || flow.nameAt(member.holder) !== "settings") return orElse(paths, [HOLE]);
  const isEmpty = flow.snapshot
    .filesMatching(SETTINGS)
    .filter(({ repo, path }) => repo === pattern.file.repo && roleOf(path) !== "test")
    .some((file) =>
      mayBeEmpty(flow, { file, expr: flow.code(file).facts.exports.get(member.name) ?? UNKNOWN }),
    );
  return isEmpty ? [""] : orElse(paths, [ASSUMED]);
}

/** A default is the last argument, as in `trimmed(getattr(config, "BASE", ""))`. */
function mayBeEmpty(flow: Flow, value: Origin | undefined, depth = 0): boolean {
  if (!value || depth > MAX_WRAPPERS) return false;
  const last = flow.madeBy(value)?.positional.at(-1);
  return textsOf(flow, value).includes("") || mayBeEmpty(flow, last, depth + 1);
}
