import type { Manifest } from "./manifest.ts";

const GEM =
  /^(?:gem|\w+\.add_(runtime_|development_)?dependency)[ (]+["']([\w.-]+)["'](?:, ?["']([^"']+)["'])?/;

/** A `Gemfile` or a gemspec. It is read and never run, so only what it spells out is found. */
export function readRuby(text: string): Manifest {
  const manifest: Manifest = { dependencies: [] };
  const blocks: boolean[] = [];
  for (const [index, written] of text.split("\n").entries()) {
    const [content, line] = [written.split("#", 1)[0]?.trim() ?? "", index + 1];
    const isForDevelopment =
      blocks.at(-1) === true || (/\bgroups?\b/.test(content) && /:(?:development|test)\b/.test(content));
    const [, kind, name, version] = GEM.exec(content) ?? [];
    const scope = isForDevelopment || kind === "development_" ? "development" : "runtime";
    if (name) manifest.dependencies.push({ name, version, scope, line });
    const own = /^\w+\.name *= *["']([\w.-]+)["']/.exec(content)?.[1];
    if (own) manifest.provides = { name: own, line };
    if (/ do(?: \|\w+\|)?$|^(?:if|unless|case) /.test(content)) blocks.push(isForDevelopment);
    else if (content === "end") blocks.pop();
  }
  return manifest;
}
