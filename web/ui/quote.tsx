import { printable } from "../../core/base/printable.ts";
import { useAnswer } from "../state/answers.ts";
import { Snippet } from "./code.tsx";

const MAX_QUOTED = 300;

function useLines(path: string): string[] | undefined {
  const { answer, isOld } = useAnswer("outline", { path, source: true });
  return isOld ? undefined : answer?.lines;
}

/** The text of a cited line. */
export function QuotedLine({ path, line }: { path: string; line: number }) {
  const text = useLines(path)?.[line - 1] ?? "";
  return <code class="grows quoted">{printable(text.trim().slice(0, MAX_QUOTED))}</code>;
}

/** A cited line among its neighbours. */
export function QuotedCode({ path, line, around }: { path: string; line: number; around: number }) {
  const start = Math.max(1, line - around);
  const lines = useLines(path)?.slice(start - 1, line + around);
  if (!lines) return <div class="code snippet awaited" />;
  const indent = Math.min(...lines.map((text) => text.search(/\S/)).filter((at) => at >= 0));
  const text = lines.map((it) => it.slice(indent, indent + MAX_QUOTED)).join("\n");
  return <Snippet path={path} start={start} text={text} cited={line} />;
}
