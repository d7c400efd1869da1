import { isType } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import { hierarchyOf } from "../../link/flow/classes.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { textOf } from "../../link/flow/strings.ts";
import type { VariableRead, VariableReader } from "./types.ts";

const BASE = "BaseSettings";

/** Each field of pydantic's settings reads the variable of its name. */
export const pydantic: VariableReader = {
  name: "pydantic-settings",
  filters: [{ languages: ["python"], signs: [BASE, "SettingsConfigDict"] }],
  read: (files, flow) =>
    files.flatMap((file) =>
      flow.snapshot
        .declarations(file)
        .flatMap(({ kind }, declaration) => (isType(kind) ? readsOf(flow, { file, declaration }) : [])),
    ),
};

function readsOf(flow: Flow, type: Site): VariableRead[] {
  const hierarchy = [...hierarchyOf(flow, type)];
  const bases = hierarchy.flatMap((owner) => flow.writtenBasesOf(owner));
  if (!bases.some((base) => flow.calledNameAt(base) === BASE)) return [];
  const prefix = hierarchy.map((owner) => prefixOf(flow, owner)).find((it) => it !== undefined) ?? "";
  return flow.membersOf(type).flatMap((member): VariableRead[] => {
    const { name = "", kind = "class", line = 1 } = flow.snapshot.declarationAt(member) ?? {};
    if (kind === "method" || isType(kind) || /^(?:_|model_config$)/.test(name)) return [];
    const field = flow.madeBy(flow.valueOf(member));
    const given =
      field?.name === "Field" ? flow.option(field, "validation_alias", "alias", "env") : undefined;
    const aliases = flow.madeBy(given)?.positional ?? flow.items(given);
    const names = given ? aliases.flatMap((alias) => textOf(flow, alias) ?? []) : [prefix + name];
    // Case is ignored, and variables are written in capitals.
    return names.map((it) => ({ name: it.toUpperCase(), file: type.file.path, line, basis: "proven" }));
  });
}

function prefixOf(flow: Flow, type: Site): string | undefined {
  const named = (owner: Site | undefined, name: string) =>
    owner && flow.membersOf(owner).find((it) => flow.snapshot.declarationAt(it)?.name === name);
  const inClass = named(named(type, "Config"), "env_prefix");
  if (inClass) return textOf(flow, flow.valueOf(inClass));
  const config = named(type, "model_config");
  const value = config && flow.valueOf(config);
  const call = flow.madeBy(value);
  return textOf(flow, call ? flow.option(call, "env_prefix") : flow.entry(value, "env_prefix"));
}
