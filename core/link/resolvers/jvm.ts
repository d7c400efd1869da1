import { languagesOfFamily } from "../../base/languages.ts";
import type { ResolutionContext } from "../context.ts";
import type { Resolver } from "../resolver.ts";
import { NamespaceResolver } from "./namespaces.ts";

/** Java and Kotlin share their packages, so each sees the other's declarations. */
export function openJvm(context: ResolutionContext): Resolver {
  return new NamespaceResolver(context, {
    languages: languagesOfFamily("jvm"),
    separator: ".",
    buildFile: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
  });
}
