// The composables and utilities that Nuxt gives to code without an import.

import { AUTO_IMPORTS, autoImportName } from "../../resolvers/javascript/nuxt.ts";
import { exportedBy } from "../exports.ts";
import type { Unit, Values } from "../model.ts";
import { NONE } from "../values.ts";

export function autoImported({ world, file, family }: Unit, name: string): Values {
  if (family !== "javascript") return NONE;
  const files = world.modules.moduleNamed(file, AUTO_IMPORTS).modules[0]?.files;
  if (!files) return NONE;
  const named = exportedBy(world, files, name);
  if (named.length > 0) return named;
  return exportedBy(
    world,
    files.filter(({ path }) => autoImportName(path) === name),
    "default",
  );
}
