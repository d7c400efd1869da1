// A macro may make an enum of endpoints from rows such as `ListBills(GET, "/bills")`. The rows are no Rust, so they
// are read as text.

import { addTo } from "../../../../base/groups.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext } from "../../framework.ts";

export const TABLE_FILES = /(endpoint|route|path|url)s?(\/mod)?\.rs$/;
const ENUM_OR_ROW =
  /^[ \t]{0,40}(?:pub\S{0,9} )?enum (\w+)|^[ \t]{0,40}([A-Z]\w{0,99}) ?(?:\(|=>?)[\s(]{0,80}(?:[\w:]{1,20},\s{0,80})?"(\/[^"\n]{0,400})"/gm;

export class VariantTables {
  readonly #flow: Flow;
  readonly #rows = new Map<string, { file: IndexedFile; type: string; path: string }[]>();

  constructor({ flow, configFiles }: RouteContext) {
    this.#flow = flow;
    for (const [file, text] of configFiles) {
      if (!TABLE_FILES.test(file.path)) continue;
      let type = "";
      for (const [, name, variant, path] of text.matchAll(ENUM_OR_ROW)) {
        type = name ?? type;
        if (variant && path) addTo(this.#rows, variant, { file, type, path });
      }
    }
  }

  /** For `Endpoint::ListBills.path()`, the path in the variant's row. The macro may add to the enum's name. */
  pathAt(value: Origin | undefined): string | undefined {
    const variant = this.#flow.memberAt(this.#flow.callAt(value)?.receiver);
    if (!value || !variant) return undefined;
    const owner = this.#flow.nameAt(variant.holder);
    const rows = (this.#rows.get(variant.name) ?? []).filter(({ type }) => owner.includes(type));
    const paths = new Set(closestTo(value.file, rows).map(({ path }) => path));
    return paths.size === 1 ? [...paths][0] : undefined;
  }
}
