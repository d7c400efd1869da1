// Finds the files that may use a table, so that its edges need no look at all the others.

import { isType } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import { basesOf } from "../../link/flow/classes.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { pluralSnakeCase, snakeCase } from "../naming.ts";
import { modelsUnder } from "./abstract-models.ts";
import { repositoryNames } from "./guesses.ts";
import { appliesTo } from "./mappers.ts";
import { ModelValues } from "./model-values.ts";
import type { Models } from "./models.ts";
import { constantsSpelling, filesSpelling } from "./prefilter.ts";
import type { Mapper, Model } from "./types.ts";

/** The files that name a model or a relation to it, or anything that holds or returns its queries or rows. */
export function modelUsers(models: Models, named: readonly Model[]): Set<IndexedFile> {
  const mappers = new Set(named.map(({ mapper }) => mapper));
  return new Set(
    [...mappers].flatMap((mapper) => [
      ...usersThrough(
        models,
        mapper,
        named.filter((it) => it.mapper === mapper),
      ),
    ]),
  );
}

function usersThrough(models: Models, mapper: Mapper, own: readonly Model[]): Set<IndexedFile> {
  const { snapshot, flow } = models;
  const table = own[0]?.name.toLowerCase() ?? "";
  const found = new Set<IndexedFile>();
  const seen = new Set<string>();
  const add = (files: readonly IndexedFile[]) => {
    for (const file of files) if (appliesTo(snapshot, mapper, file)) found.add(file);
  };
  const addName = (name: string | undefined) => {
    if (!name || seen.has(name)) return;
    seen.add(name);
    add(filesWithAny(snapshot, "structure", [TERMS.mention(name)]));
  };

  for (const model of own) {
    const { file, symbol, aliases = [], expr } = model;
    add([file]);
    for (const name of [symbol, mapper.member?.nameOf(model), ...aliases]) addName(name);
    if (mapper.queriesClasses)
      add(filesWithAny(snapshot, "structure", namesInDecorators(models, model).map(TERMS.type)));
    if (symbol && mapper.classes) for (const name of repositoryNames(symbol)) addName(name);
    if (models.userModel(mapper, file) === model) addName("get_user_model");
    // A variable, a string or a default export stands for the model without being a mention of it.
    if (symbol && (mapper.guessesRows || mapper.queriesClasses)) {
      const names = [snakeCase(symbol), pluralSnakeCase(symbol), `${snakeCase(symbol)}s`];
      const words = names.flatMap((name) => [name, name.replaceAll("_", ""), `current_${name}`]);
      add(filesWithAny(snapshot, "text", words));
    }
    if (expr === undefined || !symbol || model.defines)
      add([...flow.importTable.importersOf(file.id)].map((id) => snapshot.file(id)));
    for (const base of expr === undefined ? basesOf(flow, model) : [])
      if (modelsUnder(models, mapper, base).length > 0) {
        add([base.file]);
        addName(snapshot.declarationAt(base)?.name);
      }
    // Its mixins, managers and repositories need not name it.
    if (expr === undefined && mapper.companions)
      add(flow.binder.outgoing(file).flatMap(({ to, basis }) => (basis === "proven" ? to.file : [])));
  }
  for (const name of models.relations(mapper).namesLeadingTo(table)) addName(name);

  // The set grows while it is walked.
  for (const file of found) {
    for (const [declaration, { name, kind, container }] of snapshot.declarations(file).entries()) {
      if (seen.has(name)) continue;
      const value = new ModelValues(models, mapper).heldBy({ file, declaration });
      if (value?.model.name.toLowerCase() !== table) continue;
      addName(name);
      if (isType(kind) || !container)
        add([...flow.importTable.importersOf(file.id)].map((id) => snapshot.file(id)));
    }
  }
  return found;
}

/** The classes that a model's annotations name in strings, such as its repository. */
function namesInDecorators({ flow }: Models, model: Model): string[] {
  return flow
    .decoratorsOf(model)
    .flatMap((it) => flow.code(it.file).entriesAmong(flow.callAt(it)?.items ?? []))
    .flatMap(({ value }) => flow.literalAt(value)?.split("\\").at(-1) ?? []);
}

/** The files that spell a table's name in some form, or use a constant that does. */
export function nameUsers({ snapshot }: Models, names: readonly string[]): Set<IndexedFile> {
  return new Set(
    names.flatMap((name) =>
      filesSpelling(snapshot, name).flatMap((file) => [
        file,
        ...filesWithAny(snapshot, "structure", constantsSpelling(snapshot, file, name).map(TERMS.mention)),
      ]),
    ),
  );
}
