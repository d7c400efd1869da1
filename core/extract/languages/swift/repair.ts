import type { Name } from "../../walk/recorder.ts";
import { blank } from "../../walk/rules.ts";

/** A letter that stands in for a `$` inside a name, which the grammar refuses. */
const DOLLAR = "\u01c2";

export const withDollars = (text: string) => text.replaceAll(DOLLAR, "$");

/** A name as the source spells it. */
export const spelt = ({ text, line, from }: Name): Name => ({ text: withDollars(text), line, from });

export function repair(text: string): string {
  return (
    text
      // Each branch of a condition is whole code, but the grammar takes none among attributes or the cases of an enum.
      .replace(/^[ \t]{0,80}#(?:if|elseif|else|endif|error|warning)\b.*/gm, blank)
      .replace(/\bnonisolated\((?:unsafe|nonsending)\)|(?<=: |-> )sending(?= )/g, blank)
      .replace(/\bisolated(?= \()|(?<= in )try await(?= )/g, blank)
      .replaceAll("#isolation", "_isolation")
      // It takes the `??` after a cast for a part of the type.
      .replace(/(\bas\? [\w.[\]:<> ]{1,80} )\?\?/g, "$1||")
      .replace(/\btypealias .{1,200}(?:\n {0,40}where .{1,200})?/g, (alias) =>
        alias.replace(/\swhere [^{]*/, blank),
      )
      .replace(/(?<=\w)\$(?=\w)/g, DOLLAR)
      // The empty tuple, as a value or a type.
      .replace(/(?<=\(|[:,=] |return )\(\)(?=[,)\r\n]| \})/g, "__")
      // A prefix `/`, which it takes for the start of a regular expression.
      .replace(/(?<=\(|[:,=] )\/(?=[A-Z][\w.<>]{0,200}[,)\]\r\n])/g, " ")
      .replaceAll("\\.[", "\\_[")
  );
}
