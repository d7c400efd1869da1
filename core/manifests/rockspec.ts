import type { Manifest } from "./manifest.ts";

export interface Rockspec extends Manifest {
  /** By module, the file that the rock installs as it, from the top of its sources. */
  modules: Map<string, string>;
}

const MODULE = /(?:\[["']([\w.-]{1,200})["']\]|\b(\w{1,80})) {0,80}= {0,80}["']([\w./-]{1,300}\.lua)["']/g;
/** The start or end of a list of dependencies, or a string. */
const TOKEN =
  /\b(test_|build_)?dependencies {0,80}= {0,80}(?=\{|$)|[{}]|["']([\w./-]{1,80}) ?([^"']{0,80})["']/g;

/** A rockspec is a Lua program. It is read and never run, so only what it spells out is found. */
export function readRockspec(text: string): Rockspec {
  const rockspec: Rockspec = { dependencies: [], modules: new Map() };
  let scope: "runtime" | "development" | undefined;
  let depth = 0;
  for (const [index, written] of text.split("\n").entries()) {
    const [content, line] = [written.split("--", 1)[0]?.trim() ?? "", index + 1];
    const own = /^(?:package|local package_name) {0,80}= {0,80}["']([\w.-]+)["']/.exec(content)?.[1];
    if (own) rockspec.provides = { name: own.toLowerCase(), line };
    for (const [, quoted, bare, path = ""] of content.matchAll(MODULE))
      rockspec.modules.set(quoted ?? bare ?? "", path);
    for (const [token, purpose, name, version] of content.matchAll(TOKEN)) {
      if (token === "{") depth++;
      else if (token === "}") scope = --depth > 0 ? scope : undefined;
      else if (name === undefined) scope = purpose ? "development" : "runtime";
      else if (scope && name !== "lua")
        rockspec.dependencies.push({ name: name.toLowerCase(), version: version || undefined, scope, line });
    }
  }
  return rockspec;
}
