import type { View } from "../operation.ts";

/** Budgeted text is final, so a terminal only gets colour added to the excerpts' headers. */
export function paintHeaders(text: string, view: View): string {
  return text.replace(/^== .*\[[0-9a-f]{9,}\]$/gm, (header) => view.paint("citation", header));
}
