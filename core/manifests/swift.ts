import { folderOf, follow } from "../base/folders.ts";

const TARGET_START = /\.(?:target|testTarget|executableTarget|macro|plugin)\s{0,9}\(/;

/** The targets of a `Package.swift` that name a folder of their own. It is a program, which is searched and never run. */
export function readSwiftTargets(text: string, path: string): [folder: string, name: string][] {
  return text.split(TARGET_START).flatMap((call) => {
    const name = /^\s*name:\s*"([^"]+)"/.exec(call)?.[1];
    const written = /\bpath: ?"([^"\n]{1,300})"/.exec(call)?.[1];
    const folder = written === undefined ? undefined : follow(folderOf(path), written);
    return name && folder ? [[folder, name]] : [];
  });
}
