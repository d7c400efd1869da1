import type { Binding, Site } from "../../link/bind/index.ts";
import { namedCalls } from "../../link/flow/references.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered } from "../analysis.ts";

const MAX_ALIASES = 64;

/** Whether a Python annotation does more than name a type: a framework runs what it holds to fill the parameter. */
export function isInjected(analysis: Analysis, { from, to, line }: Binding): boolean {
  if (from.file.language !== "python") return false;
  return linesWithBareDepends(analysis, from.file).has(line) || holdsCall(analysis, to);
}

/** `pager: Pager = Depends()` calls the annotation itself. */
const linesWithBareDepends = remembered(({ flow }, file: IndexedFile) => {
  const bare = namedCalls(flow.code(file)).filter(
    ({ name, positional }) => positional.length === 0 && /^(?:Depends|Security)$/.test(name),
  );
  return new Set(bare.map(({ line }) => line));
});

/** Whether it is an alias such as `Annotated[User, Depends(current_user)]`, or an alias for one. */
const holdsCall = remembered((analysis, alias: Site): boolean => {
  const aliases = new Set([alias]);
  for (const site of aliases) {
    const kind = analysis.snapshot.declarationAt(site)?.kind ?? "";
    if (!/^(?:type|constant|variable|field)$/.test(kind)) continue;
    if (analysis.binder.references(site.file, site.declaration).some(({ relation }) => relation === "calls"))
      return true;
    for (const { to } of analysis.binder.outgoing(site.file, site.declaration))
      if (aliases.size < MAX_ALIASES) aliases.add(to);
  }
  return false;
});
