import { blank } from "../../walk/rules.ts";
import { repair as repairC } from "../c/repair.ts";

const ARGUMENTS = String.raw`\((?:"[^"\n]{0,400}"|[^()"]|\((?:[^()]|\([^()]{0,99}\)){0,200}\)){0,400}\)`;
/** Matches directives and comments too, so that they are left as they are. */
const APPLE_MACRO = new RegExp(
  String.raw`^[ \t]{0,20}#(?:\\\r?\n|.)*|//.*|\b((?:NS|CF|API|UI|UIKIT|APPKIT|FOUNDATION|OBJC|DEPRECATED|UNAVAILABLE)_[A-Z_]{3,60}|__(?:deprecated\w{0,9}|unused|kindof|nullable|nonnull|(?:IOS|TVOS|WATCHOS|OSX|API)_\w{1,30}))\b(?: ?${ARGUMENTS})?`,
  "gm",
);
const CONSTANT_MACRO =
  /^UI_USER|^OBJC_ASSOC|_(?:VERSION|LOCK|UNLOCK)(?:_|$)|^NS_(?:VALUERETURN|DURING|HANDLER)/;
const ENUM = /\btypedef\s{1,20}(?:NS|CF)_(?:\w{1,9}_)?(?:ENUM|OPTIONS) ?\([\w ]{1,80}, {0,9}(\w{1,99}) ?\)/g;
/** A macro between the end of a method's or a property's declaration and its `;` or body. */
const TRAILING_MACRO = new RegExp(
  String.raw`(?<=\w) {1,20}(?:[A-Z][A-Z0-9]{0,30}_[A-Z0-9_]{1,60}|__attribute__)(?:${ARGUMENTS})?(?= {0,80}(?:[;{]|$))`,
  "g",
);

const padded = (start: string, replaced: string) => start + blank(replaced.slice(start.length));

/** Rewrites the macros and qualifiers of Apple's headers as plain C. The grammar misreads many without an error. */
export function prepare(text: string): string {
  return (
    text
      .replace(ENUM, (whole, name: string) => {
        const at = whole.lastIndexOf(name);
        return padded("enum", whole.slice(0, at)) + padded(name, whole.slice(at));
      })
      .replace(APPLE_MACRO, (whole, name: string | undefined) => {
        if (name === undefined || CONSTANT_MACRO.test(name)) return whole;
        if (/_(?:EXPORT|EXTERN)$/.test(name)) return padded("extern", whole);
        return name.endsWith("_INLINE") ? padded("inline", whole) : blank(whole);
      })
      .replace(
        /\b(?:nonnull|nullable|null_unspecified|IBOutlet|IBInspectable)(?= +\w)|\bIB_DESIGNABLE\b/g,
        blank,
      )
      // A variable that holds a block is declared as a pointer to a function is.
      .replace(/(?<=\( ?)\^(?=[\w ]{0,120}\) {0,4}\()/g, "*")
  );
}

export function repair(text: string): string {
  const plain = prepare(text)
    .replace(/^(?:[-+] ?\(|@property\b).{0,600}/gm, (line) => line.replace(TRAILING_MACRO, blank))
    // The grammar takes no space after an import's path, so it is moved before it.
    .replace(/^(#import)( {0,9}[<"][^>"\n]{1,300}[>"])([ \t]+)/gm, "$1$3$2")
    // The grammar takes no directive among a class's members or inside a message. Most branches can stand together.
    .replace(/^[ \t]{0,80}#[ \t]{0,20}(?:pragma|warning|error)\b.*/gm, blank);
  return repairC(plain).replace(/^[ \t]{0,80}#[ \t]{0,20}(?:if|el|endif)(?:\\\r?\n|.)*/gm, blank);
}
