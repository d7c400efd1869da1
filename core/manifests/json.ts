import { visit } from "jsonc-parser";
import type { Table } from "./data.ts";
import { Document, newTable } from "./document.ts";

/** JSON that may have comments and trailing commas. Throws unless it is an object or empty. */
export function readJson(text: string): Document {
  const document = new Document();
  const open: (Table | unknown[])[] = [];
  let key = "";
  const refuse = (): never => {
    throw new SyntaxError("Not a JSON object");
  };
  const add = <T>(value: T, line: number) => {
    const holder = open.at(-1) ?? refuse();
    return document.set(holder, Array.isArray(holder) ? holder.length : key, value, line + 1);
  };
  visit(
    text,
    {
      onObjectBegin: (_, __, line) =>
        void open.push(open.length > 0 ? add(newTable(), line) : document.fields),
      onArrayBegin: (_, __, line) => void open.push(add([], line)),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty(name) {
        key = name;
      },
      onLiteralValue: (value, _, __, line) => add(value, line),
      onError: refuse,
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return document;
}
