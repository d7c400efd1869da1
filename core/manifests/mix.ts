import type { Manifest } from "./manifest.ts";

/** A tuple that starts with an atom, with the version and the options after it. */
const DEPENDENCY =
  /\{\s{0,80}:([a-z]\w{0,80})\s{0,80},\s{0,80}(?:"([^"\n]{0,80})"|(?=[a-z_]{1,20}: |@))([^{}]{0,400})\}/g;
const FUNCTION = /^[ \t]{0,8}defp? (\w{1,80})/;
const ONLY = /\bonly: (\[[^\]]{0,80}\]|:\w{1,40})/;

/** A `mix.exs`. It is read and never run, so only the tuples in functions named like `deps` are found. */
export function readMix(text: string): Manifest {
  const manifest: Manifest = { dependencies: [] };
  let owner = "";
  const listed = text.split("\n").map((written, index) => {
    const content = written.replace(/(?:^|\s)#(?!\{).*/, "");
    owner = FUNCTION.exec(content)?.[1] ?? owner;
    const own = /(?:\bapp:|@app) :(\w+)/.exec(content)?.[1];
    if (own) manifest.provides ??= { name: own, line: index + 1 };
    return /dep|^project$/.test(owner) ? content : "";
  });
  const source = listed.join("\n");
  let [line, counted] = [1, 0];
  for (const { index, 1: name = "", 2: version, 3: options = "" } of source.matchAll(DEPENDENCY)) {
    for (; counted < index; counted++) if (source[counted] === "\n") line++;
    // Other tuples, such as `{:ok, "text"}`, have no version and no source.
    if (version !== undefined && !/^[\d~<>=]/.test(version)) continue;
    const isForDevelopment = ONLY.exec(options)?.[1]?.includes(":prod") === false;
    manifest.dependencies.push({ name, version, scope: isForDevelopment ? "development" : "runtime", line });
  }
  return manifest;
}
