import { addTo } from "../../base/groups.ts";
import { keyedLines } from "../../link/flow/configured-paths.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { textOf } from "../../link/flow/strings.ts";
import { closestTo } from "../../store/closest.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { snakeCase } from "../naming.ts";
import { matchesIn } from "./spelled.ts";
import type { VariableRead, VariableReader } from "./types.ts";

const PROPERTIES = /(?:^|\/)(?:application|bootstrap)(?:-[\w.-]{1,60})?\.(?:ya?ml|properties)$/;
const PLACEHOLDER = /\$\{([A-Za-z][\w.-]{0,99})[:}]/g;
const BOUND = "ConfigurationProperties";
const VARIABLE = /^[A-Z][A-Z\d_]*$/;

/** The variable that overrides a property. */
const overriding = (property: string) => property.toUpperCase().replaceAll(/[.-]/g, "_");

/** Placeholders in the properties of Spring, Quarkus and Micronaut, and in the annotations that ask for those. */
export const spring: VariableReader = {
  name: "jvm-placeholders",
  filters: [
    { languages: ["yaml", "config"], path: PROPERTIES },
    { languages: ["java", "kotlin"], signs: ["Value", BOUND] },
  ],
  async read(files, flow) {
    const { snapshot } = flow;
    const reads: VariableRead[] = [];
    const byProperty = new Map<string, { file: IndexedFile; name: string }[]>();
    const add = (name: string, { path }: IndexedFile, line: number, ifSet = false) =>
      reads.push({ name, file: path, line, basis: "proven", ...(ifSet && { ifSet: true }) });

    for (const file of files.filter(({ path }) => PROPERTIES.test(path))) {
      const keys = new Map(
        keyedLines((await snapshot.read(file)) ?? "").map((it) => [it.line, it.keys.join(".")]),
      );
      for (const { written: name, line } of await matchesIn(snapshot, file, PLACEHOLDER)) {
        if (!VARIABLE.test(name)) continue;
        add(name, file, line);
        addTo(byProperty, overriding(keys.get(line) ?? ""), { file, name });
      }
      for (const [line, key] of keys) add(overriding(key), file, line, true);
    }
    for (const file of files.filter(({ path }) => !PROPERTIES.test(path))) {
      const annotations = /@(?:\w{1,10}:)?Value\(.{0,40}?\$\{([A-Za-z][\w.-]{0,99})[:}]/g;
      for (const { written, line } of [
        ...(await matchesIn(snapshot, file, annotations)),
        ...boundIn(flow, file),
      ]) {
        add(overriding(written), file, line, !VARIABLE.test(written));
        for (const { name } of closestTo(file, byProperty.get(overriding(written)) ?? []))
          add(name, file, line);
      }
    }
    return reads;
  },
};

/** The property that each field of a `@ConfigurationProperties` class is filled from. */
function boundIn(flow: Flow, file: IndexedFile): { written: string; line: number }[] {
  return flow.snapshot.declarations(file).flatMap((_, declaration) => {
    const type = { file, declaration };
    const mark = flow
      .decoratorsOf(type)
      .map((it) => flow.callAt(it))
      .find((it) => it?.name === BOUND);
    const prefix = mark && textOf(flow, flow.option(mark, "prefix", "value") ?? mark.positional[0]);
    return (prefix ? flow.membersOf(type) : []).flatMap((member) => {
      const { name = "", kind, line = 1 } = flow.snapshot.declarationAt(member) ?? {};
      return kind === "field" ? { written: `${prefix}.${snakeCase(name)}`, line } : [];
    });
  });
}
