import type { ParsedLanguage } from "../../base/languages.ts";
import type { ModuleFacts } from "../../extract/facts.ts";
import type { ResolverEntry } from "../resolver.ts";

function namesAndImports({ exportedNames, imports }: ModuleFacts): string[] {
  return [...exportedNames, ...imports.map(({ specifier, form, names }) => `${specifier} ${form} ${names}`)];
}

function importsWithForms({ imports }: ModuleFacts): string[] {
  return imports.filter(({ form }) => form !== "").map(({ specifier, form }) => `${specifier} ${form}`);
}

const javascript: ResolverEntry = {
  open: async (context) => (await import("./javascript/index.ts")).openJavaScript(context),
};
const python: ResolverEntry = {
  open: async (context) => (await import("./python/index.ts")).openPython(context),
  surface: importsWithForms,
};
const jvm: ResolverEntry = {
  open: async (context) => (await import("./jvm.ts")).openJvm(context),
  surface: ({ exportedNames }) => exportedNames,
};
const ruby: ResolverEntry = { open: async (context) => (await import("./ruby.ts")).openRuby(context) };
const php: ResolverEntry = {
  open: async (context) => (await import("./php.ts")).openPhp(context),
  surface: ({ exportedNames }) => exportedNames,
};

const csharp: ResolverEntry = {
  open: async (context) => (await import("./csharp.ts")).openCSharp(context),
  surface: namesAndImports,
};
const c: ResolverEntry = {
  open: async (context) => (await import("./c.ts")).openC(context),
  surface: namesAndImports,
};

/** Languages with the same entry share one resolver. Its code is loaded only for a workspace that needs it. */
export const RESOLVERS: Record<ParsedLanguage, ResolverEntry | undefined> = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  vue: javascript,
  svelte: javascript,
  astro: javascript,
  css: javascript,
  ejs: javascript,
  python,
  notebook: python,
  go: { open: async (context) => (await import("./go.ts")).openGo(context) },
  dart: { open: async (context) => (await import("./dart.ts")).openDart(context), surface: importsWithForms },
  rust: { open: async (context) => (await import("./rust.ts")).openRust(context), surface: importsWithForms },
  elixir: { open: async (context) => (await import("./elixir.ts")).openElixir(context) },
  lua: { open: async (context) => (await import("./lua.ts")).openLua(context) },
  terraform: { open: async (context) => (await import("./terraform.ts")).openTerraform(context) },
  java: jvm,
  kotlin: jvm,
  scala: jvm,
  csharp,
  cshtml: csharp,
  razor: csharp,
  php,
  blade: php,
  ruby,
  erb: ruby,
  haml: ruby,
  c,
  cpp: c,
  objc: c,
  shell: { open: async (context) => (await import("./shell.ts")).openShell(context) },
  swift: { open: async (context) => (await import("./swift.ts")).openSwift(context) },
  // These have no imports.
  sql: undefined,
  prisma: undefined,
  graphql: undefined,
  protobuf: undefined,
  markdown: undefined,
  restructuredtext: undefined,
};
