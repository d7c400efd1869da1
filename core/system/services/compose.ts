import { folderOf, follow } from "../../base/folders.ts";
import { isTable, tableAt, textAt, valueAt } from "../../manifests/data.ts";
import type { Document } from "../../manifests/document.ts";
import { hostsIn, imageName } from "./addresses.ts";
import type { Service } from "./types.ts";

export function composeServices(document: Document, file: string): Service[] {
  /** Compose takes a map, or a list of `NAME=value`. */
  const pairs = (holder: unknown, separator: string) => {
    if (isTable(holder)) return document.entries(holder);
    return document.texts(Array.isArray(holder) ? holder : []).map(({ value: text, line }) => {
      const [name = "", ...rest] = text.split(separator);
      return { name, value: rest.join(separator), line };
    });
  };
  return document.entries(tableAt(document.fields, "services")).flatMap(({ name, value, line }) => {
    if (!isTable(value)) return [];
    const environment = pairs(value.environment, "=");
    const depends = [
      ...pairs(value.depends_on, ":"),
      ...pairs(value.links, ":"),
      ...environment.flatMap(({ name, value, line }) =>
        hostsIn(name, value).map((host) => ({ name: host, line })),
      ),
    ];
    const placed = (named: { name: string; line: number }) => ({ name: named.name, file, line: named.line });
    const [folder, image] = [
      builtFrom(valueAt(value, "build"), folderOf(file)),
      imageName(textAt(value, "image")),
    ];
    return { name, file, line, folder, image, sets: environment.map(placed), depends: depends.map(placed) };
  });
}

/** In a monorepo the context is often the root, and the Dockerfile lies with the service's code. */
function builtFrom(build: unknown, base: string): string | undefined {
  if (build === undefined) return undefined;
  const context = follow(base, typeof build === "string" ? build : (textAt(build, "context") ?? "."));
  const dockerfile = context && follow(context, textAt(build, "dockerfile") ?? "Dockerfile");
  return dockerfile && !/(?:^|\/)\.?(?:docker\w*|deploy\w*|build|infra)\//i.test(dockerfile)
    ? folderOf(dockerfile)
    : context;
}
