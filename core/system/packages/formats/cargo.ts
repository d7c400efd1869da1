import { tableAt, textAt } from "../../../link/manifests/data.ts";
import type { Dependency, Format } from "../types.ts";
import { readToml } from "./toml.ts";

const SECTIONS = {
  dependencies: "runtime",
  "dev-dependencies": "development",
  "build-dependencies": "development",
} as const;

export const cargo: Format = {
  ecosystem: "cargo",
  read(text) {
    const { fields, lineOf, lineOfName } = readToml(text);
    const name = textAt(fields, "package", "name");
    const holders = [fields, fields.workspace, ...Object.values(tableAt(fields, "target"))];
    const dependencies = Object.entries(SECTIONS).flatMap(([section, scope]) =>
      holders
        .flatMap((holder) => Object.entries(tableAt(holder, section)))
        .map(([key, details]): Dependency => {
          const version = textAt(details) ?? textAt(details, "version");
          return { name: textAt(details, "package") ?? key, version, scope, line: lineOf(key) };
        }),
    );
    return { provides: name === undefined ? undefined : { name, line: lineOfName(name) }, dependencies };
  },
};
