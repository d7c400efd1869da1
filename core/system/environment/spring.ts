import { addTo } from "../../base/groups.ts";
import { keyedLines } from "../../link/flow/configured-paths.ts";
import { closestTo } from "../../store/closest.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { matchesIn } from "./spelled.ts";
import type { VariableRead, VariableReader } from "./types.ts";

const PROPERTIES = /(?:^|\/)(?:application|bootstrap)(?:-[\w.-]{1,60})?\.(?:ya?ml|properties)$/;
const PLACEHOLDER = /\$\{([A-Za-z][\w.-]{0,99})[:}]/g;
const VARIABLE = /^[A-Z][A-Z\d_]*$/;

/** The variable that overrides a property. */
const overriding = (property: string) => property.toUpperCase().replaceAll(/[.-]/g, "_");

/** Placeholders in the properties of Spring, Quarkus and Micronaut, and in the annotations that ask for those. */
export const spring: VariableReader = {
  name: "jvm-placeholders",
  filters: [
    { languages: ["yaml", "config"], path: PROPERTIES },
    { languages: ["java", "kotlin"], signs: ["Value"] },
  ],
  async read(files, { snapshot }) {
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
      for (const { written, line } of await matchesIn(snapshot, file, annotations)) {
        add(overriding(written), file, line, !VARIABLE.test(written));
        for (const { name } of closestTo(file, byProperty.get(overriding(written)) ?? []))
          add(name, file, line);
      }
    }
    return reads;
  },
};
