import { rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../runtimes/build/project.mjs";
import { isBuilt, STAMP_FILE } from "../../runtimes/build/stamp.mjs";
import { prepareBinaries } from "../../wasm/prepare.mjs";

/** Copies the grammars and the other WASM binaries to `dist/wasm`, which is all that the quick tests need of a build. */
export function setup(): void {
  if (isBuilt()) return;
  // `dist` will now be a mix of two states of the source, so it must not pass for a build of either.
  rmSync(STAMP_FILE, { force: true });
  prepareBinaries(join(ROOT, "node_modules"), join(ROOT, "dist/wasm"));
}
