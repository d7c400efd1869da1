import { SETTINGS_FILES } from "../../../link/flow/configured-paths.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import type { LoadingRouteReader, RouteReader } from "../framework.ts";
import { blazorPages } from "./aspnet/blazor-pages.ts";
import { endpointGroups, fastEndpoints } from "./aspnet/endpoint-classes.ts";
import { aspnet } from "./aspnet/index.ts";
import { razorPages } from "./aspnet/razor-pages.ts";
import { django } from "./django/index.ts";
import { FILE_ROUTES } from "./file-routes/index.ts";
import { jaxRs } from "./jvm/jax-rs/index.ts";
import { micronaut } from "./jvm/micronaut.ts";
import { spring } from "./jvm/spring/index.ts";
import { ktor } from "./ktor/index.ts";
import { laravel, laravelAttributes } from "./laravel/index.ts";
import { nestjs } from "./nestjs/index.ts";
import { slim } from "./php/slim.ts";
import { rails } from "./rails/index.ts";
import { routers } from "./routers/index.ts";
import { grape } from "./ruby/grape.ts";
import { rackup } from "./ruby/rackup.ts";
import { sinatra } from "./ruby/sinatra.ts";
import { rust } from "./rust/index.ts";
import { starlette } from "./starlette.ts";
import { symfony } from "./symfony/index.ts";

/** A framework with router objects is a row in `routers/`. Any other is a file and a line here. */
export const READERS: readonly (RouteReader | LoadingRouteReader)[] = [
  routers,
  rust,
  ktor,
  nestjs,
  spring,
  jaxRs,
  micronaut,
  aspnet,
  razorPages,
  blazorPages,
  fastEndpoints,
  endpointGroups,
  ...FILE_ROUTES,
  django,
  starlette,
  rails,
  rackup,
  // After those that mount them.
  grape,
  sinatra,
  laravel,
  laravelAttributes,
  symfony,
  slim,
];

/** The text of each file that bears on routes without being code. */
export async function configFilesOf(snapshot: Snapshot): Promise<Map<IndexedFile, string>> {
  const patterns = [SETTINGS_FILES, ...READERS.flatMap((reader) => reader.configPaths ?? [])];
  const configuration = new Set(patterns.flatMap((pattern) => snapshot.filesMatching(pattern)));
  const configFiles = new Map<IndexedFile, string>();
  for (const file of [...configuration].sort((a, b) => a.id - b.id))
    configFiles.set(file, (await snapshot.read(file)) ?? "");
  return configFiles;
}
