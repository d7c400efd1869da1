import { lineFinder } from "../../base/lines.ts";
import type { Import } from "../facts.ts";
import type { ScannerRules } from "../walk/language.ts";

/** A comment, string or URL, which is skipped; or what comes before a file's name. */
const TOKEN =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"[^"\n]*"?|'[^'\n]*'?|url\([^)\n]*|(@(?:import|use|forward|require)\b(?: ?\([\w ,-]{1,60}\))?|\bcomposes:[\w ,-]{1,200} from\b)/g;
/** A file's name, and the comma before another. Only the indented syntax leaves out the quotes. */
const NAME =
  /\s{0,80}(?:url\( ?)?(?:"([^"\n]{1,300})"|'([^'\n]{1,300})'|(?!global\b)([\w.~@/:-]{1,300}))\)?( ?,)?/y;

/** CSS, Sass, Less and Stylus. Only the files that they load are read. */
export const stylesheet: ScannerRules = {
  scan: () => [],
  imports(text) {
    const lineAt = lineFinder(text);
    const imports: Import[] = [];
    TOKEN.lastIndex = 0;
    for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
      for (let hasMore = token[1] !== undefined; hasMore; ) {
        NAME.lastIndex = TOKEN.lastIndex;
        const [whole, double, single, bare, comma] = NAME.exec(text) ?? [];
        const specifier = double ?? single ?? bare;
        if (!whole || !specifier) break;
        TOKEN.lastIndex = NAME.lastIndex;
        hasMore = comma !== undefined;
        if (specifier.includes("{")) continue;
        imports.push({
          specifier,
          kind: "side-effect",
          line: lineAt(NAME.lastIndex - 1),
          names: [],
          form: "",
        });
      }
    }
    return imports;
  },
};
