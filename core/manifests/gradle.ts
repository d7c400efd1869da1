// Gradle's scripts are programs. They are read and never run, so only what they spell out is found.

import { folderOf, nameOf } from "../base/folders.ts";
import { tableAt, textAt } from "./data.ts";
import type { Dependency, Manifest } from "./manifest.ts";
import { readToml } from "./toml.ts";

export interface GradleManifest extends Manifest {
  isAndroid: boolean;
}

const CONFIGURATION =
  /(?:^|\{)\s{0,40}(\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|[rR]untime|Processor)|kapt|ksp|classpath)\b/;
const COORDINATES = /["']([\w.-]+:[\w.-]+)(?::([^"'\s]+))?["']/g;
const NAMED_COORDINATES =
  /\bgroup ?[:=] ?["']([\w.-]+)["'], ?name ?[:=] ?["']([\w.-]+)["'](?:, ?version ?[:=] ?["']([^"']+))?/;

export function readGradle(text: string, path: string): GradleManifest {
  const manifest: GradleManifest = { dependencies: [], isAndroid: /^android\s*\{/m.test(text) };
  const code = text.replace(/^[ \t]*\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|(?<!:)\/\/.*/gm, (comment) =>
    comment.replace(/[^\n]+/g, ""),
  );
  let configuration: string | undefined;
  for (const [index, content] of code.split("\n").entries()) {
    const line = index + 1;
    configuration = CONFIGURATION.exec(content)?.[1] ?? configuration;
    const scope = /test|classpath|processor|kapt|ksp/i.test(configuration ?? "") ? "development" : "runtime";
    const [, group, artifact, version] = NAMED_COORDINATES.exec(content) ?? [];
    if (configuration && group)
      manifest.dependencies.push({ name: `${group}:${artifact}`, version, scope, line });
    for (const [, name = "", version] of configuration ? content.matchAll(COORDINATES) : []) {
      manifest.dependencies.push({ name, version, scope, line });
    }
    // A list of dependencies may go on over several lines.
    if (!/[,(]$/.test(content.trimEnd())) configuration = undefined;
    const own = /^\s{0,8}group ?=? ?["']([\w.-]+)["']/.exec(content)?.[1];
    if (own) manifest.provides = { name: `${own}:${nameOf(folderOf(path))}`, line };
  }
  return manifest;
}

/** The name in a `settings.gradle`, which replaces the folder's name in the build script beside it. */
export function readGradleProjectName(text: string): string | undefined {
  return /^rootProject\.name ?= ?["']([\w.-]+)["']/m.exec(text)?.[1];
}

/** A version catalogue, such as `libs.versions.toml`. */
export function readGradleCatalogue(text: string): Manifest {
  const toml = readToml(text);
  const dependencies = toml
    .entries(tableAt(toml.fields, "libraries"))
    .flatMap(({ value, line }): Dependency[] => {
      const written =
        textAt(value) ??
        textAt(value, "module") ??
        `${textAt(value, "group") ?? ""}:${textAt(value, "name")}`;
      const [group, artifact, version = textAt(value, "version")] = written.split(":");
      return group ? [{ name: `${group}:${artifact}`, version, scope: "runtime", line }] : [];
    });
  return { dependencies };
}
