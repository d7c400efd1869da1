import { languagesOfFamily } from "../../base/languages.ts";
import { cached } from "../../base/remember.ts";
import type { Import } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, type Resolution, type Resolver } from "../resolver.ts";
import { NamespaceResolver } from "./namespaces.ts";

const MAX_PACKAGE_CLAUSES = 16;
const packageClauses = new WeakMap<readonly Import[], Import[]>();

class JvmResolver extends NamespaceResolver {
  /** Scala's imports may start from a package that the file lies in. */
  override resolve(from: IndexedFile, imported: Import): Resolution {
    if (from.language !== "scala" || imported.form === "package") return super.resolve(from, imported);
    const { specifier: written, form, names } = imported;
    const { imports } = this.context.factsOf(from);
    const around = cached(packageClauses, imports, () =>
      imports.filter((it) => it.form === "package").slice(0, MAX_PACKAGE_CLAUSES),
    );
    const inner = around.map(({ specifier }) => (written ? this.join(specifier, written) : specifier));
    // What is spelt like a package may be an object.
    const exists = (name: string) =>
      form === "object"
        ? this.candidates(from, name, names[0] ?? "").length > 0
        : this.namespace(from, name).status === "resolved";
    const specifier = [written, ...inner].findLast(exists);
    return specifier === undefined ? external() : super.resolve(from, { ...imported, specifier });
  }
}

/** Java, Kotlin and Scala share their packages, so each sees the others' declarations. */
export function openJvm(context: ResolutionContext): Resolver {
  return new JvmResolver(context, {
    languages: languagesOfFamily("jvm"),
    separator: ".",
    buildFile: /^(?:pom\.xml|build\.gradle(?:\.kts)?|build\.sbt)$/,
  });
}
