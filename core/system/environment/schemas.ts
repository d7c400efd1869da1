// A schema that `process.env` is checked against, as with zod, Joi, envalid and T3's `createEnv`.

import { groupBy } from "../../base/groups.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { usedBy } from "../../extract/code.ts";
import { WHOLE } from "../../extract/mentions/environment.ts";
import { mentionTerm } from "../../extract/mentions/mention.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { matchesIn } from "./spelled.ts";
import type { VariableRead, VariableReader } from "./types.ts";

const CHECKS = /^(?:(?:safeP|p)arse(?:Async)?|validate(?:Sync)?|cleanEnv|createEnv|parseEnv)$/;
const KEY =
  /(?:^|[{,]) {0,80}\t{0,20}["']?([A-Z][A-Z\d_]{0,99})["']?: (?!process\.env|import\.meta)[A-Za-z]/g;

export const schemas: VariableReader = {
  name: "environment-schemas",
  filters: [
    { languages: JAVASCRIPT, signs: ["createEnv", "cleanEnv"], terms: [mentionTerm("environment", WHOLE)] },
  ],
  async read(files, flow) {
    const { snapshot } = flow;
    const holders = new Set(files.flatMap((file) => [file, ...schemaFilesOf(flow, file)]));
    const declared: VariableRead[] = [];
    for (const file of holders) {
      for (const { written: name, line } of await matchesIn(snapshot, file, KEY)) {
        // A schema's entry is a call. Another table of capitals in the file holds plain values.
        const calls = [line, line + 1].some((at) => flow.code(file).callsOn(at).length > 0);
        if (calls) declared.push({ name, file: file.path, line, basis: "proven" });
      }
    }
    const names = groupBy(declared, ({ name }) => name);
    const users = filesWithAny(snapshot, "structure", Array.from(names.keys(), TERMS.mention));
    const uses = users
      .filter(({ language }) => JAVASCRIPT.includes(language))
      .flatMap((file) => {
        const { facts } = flow.code(file);
        return facts.references.flatMap((reference): VariableRead[] => {
          const member = flow.memberAt({ file, expr: usedBy(facts, reference) });
          const basis = member && names.has(member.name) && basisOf(flow, member.holder, holders);
          return basis ? [{ name: member.name, file: file.path, line: reference.line, basis }] : [];
        });
      });
    return [...declared, ...uses];
  },
};

function schemaFilesOf(flow: Flow, file: IndexedFile): IndexedFile[] {
  const checks = flow.code(file).calls.filter(({ name }) => CHECKS.test(name));
  return checks
    .filter(({ positional }) =>
      positional.some((it) => flow.origins(it).some((origin) => flow.nameAt(origin) === "env")),
    )
    .flatMap(({ receiver }) =>
      flow.origins(receiver).flatMap((origin) => (flow.callAt(origin) ? origin.file : [])),
    );
}

/** Whether an object is the checked environment. */
function basisOf(
  flow: Flow,
  holder: Origin,
  holders: ReadonlySet<IndexedFile>,
): VariableRead["basis"] | undefined {
  const origins = flow.origins(holder);
  const isChecked = (origin: Origin) =>
    holders.has(origin.file) && (flow.callAt(origin) || flow.code(origin.file).parameterAt(origin.expr));
  if (origins.some(isChecked)) return "proven";
  return /env|config|settings/i.test(flow.variableNameAt(holder)) ? "possible" : undefined;
}
