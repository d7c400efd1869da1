import type { ParsedLanguage } from "../../base/languages.ts";
import type { LanguageRules } from "../walk/language.ts";
import { c } from "./c/index.ts";
import { csharp } from "./csharp/index.ts";
import { dart } from "./dart/index.ts";
import { elixir } from "./elixir/index.ts";
import { go } from "./go.ts";
import { markdown, restructuredText } from "./headings.ts";
import { java } from "./java/index.ts";
import { javascript, tsx, typescript } from "./javascript/index.ts";
import { kotlin } from "./kotlin/index.ts";
import { lua } from "./lua/index.ts";
import { cppOrObjc, objc } from "./objc/index.ts";
import { php } from "./php/index.ts";
import { protobuf } from "./protobuf.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { scala } from "./scala/index.ts";
import { graphql, prisma } from "./schema.ts";
import { shell } from "./shell/index.ts";
import { sql } from "./sql.ts";
import { stylesheet } from "./stylesheet.ts";
import { swift } from "./swift/index.ts";
import { blade } from "./templates/blade.ts";
import { astro, component } from "./templates/component.ts";
import { haml } from "./templates/haml.ts";
import { notebook } from "./templates/notebook.ts";
import { ejs, erb } from "./templates/percent-tags.ts";
import { razorComponent, razorView } from "./templates/razor/rules.ts";
import { terraform } from "./terraform.ts";

export const LANGUAGE_RULES: Record<ParsedLanguage, LanguageRules> = {
  blade,
  c,
  cpp: cppOrObjc,
  csharp,
  cshtml: razorView,
  dart,
  ejs,
  elixir,
  erb,
  haml,
  go,
  graphql,
  java,
  javascript,
  kotlin,
  lua,
  markdown,
  objc,
  php,
  prisma,
  protobuf,
  python,
  razor: razorComponent,
  restructuredtext: restructuredText,
  ruby,
  rust,
  scala,
  shell,
  sql,
  svelte: component,
  astro,
  css: stylesheet,
  notebook,
  swift,
  terraform,
  tsx,
  typescript,
  vue: component,
};
