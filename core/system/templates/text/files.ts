// Which files are templates of which syntax. Most are named like any other HTML or text file.

import { TEMPLATE_FOLDER } from "../../../base/file-role.ts";
import type { Language } from "../../../base/languages.ts";
import { cached } from "../../../base/remember.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { type Syntax, type Tag, tagsOf } from "./tags.ts";

export interface Template {
  file: IndexedFile;
  text: string;
  tags: Tag[];
}

interface TemplateFiles {
  /** The languages of the code that renders them. */
  hosts: readonly Language[];
  path: RegExp;
  /** Text that only such a template has, where the path does not tell. */
  sign?: RegExp;
}

const IN_FOLDER = String.raw`(?:^|[/_-])(?:templates?|jinja2)\/.{1,300}\.(?:x?html?|txt|xml|md|json|js|css|svg|ics|eml|tex|csv|rst|ya?ml)$`;

export const TEMPLATE_FILES: Record<Syntax, TemplateFiles> = {
  jinja: { hosts: ["python"], path: new RegExp(String.raw`\.(?:jinja2?|j2|djhtml)$|${IN_FOLDER}`) },
  twig: { hosts: ["php"], path: /\.twig$/ },
  go: {
    hosts: ["go"],
    path: /\.(?:gohtml|gotmpl|tmpl|tpl|html?)$|(?:^|[/_-])templates?\/.{1,300}\.(?:txt|xml|md)$/,
  },
  thymeleaf: { hosts: ["java", "kotlin"], path: /\.html$/, sign: /\s(?:data-th-|th:|layout:)\w|\[\[[$#]\{/ },
};

const scanned = () => new Map<string, Promise<Template | undefined>>();

/** A file read as a template, once. */
export function templateAt(
  snapshot: Snapshot,
  file: IndexedFile,
  syntax: Syntax,
): Promise<Template | undefined> {
  return cached(snapshot.memo(scanned), `${syntax} ${file.path}`, async () => {
    const text = await snapshot.read(file);
    return text === undefined ? undefined : { file, text, tags: tagsOf(text, syntax) };
  });
}

/** The files that may be templates of a syntax. The caller must know that the workspace has such an engine. */
export async function templatesOf(snapshot: Snapshot, syntax: Syntax): Promise<Template[]> {
  const { path, sign } = TEMPLATE_FILES[syntax];
  const templates: Template[] = [];
  for (const file of snapshot.filesMatching(path)) {
    const template = await templateAt(snapshot, file, syntax);
    if (template && (!sign || TEMPLATE_FOLDER.test(file.path) || sign.test(template.text)))
      templates.push(template);
  }
  return templates;
}
