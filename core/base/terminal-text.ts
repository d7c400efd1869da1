// Output that was meant for a terminal, as plain text.

const ESCAPE = "\u001b";
const BELL = "\u0007";

const ESCAPE_SEQUENCE = new RegExp(
  [
    String.raw`(?:${ESCAPE}\[|\u009b)[0-?]{0,64}[ -/]{0,4}[@-~]`,
    String.raw`${ESCAPE}[\]PX^_][^${BELL}${ESCAPE}\n]*(?:${BELL}|${ESCAPE}\\)`,
    `${ESCAPE}[ -/]{0,4}[0-~]`,
  ].join("|"),
  "g",
);

/** Removes colours, cursor movements, titles and hyperlinks. No line is added or lost. */
export function stripAnsi(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "");
}
