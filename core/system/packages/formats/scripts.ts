// Manifests that are programs. They are read, never run, so only what they spell out is found.

import { folderOf, nameOf } from "../../../base/folders.ts";
import { tableAt, textAt } from "../../../link/manifests/data.ts";
import { directives } from "../../../link/manifests/go.ts";
import type { Declared, Dependency, Format } from "../types.ts";
import { readToml } from "./toml.ts";

export const goModule: Format = {
  ecosystem: "go",
  read(text) {
    const lines = text.split("\n");
    const declared: Declared = { dependencies: [] };
    for (const { words, line } of directives(text)) {
      const [verb, name = "", version] = words;
      const scope = lines[line - 1]?.includes("// indirect") ? "indirect" : "runtime";
      if (verb === "module") declared.provides = { name, line };
      if (verb === "require") declared.dependencies.push({ name, version, scope, line });
    }
    return declared;
  },
};

const CONFIGURATION =
  /(?:^|\{)\s{0,40}(\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|[rR]untime|Processor)|kapt|ksp|classpath)\b/;
const COORDINATES = /["']([\w.-]+:[\w.-]+)(?::([^"'\s]+))?["']/g;
const NAMED_COORDINATES =
  /\bgroup ?[:=] ?["']([\w.-]+)["'], ?name ?[:=] ?["']([\w.-]+)["'](?:, ?version ?[:=] ?["']([^"']+))?/;

export const gradle: Format = {
  ecosystem: "maven",
  read(text, path) {
    const declared: Declared = { dependencies: [] };
    const code = text.replace(/^[ \t]*\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|(?<!:)\/\/.*/gm, (comment) =>
      comment.replace(/[^\n]+/g, ""),
    );
    let configuration: string | undefined;
    for (const [index, content] of code.split("\n").entries()) {
      const line = index + 1;
      configuration = CONFIGURATION.exec(content)?.[1] ?? configuration;
      const scope = /test|classpath|processor|kapt|ksp/i.test(configuration ?? "")
        ? "development"
        : "runtime";
      const [, group, artifact, version] = NAMED_COORDINATES.exec(content) ?? [];
      if (configuration && group)
        declared.dependencies.push({ name: `${group}:${artifact}`, version, scope, line });
      for (const [, name = "", version] of configuration ? content.matchAll(COORDINATES) : []) {
        declared.dependencies.push({ name, version, scope, line });
      }
      // A list of dependencies may go on over several lines.
      if (!/[,(]$/.test(content.trimEnd())) configuration = undefined;
      const own = /^\s{0,8}group ?=? ?["']([\w.-]+)["']/.exec(content)?.[1];
      if (own) declared.provides = { name: `${own}:${nameOf(folderOf(path))}`, line };
    }
    return declared;
  },
};

/** It provides nothing by itself: its name replaces the folder's in the build file beside it. */
export function gradleProjectName(settings: string): string | undefined {
  return /^rootProject\.name ?= ?["']([\w.-]+)["']/m.exec(settings)?.[1];
}

export const gradleCatalogue: Format = {
  ecosystem: "maven",
  read(text) {
    const { fields } = readToml(text);
    const lines = new Map(text.split("\n").map((line, index) => [line.split("=", 1)[0]?.trim(), index + 1]));
    const dependencies = Object.entries(tableAt(fields, "libraries")).flatMap(
      ([alias, details]): Dependency[] => {
        const written =
          textAt(details) ??
          textAt(details, "module") ??
          `${textAt(details, "group") ?? ""}:${textAt(details, "name")}`;
        const [group, artifact, version = textAt(details, "version")] = written.split(":");
        return group
          ? [{ name: `${group}:${artifact}`, version, scope: "runtime", line: lines.get(alias) ?? 1 }]
          : [];
      },
    );
    return { dependencies };
  },
};

const GEM =
  /^(?:gem|\w+\.add_(runtime_|development_)?dependency)[ (]+["']([\w.-]+)["'](?:, ?["']([^"']+)["'])?/;

/** A `Gemfile` or a gemspec. */
export const rubygems: Format = {
  ecosystem: "rubygems",
  read(text) {
    const declared: Declared = { dependencies: [] };
    const blocks: boolean[] = [];
    for (const [index, written] of text.split("\n").entries()) {
      const [content, line] = [written.split("#", 1)[0]?.trim() ?? "", index + 1];
      const isForDevelopment =
        blocks.at(-1) === true || (/\bgroups?\b/.test(content) && /:(?:development|test)\b/.test(content));
      const [, kind, name, version] = GEM.exec(content) ?? [];
      const scope = isForDevelopment || kind === "development_" ? "development" : "runtime";
      if (name) declared.dependencies.push({ name, version, scope, line });
      const own = /^\w+\.name *= *["']([\w.-]+)["']/.exec(content)?.[1];
      if (own) declared.provides = { name: own, line };
      if (/ do(?: \|\w+\|)?$|^(?:if|unless|case) /.test(content)) blocks.push(isForDevelopment);
      else if (content === "end") blocks.pop();
    }
    return declared;
  },
};
