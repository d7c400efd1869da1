import { roleOf } from "../../../../base/file-role.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import type { Router } from "../../route-tree.ts";
import type { RegisterContext } from "./calls.ts";
import { routersBehind } from "./wrapped.ts";

/**
 * Go code may choose a handler by itself, in a `switch` over the path. A router that only such a `StripPrefix`
 * leads to has that prefix, and perhaps others before it.
 */
export function mountStripped(flow: BoundFlow, { tree, resolver }: RegisterContext): void {
  if (!tree.routes.some(({ file }) => file.language === "go")) return;
  const isMounted = (router: Router): boolean =>
    router.mounts.some(
      ({ parent, isCopy, file }) => roleOf(file.path) !== "test" && (!isCopy || isMounted(parent)),
    );
  const found = filesWithAny(flow.snapshot, "structure", [TERMS.mention("StripPrefix")])
    .filter(({ path }) => roleOf(path) !== "test")
    .flatMap((file) => flow.code(file).callsNamed("StripPrefix"))
    .flatMap((call) => routersBehind(resolver, flow, call).map((child) => ({ call, child })))
    .filter(({ child }) => !isMounted(child.root));
  for (const { call, child } of found) {
    const parent = tree.router(`around ${idOf(call)}`);
    parent.needsMount = true;
    resolver.maker.mount(child.root, { parent, prefix: child.stripped, file: call.file, line: call.line });
  }
}
