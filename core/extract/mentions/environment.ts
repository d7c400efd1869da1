import type { CodeFacts, Expr } from "../code.ts";
import type { Mention } from "./mention.ts";

/** The code that leads up to a variable's name in quotes. */
const READERS = [
  String.raw`(?:os\.|(?<!\.))environ(?:\[|\.get\(|\.setdefault\()|getenv\(`, // Python, C, PHP, Java
  String.raw`os\.(?:Getenv|LookupEnv)\(`, // Go
  String.raw`Platform\.environment\[|(?:String|bool|int)\.fromEnvironment\(`, // Dart
  String.raw`sys\.env(?:\.get(?:OrElse)?)?\(|Properties\.envOr(?:Else|None)\(`, // Scala
  String.raw`env::var(?:_os)?\(|(?:option_)?env!\(`, // Rust
  String.raw`System\.(?:get|fetch)_env!?\(`, // Elixir
  String.raw`ENV\[|ENV\.fetch\(`, // Ruby
  String.raw`_ENV\[|(?<![.>])env(?:\.(?:str|bool|int|list))?\(`, // PHP, Laravel, django-environ
  String.raw`GetEnvironmentVariable\(`, // .NET
  String.raw`Deno\.env\.get\(`,
  String.raw`processInfo\.environment\[`, // Swift
  String.raw`processInfo\]?[. ]environment\]?(?:\[| objectForKey: ?)`, // Objective-C
];
const READER = new RegExp(String.raw`\b(?:${READERS.join("|")})\s*$`);

/** A project's own reader, such as `getEnvInt`, `require_env` or `envbool`. It counts only with a name in capitals. */
const VERB = "(?:must|required?|optional|get|read|lookup|parse|from)";
const RESULT = "(?:bool(?:ean)?|int(?:eger)?|float|num(?:ber)?|str(?:ing)?|list|duration|secret|url|flag)";
const SUFFIX = `(?:${RESULT}|var(?:iable)?|value|as|or|with|default|throw)`;
const HELPER = new RegExp(
  String.raw`\b_?((?:(?:${VERB}|${RESULT})_?){0,3})env((?:_?${SUFFIX}){0,3})\(\s*$`,
  "i",
);

const NAME = /^[A-Za-z_]\w{0,99}$/;

export const isVariableName = (name: string) => NAME.test(name);

/** In place of a name: the line reads a variable whose name is no literal, or checks the whole environment. */
export const COMPUTED = "(computed)";
export const WHOLE = "(all)";

/** Starts at the letters `env`, which few places have. */
const INDIRECT = new RegExp(
  String.raw`env(?:(?<=[pP]arse\w{0,5}\(\s{0,40}(?:\{\s{0,40}\.{3})?process\.env|validate\w{0,4}\(process\.env)(?![.[\w])()|` +
    String.raw`(?:(?<=getenv|lookupenv)\(|(?<=process\??\.env|(?<![\w.])env|_env)(?:\?\.)?\[|(?<=\benv)(?:\.fetch|::var(?:_os)?|\.get)?\(|` +
    String.raw`iron(?:\[|\.get\(|mentVariable\())(?! ?["']\w{0,100}["'] ?[,)\]]|[)\s]))`,
  "gi",
);

/** The lines that `core/system/environment` must look at with value flow. */
export function indirectReads(text: string): Mention[] {
  const found: Mention[] = [];
  let [line, counted] = [1, 0];
  for (const { index, 1: whole } of text.matchAll(INDIRECT)) {
    for (; counted < index; counted++) if (text.charCodeAt(counted) === 10) line++;
    found.push({ kind: "environment", name: whole === undefined ? COMPUTED : WHOLE, line });
  }
  return found;
}

/** A WSGI request is called `environ` too. */
const WSGI_KEY = /^(?:HTTP|REQUEST|CONTENT|SERVER|REMOTE|SCRIPT|QUERY|PATH)_/;

/** Objects whose members are the variables. */
const HOLDERS = new Set(["process", "Bun", "import.meta"]);

export function isEnvironmentRead(before: string, name: string): boolean {
  const isRequest = WSGI_KEY.test(name) && /(?<!os\.)environ\S{0,12}$/.test(before);
  return NAME.test(name) && (READER.test(before) ? !isRequest : isHelperCall(before, name));
}

function isHelperCall(before: string, name: string): boolean {
  const [, prefix, suffix] = HELPER.exec(before) ?? [];
  // A bare `.env(` is how a command's builder sets a variable.
  return Boolean(prefix || suffix) && name === name.toUpperCase();
}

/** `process.env.NAME`, also through a local variable or destructuring. */
export function environmentMembers({ expressions, references }: CodeFacts): Mention[] {
  const isEnvironment = (expr: Expr) => {
    const member = expressions[expr];
    if (member?.kind !== "member" || member.name !== "env") return false;
    const holder = expressions[member.of];
    if (holder?.kind === "free" || holder?.kind === "bound") {
      const isOwn = holder.kind === "bound" && expressions[holder.of]?.kind === "declaration";
      return HOLDERS.has(holder.name) && !isOwn;
    }
    return false;
  };
  const found: Mention[] = [];
  for (const { target, line } of references) {
    const member = expressions[target];
    if (member?.kind === "member" && isEnvironment(member.of) && NAME.test(member.name)) {
      found.push({ kind: "environment", name: member.name, line });
    }
  }
  return found;
}
