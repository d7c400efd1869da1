import { LANGUAGE_FILES, type Language } from "../base/languages.ts";

const NICKNAMES: Record<string, Language[]> = {
  typescript: ["typescript", "tsx"],
  ts: ["typescript", "tsx"],
  "c#": ["csharp"],
  "objective-c": ["objc"],
  notebooks: ["notebook"],
  php: ["php", "blade"],
  razor: ["razor", "cshtml"],
  shell: ["shell", "fish"],
  terraform: ["terraform", "hcl"],
  json: ["json", "notebook"],
  template: ["template", "erb", "ejs", "haml"],
  golang: ["go"],
};

const bySpelling = new Map(
  LANGUAGE_FILES.flatMap(([language, files]) => files.split(" ").map((spelling) => [spelling, language])),
);

/** `head` is the start of the file, which is read only for a `#!` line. */
export function languageOf(path: string, head: Uint8Array): Language {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const dot = name.lastIndexOf(".");
  const extension = dot > 0 ? name.slice(dot + 1) : "";
  const doubleExtension = dot > 0 ? name.slice(name.lastIndexOf(".", dot - 1) + 1) : "";
  const named = bySpelling.get(`=${name}`) ?? bySpelling.get(doubleExtension) ?? bySpelling.get(extension);
  if (named) return named;
  const interpreter = interpreterOf(head);
  if (interpreter !== undefined) return bySpelling.get(`!${interpreter}`) ?? "unknown";
  if (name.startsWith(".")) return "config";
  if (extension === "") return "text";
  return name.startsWith("dockerfile.") ? "dockerfile" : "unknown";
}

/** The languages that a user means by a name or an extension. */
export function languagesNamed(userWord: string): Language[] {
  const word = userWord.toLowerCase().replace(/^\./, "");
  if (Object.hasOwn(NICKNAMES, word)) return [...(NICKNAMES[word] ?? [])];
  const named = LANGUAGE_FILES.find(([language]) => language === word)?.[0];
  const language = named ?? bySpelling.get(word) ?? bySpelling.get(`!${word}`);
  return language ? [language] : [];
}

/** The program of a `#!` line, without folder and version: "python" for `/usr/bin/env -S python3.12 -u`. */
function interpreterOf(head: Uint8Array): string | undefined {
  if (!head.subarray(0, 8).includes("#".charCodeAt(0))) return undefined;
  const line = new TextDecoder().decode(head.subarray(0, 200)).split("\n", 1)[0] ?? "";
  if (!line.startsWith("#!")) return undefined;
  const words = line.slice(2).trim().split(/\s+/);
  const programs = words.filter((word) => !/^-|=/.test(word)).map((word) => word.split("/").at(-1) ?? "");
  const program = programs.find((word) => word !== "env") ?? "";
  return /^[a-z-]*/.exec(program.toLowerCase())?.[0];
}
