import { JAVASCRIPT } from "../../base/languages.ts";
import type { ModuleFacts } from "../../extract/facts.ts";
import type { Ecosystem } from "../resolver.ts";

function namesAndImports({ exportedNames, imports }: ModuleFacts): string[] {
  return [...exportedNames, ...imports.map(({ specifier, form, names }) => `${specifier} ${form} ${names}`)];
}

function importsWithForms({ imports }: ModuleFacts): string[] {
  return imports.filter(({ form }) => form !== "").map(({ specifier, form }) => `${specifier} ${form}`);
}

/** One entry for each ecosystem. A resolver's code is loaded only for a workspace that needs it. */
export const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    languages: JAVASCRIPT,
    open: async (context) => (await import("./javascript/index.ts")).openJavaScript(context),
  },
  {
    languages: ["python"],
    open: async (context) => (await import("./python/index.ts")).openPython(context),
    surface: importsWithForms,
  },
  { languages: ["go"], open: async (context) => (await import("./go.ts")).openGo(context) },
  {
    languages: ["rust"],
    open: async (context) => (await import("./rust.ts")).openRust(context),
    surface: importsWithForms,
  },
  {
    languages: ["java", "kotlin"],
    open: async (context) => (await import("./jvm.ts")).openJvm(context),
    surface: ({ exportedNames }) => exportedNames,
  },
  {
    languages: ["csharp"],
    open: async (context) => (await import("./csharp.ts")).openCSharp(context),
    surface: namesAndImports,
  },
  {
    languages: ["php"],
    open: async (context) => (await import("./php.ts")).openPhp(context),
    surface: ({ exportedNames }) => exportedNames,
  },
  { languages: ["ruby"], open: async (context) => (await import("./ruby.ts")).openRuby(context) },
  {
    languages: ["c", "cpp"],
    open: async (context) => (await import("./c.ts")).openC(context),
    surface: namesAndImports,
  },
  { languages: ["swift"], open: async (context) => (await import("./swift.ts")).openSwift(context) },
];
