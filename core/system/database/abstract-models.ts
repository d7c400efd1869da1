// A row that is known only by an abstract base class belongs to the table of one of its subclasses.
import { cached } from "../../base/remember.ts";
import { isType } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import type { Models } from "./models.ts";
import type { Mapper, Model } from "./types.ts";

/** A base of more classes than this is that of all models, and says nothing of the table. */
const MAX_SUBCLASSES = 8;

const known = () => new Map<string, Model[]>();

/** The models under a class that is none itself. */
export function modelsUnder(models: Models, mapper: Mapper, base: Site): Model[] {
  const { flow, snapshot } = models;
  if (!mapper.classes?.abstract || models.atDeclaration(mapper, base)) return [];
  return cached(snapshot.memo(known), `${mapper.name} ${base.file.id} ${base.declaration}`, () => {
    const types = [base];
    for (const { file, declaration } of types) {
      for (const { from, relation, basis } of flow.binder.incoming(file, declaration))
        if (
          relation === "extends" &&
          basis === "proven" &&
          isType(snapshot.declarationAt(from)?.kind ?? "field")
        )
          types.push(from);
      if (types.length > MAX_SUBCLASSES + 1) return [];
    }
    return types.flatMap((type) => models.atDeclaration(mapper, type) ?? []);
  });
}
