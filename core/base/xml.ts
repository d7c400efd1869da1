import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { lineFinder } from "./lines.ts";

/** Throws unless the text is well formed. No entity is expanded and nothing is fetched. */
export function readXml(text: string): { root: XmlElement; lineOf(element: XmlElement): number } {
  const { root } = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
  if (!root) throw new SyntaxError("No root element");
  const lineAt = lineFinder(text);
  return { root, lineOf: ({ start }) => lineAt(start) };
}

export function childrenOf(parent: XmlElement | undefined, name?: string): XmlElement[] {
  const elements = parent?.children.filter((child) => child instanceof XmlElement) ?? [];
  return elements.filter((child) => name === undefined || child.name === name);
}

export function childText(parent: XmlElement | undefined, name: string): string | undefined {
  return childrenOf(parent, name)[0]?.text.trim();
}
