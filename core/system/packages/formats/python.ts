import { lineFinder } from "../../../base/lines.ts";
import { tableAt, textAt, textsAt } from "../../../link/manifests/data.ts";
import type { Dependency, Format } from "../types.ts";
import { readToml, type Toml } from "./toml.ts";

type Scope = Dependency["scope"];

/** `name[extras] >= 1 ; marker`. A URL, a path or an option is none. */
function requirement(text: string, scope: Scope, lineOf: (name: string) => number): Dependency[] {
  const [, name, rest = ""] =
    /^([A-Za-z\d][\w.-]*)(?:\[[^\]]*\])?(?=$|[\s<>=!~;(@])([^;#@\\]*)/.exec(text.trim()) ?? [];
  return name ? [{ name, version: rest.trim() || undefined, scope, line: lineOf(name) }] : [];
}

/** Poetry and Pipenv give a table from names to versions. */
function keyed({ lineOf }: Toml, table: object, scope: Scope): Dependency[] {
  return Object.entries(table)
    .filter(([name]) => name !== "python")
    .map(([name, details]) => ({
      name,
      version: textAt(details) ?? textAt(details, "version"),
      scope,
      line: lineOf(name),
    }));
}

export const pyproject: Format = {
  ecosystem: "pypi",
  read(text) {
    const toml = readToml(text);
    const { fields, lineOf } = toml;
    const [project, poetry] = [tableAt(fields, "project"), tableAt(fields, "tool", "poetry")];
    const name = textAt(project, "name") ?? textAt(poetry, "name");
    const groups = [tableAt(project, "optional-dependencies"), tableAt(fields, "dependency-groups")].flatMap(
      Object.values,
    );
    const poetryGroups = Object.values(tableAt(poetry, "group")).map((group) =>
      tableAt(group, "dependencies"),
    );
    const scripts = Object.entries({ ...tableAt(project, "scripts"), ...tableAt(poetry, "scripts") });
    return {
      provides: name === undefined ? undefined : { name, line: toml.lineOfName(name) },
      dependencies: [
        ...textsAt(project, "dependencies").flatMap((item) => requirement(item, "runtime", lineOf)),
        ...keyed(toml, tableAt(poetry, "dependencies"), "runtime"),
        ...groups
          .flatMap((group) => textsAt(group))
          .flatMap((item) => requirement(item, "development", lineOf)),
        ...[tableAt(poetry, "dev-dependencies"), ...poetryGroups].flatMap((group) =>
          keyed(toml, group, "development"),
        ),
      ],
      entries: scripts.map(([key, target]) => ({
        name: `command ${key}`,
        target: textAt(target) ?? "",
        line: lineOf(key),
      })),
    };
  },
};

export const pipfile: Format = {
  ecosystem: "pypi",
  read(text) {
    const toml = readToml(text);
    const section = (name: string, scope: Scope) => keyed(toml, tableAt(toml.fields, name), scope);
    return { dependencies: [...section("packages", "runtime"), ...section("dev-packages", "development")] };
  },
};

export const requirements: Format = {
  ecosystem: "pypi",
  read(text, path) {
    const scope = /(?:dev|test|doc|lint)[^/]*(?:\/requirements[^/]*)?$/.test(path)
      ? "development"
      : "runtime";
    return {
      dependencies: text.split("\n").flatMap((line, index) => requirement(line, scope, () => index + 1)),
    };
  },
};

/** It is read, never run, so only what it spells out is found. */
export const setupScript: Format = {
  ecosystem: "pypi",
  read(source) {
    const text = source.replace(/#.*/g, "");
    const lineAt = lineFinder(text);
    const start = Math.max(0, text.search(/\bsetup\(/));
    const name = /\bname ?= ?["']([\w.-]+)["']/.exec(text.slice(start));
    const list = /\binstall_requires ?= ?[[(]((?:"[^"\n]*"|'[^'\n]*'|[\s,])*)/.exec(text);
    const items = list ? [...list[0].matchAll(/"[^"]*"|'[^']*'/g)] : [];
    return {
      provides: name?.[1] ? { name: name[1], line: lineAt(start + name.index) } : undefined,
      dependencies: items.flatMap((item) =>
        requirement(item[0].slice(1, -1), "runtime", () => lineAt((list?.index ?? 0) + item.index)),
      ),
    };
  },
};

export const setupConfig: Format = {
  ecosystem: "pypi",
  read(text) {
    const declared: ReturnType<Format["read"]> = { dependencies: [] };
    let [section, key] = ["", ""];
    for (const [index, line] of text.split("\n").entries()) {
      const setting = /^(\w+) *=(.*)/.exec(line);
      if (line.startsWith("[")) [section, key] = [line.trim(), ""];
      else if (setting) key = setting[1]?.toLowerCase() ?? "";
      const value = (setting?.[2] ?? line).trim();
      const name = setting && section === "[metadata]" && key === "name" && /[\w.-]+/.exec(value)?.[0];
      if (name) declared.provides = { name, line: index + 1 };
      if (key === "install_requires")
        declared.dependencies.push(...requirement(value, "runtime", () => index + 1));
    }
    return declared;
  },
};
