import type { Manifest } from "./manifest.ts";

const NAME = /^\w{1,40}\.name {0,80}= {0,80}["']([\w.+-]{1,100})["']/;
/** A subspec such as `Kit/Core` counts as its pod. */
const POD =
  /^(?:pod|[\w.]{1,60}\.dependency)[ (]{1,9}["']([\w.+-]{1,100})[\w/.+-]{0,100}["'](?:, {0,80}["']([^"']{1,80})["'])?/;
const FOR_TESTS = /^(?:target[ (]{1,9}\S{0,100}Tests?\b|\w{1,40}\.test_spec\b)/;

/** A Podfile and a podspec are Ruby programs. They are read and never run, so only what they spell out is found. */
export function readCocoaPods(text: string): Manifest {
  const manifest: Manifest = { dependencies: [] };
  /** The indentation of the block of tests that is open. */
  let testsAt: number | undefined;
  for (const [index, written] of text.split("\n").entries()) {
    const [content, line, indent] = [written.trim(), index + 1, written.search(/\S/)];
    if (FOR_TESTS.test(content)) testsAt ??= indent;
    else if (content === "end" && indent === testsAt) testsAt = undefined;
    const own = NAME.exec(content)?.[1];
    if (own) manifest.provides ??= { name: own, line };
    const [, name, version] = POD.exec(content) ?? [];
    if (name && name !== manifest.provides?.name)
      manifest.dependencies.push({
        name,
        version,
        scope: testsAt === undefined ? "runtime" : "development",
        line,
      });
  }
  return manifest;
}
