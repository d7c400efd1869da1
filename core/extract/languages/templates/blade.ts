// Blade as PHP. A directive or a component becomes a call of a function whose name starts with `_`, for readers to find:
//
//   @include('a', $data)      _include('a', $data);
//   <x-a.b :user-id="$id">    _x('a.b', userId: $id);
//   <livewire:a.b>            _livewire('a.b');
//   wire:click="save"         $this->save();
import { words } from "../../../base/word-lists.ts";
import type { EmbeddingRules } from "../../walk/language.ts";
import { BladeSource } from "./blade-source.ts";
import { LiftedCode } from "./lifted.ts";

const CODE = [
  String.raw`(?<echo>@?(?:\{\{\{?|\{!!))`,
  String.raw`(?<block><\?(?:php\b|=))`,
  String.raw`<(?<tag>x[-:]|livewire:|flux:)(?<component>[\w.:-]{1,200})`,
  String.raw`(?:\bwire:(?!key|target|confirm|loading|dirty|current|sort:)[\w.:-]{1,80}=["']|(?:\$wire|@this)\.(?:\$?call\(["'])?)(?<action>[A-Za-z_]\w{0,80})`,
  String.raw`(?<![\w@])@(?<directive>\w{1,80})(?<bracket>[ \t]{0,40}\()?`,
].join("|");
/** A component's tag has bound attributes too, and ends at a `>` outside quotes. */
const IN_TAG = String.raw`${CODE}|(?<=\s):(?:\$(?<variable>\w{1,80})|(?<bound>\w[\w.:-]{0,80})=["'])|(?<mark>["'>])`;

const ECHO_ENDS: Record<string, string> = { "{{": "}}", "{{{": "}}}", "{!!": "!!}" };
/** Directives that take PHP, however it starts. */
const TAKE_CODE = words("if elseif unless isset empty foreach forelse for while switch case php use");
/** How the arguments of any other must start, which tells it from CSS's `@media (min-width: 9em)`. */
const STARTS_CODE = /^\s*(?:['"$[!\\)]|new\s|[\w\\]+(?:\(|::))/;
/** The directives that open a branch, by the directive that closes it. */
const BLOCKS = new Map([
  ["if", "endif"],
  ["foreach", "endforeach"],
  ["forelse", "endforelse"],
]);
/** What `$wire` has of its own. */
const WIRE_METHODS = words("call get set toggle on dispatch dispatchTo dispatchSelf entangle watch upload");
/** The grammar takes none of these as an argument's name. */
const KEYWORD = /^(?:\d|(?:list|new|print|clone|yield|(?:include|require)(?:_once)?)$)/i;

class BladeLifter {
  readonly #source: BladeSource;
  readonly #lifted: LiftedCode;
  /** The directives that close the open branches. */
  readonly #open: string[] = [];
  /** Inside a component's tag, with the quote that opened the attribute being read. */
  #tag: { quote: string } | undefined;

  constructor(template: string) {
    this.#source = new BladeSource(template);
    this.#lifted = new LiftedCode(this.#source.text);
  }

  lift(): string {
    const { text } = this.#source;
    const [inText, inTag] = [new RegExp(CODE, "g"), new RegExp(IN_TAG, "g")];
    this.#lifted.write(0, "<?");
    for (let at = 0; ; ) {
      const pattern = this.#tag ? inTag : inText;
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) break;
      at = this.#read(match.groups ?? {}, match.index, pattern.lastIndex);
    }
    this.#closeTag(text.length);
    this.#lifted.write(text.length, "}".repeat(this.#open.length));
    return this.#lifted.finish();
  }

  /** Each of these returns the offset at which to go on. */
  #read(found: Partial<Record<string, string>>, start: number, end: number): number {
    const { echo, block, tag, component, action, directive, bracket, variable, bound, mark } = found;
    if (echo) return this.#echo(echo, end);
    if (block) return this.#block(end, this.#source.endOfBlock(end));
    if (directive) return this.#directive(directive, start, end, bracket !== undefined);
    if (bound && !this.#tag?.quote) return this.#attribute(bound, start, end);
    if (variable) this.#lifted.write(start, `${argumentName(variable)}$${variable},`);
    else if (action) this.#action(action, start, end);
    else if (tag) this.#openTag(tag.slice(0, -1), component ?? "", start);
    else if (mark || bound) this.#mark(this.#source.text.charAt(end - 1), start);
    return end;
  }

  get #separator(): string {
    return this.#tag ? "," : ";";
  }

  #echo(opener: string, start: number): number {
    const closer = ECHO_ENDS[opener.replace("@", "")] ?? "";
    const end = this.#source.find(closer, start);
    if (end === undefined) return start;
    if (!opener.startsWith("@")) this.#expression(start, end);
    return end + closer.length;
  }

  #expression(start: number, end: number): void {
    const code = this.#source.text.slice(start, end).trimEnd();
    if (code === "") return;
    this.#lifted.copy(start, start + code.length - (code.endsWith(";") ? 1 : 0));
    this.#lifted.write(end, this.#separator);
  }

  #block(start: number, end: number): number {
    this.#closeTag(start);
    this.#lifted.copy(start, end);
    // A `case` may follow in the next block.
    if (!/[;:{]/.test(this.#source.text.slice(start, end).trimEnd().slice(-1))) this.#lifted.write(end, ";");
    return end;
  }

  #directive(written: string, start: number, opened: number, hasBracket: boolean): number {
    const { text } = this.#source;
    const name = written.toLowerCase();
    if (name === "php" && !hasBracket) {
      const end = this.#source.find("@endphp", opened);
      return end === undefined ? opened : this.#block(opened, end);
    }
    if (!this.#tag && name === this.#open.at(-1)) {
      this.#open.pop();
      this.#lifted.write(start, "}");
    } else if (!this.#tag && (name === "else" || name === "elseif") && this.#open.at(-1) === "endif")
      this.#lifted.write(start, hasBracket && name === "elseif" ? "}" : "}if(1){");
    const isCode = hasBracket && (TAKE_CODE.has(name) || STARTS_CODE.test(text.slice(opened, opened + 200)));
    const end = isCode ? this.#source.afterBrackets(opened - 1) : undefined;
    const isElseIf = !this.#tag && name === "elseif" && hasBracket && this.#open.at(-1) === "endif";
    if (isElseIf) this.#open.pop();
    if (end === undefined) return opened;

    const keyword = isElseIf ? "if" : name;
    const closer = BLOCKS.get(keyword);
    const declaration = declarationOf(name, text.slice(opened, end - 1));
    if (this.#tag && (declaration || keyword.startsWith("for"))) return end;
    if (declaration) this.#lifted.write(start, declaration);
    else {
      const isStatement = !this.#tag && (closer !== undefined || keyword === "for");
      this.#lifted.write(start, isStatement ? keyword.replace("forelse", "foreach") : `_${written}`);
      this.#lifted.copy(opened - 1, end);
      this.#lifted.write(end, isStatement && closer ? "{" : this.#separator);
      if (isStatement && closer) this.#open.push(closer);
    }
    return end;
  }

  /** A method or a property of the view's Livewire component. */
  #action(name: string, start: number, end: number): void {
    const { text } = this.#source;
    const prefix = text.slice(start, end - name.length);
    const isScript = prefix.endsWith(".");
    if (isScript && WIRE_METHODS.has(name)) return;
    const isCall = isScript ? text[end] === "(" : !/^wire:(?:model|show|text|bind)/.test(prefix);
    const at = Math.max(start, end - name.length - "$this->".length);
    this.#lifted.write(at, `$this->${name}${isCall ? "()" : ""}${this.#separator}`);
  }

  #openTag(kind: string, component: string, start: number): void {
    this.#closeTag(start);
    this.#lifted.write(start, `_${kind}('${component}',`);
    this.#tag = { quote: "" };
  }

  #attribute(name: string, start: number, opened: number): number {
    const end = this.#source.find(this.#source.text.charAt(opened - 1), opened);
    if (end === undefined) return opened;
    if (this.#source.text.slice(opened, end).trim() !== "") this.#lifted.write(start, argumentName(name));
    this.#expression(opened, end);
    return end + 1;
  }

  #mark(mark: string, at: number): void {
    if (!this.#tag) return;
    if (this.#tag.quote) this.#tag.quote = mark === this.#tag.quote ? "" : this.#tag.quote;
    else if (mark === ">") this.#closeTag(at);
    else this.#tag.quote = mark;
  }

  #closeTag(at: number): void {
    if (this.#tag) this.#lifted.write(at, ");");
    this.#tag = undefined;
  }
}

function argumentName(attribute: string): string {
  const name = attribute.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase());
  return KEYWORD.test(name) ? "" : `${name}:`;
}

/** The statement that `@use` or `@inject` stands for. */
function declarationOf(directive: string, written: string): string | undefined {
  if (directive !== "use" && directive !== "inject") return undefined;
  const plain = written
    .replace(/['"]|::class/g, "")
    .replace(/\s+/g, " ")
    .replaceAll("\\\\", "\\");
  const [first = "", second] = plain.split(",").map((part) => part.trim());
  if (directive === "use")
    return plain.includes("{") ? `use ${plain};` : `use ${first}${second ? ` as ${second}` : ""};`;
  // A service may also have a name that is no class.
  return /^\w+$/.test(first) && /^\\?[A-Z][\w\\]*$/.test(second ?? "")
    ? `$${first}=new ${second};`
    : undefined;
}

export const blade: EmbeddingRules = {
  embedded: (text) => ({ language: "php", text: new BladeLifter(text).lift() }),
};
