import { foldersUpFrom, inFolder } from "../../base/folders.ts";
import { exportedBy } from "./exports.ts";
import type { Entity, Unit, Values } from "./model.ts";
import { enclosingMember } from "./names.ts";
import { NONE } from "./values.ts";

/** The pytest fixture that fills a parameter of declaration `owner`: in its class, its file, or a conftest.py. */
export function fixtureNamed(unit: Unit, name: string, owner: number): Values {
  const { world } = unit;
  // A fixture that asks for its own name means the one that it replaces.
  const fixtures = (values: Values) =>
    values.filter(
      (value) => value.kind === "named" && value.entity !== unit.entity(owner) && isFixture(value.entity),
    );
  const members = fixtures(enclosingMember(unit, name, owner));
  if (members.length > 0) return members;
  const paths = foldersUpFrom(unit.folder).map((folder) => inFolder(folder, "conftest.py"));
  for (const file of [unit.file, ...paths.map((path) => world.snapshot.fileAt(path))]) {
    if (!file || file.repo !== unit.file.repo) continue;
    const found = fixtures(exportedBy(world, [file], name));
    if (found.length > 0) return found;
  }
  return NONE;
}

function isFixture({ unit, definition }: Entity): boolean {
  return definition.decorators.some((decorator) => {
    const call = unit.at(decorator);
    const callee = call.kind === "call" ? unit.at(call.of) : call;
    return "name" in callee && callee.name === "fixture";
  });
}
