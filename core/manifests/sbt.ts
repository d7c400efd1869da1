// An sbt build is a program. It is read and never run, so only what it spells out is found.

import type { Dependency, Manifest } from "./manifest.ts";

const COMMENT = /^[ \t]*\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|(?<!:)\/\/.*/gm;
const COORDINATES =
  /"([\w.-]{1,200})" {0,80}%{1,3} {0,80}"([\w.-]{1,200})"(?: {0,80}% {0,80}"([^"\s]{1,80})")?/g;
const FOR_DEVELOPMENT = /% {0,80}(?:Test\b|IntegrationTest\b|"(?:test|it)\b)|addSbtPlugin/;
const PROJECT =
  /\bval (`[\w-]{1,80}`|\w{1,80})(?:: Project)? {0,40}=\s{0,80}\(?(?:project\b(?:\s{0,80}\.?in[ (]{1,2}file\("([^"\n]{1,200})"\))?|Project\((?:id = )?"([\w-]{1,80})", (?:base = )?file\("([^"\n]{1,200})"\))/g;

export interface SbtBuild extends Manifest {
  /** The id of each project, and its folder from that of the build. */
  projects: { id: string; folder: string }[];
}

export function readSbt(text: string): SbtBuild {
  const code = text.replace(COMMENT, (comment) => comment.replace(/[^\n]+/g, ""));
  const lines = code.split("\n");
  const dependencies = lines.flatMap((content, index) => {
    const scope = FOR_DEVELOPMENT.test(content) ? "development" : "runtime";
    return Array.from(content.matchAll(COORDINATES), ([, group, artifact, version]): Dependency => {
      return { name: `${group}:${artifact}`, version, scope, line: index + 1 };
    });
  });
  const group = /\borganization {0,40}:= "([\w.-]{1,200})"/.exec(code)?.[1];
  const names = lines.flatMap((content, index) => {
    const name = /\bname {0,40}:= "([\w.-]{1,200})"/.exec(content)?.[1];
    return name ? { name: `${group}:${name.toLowerCase()}`, line: index + 1 } : [];
  });
  const projects = Array.from(code.matchAll(PROJECT), ([, name = "", folder, id, base]) => {
    const own = name.replaceAll("`", "");
    return { id: id ?? own, folder: base ?? folder ?? own };
  });
  // A build of several projects is no one package.
  return { provides: group && names.length === 1 ? names[0] : undefined, dependencies, projects };
}
