import { idOf } from "../local-flow.ts";
import { HOLE } from "../strings.ts";
import type { FrameValue } from "./frames.ts";
import type { Tracing } from "./tracing.ts";

/**
 * Conditions are not followed, but a function that builds a URL tests its optional parameters, as in
 * `if (id) url += id`. So a call takes no text that holds an argument which it leaves out, and it takes the longer
 * text that holds one which it gives.
 */
export function takenBranches(tracer: Tracing, values: readonly FrameValue[]): readonly FrameValue[] {
  if (values.length < 2) return values;
  const texts = values.map((value) => ({ value, ...holesOf(tracer, value) }));
  const live = texts.filter(({ lacksArgument }) => !lacksArgument);
  type Text = (typeof live)[number];
  const startsWith = ({ start }: Text, { value }: Text) => start.some((it) => idOf(it) === idOf(value));
  const isExtended = (shorter: Text) =>
    live.some((longer) => {
      if (!longer.endsInArgument || shorter.text === undefined || startsWith(shorter, longer)) return false;
      return (
        startsWith(longer, shorter) || (longer.text !== shorter.text && longer.text?.startsWith(shorter.text))
      );
    });
  return live.length > 0 ? live.filter((it) => !isExtended(it)).map(({ value }) => value) : values;
}

function holesOf(tracer: Tracing, value: FrameValue) {
  const { flow } = tracer;
  const code = flow.code(value.file);
  const text = value.dependsOn ? undefined : flow.literalAt(value);
  const isInPath = (at: number) => at < (text?.split("?")[0]?.split(HOLE).length ?? 0) - 1;
  const holes = (value.frame ? (code.facts.holes.get(value.expr) ?? []) : [])
    .filter((_, at) => isInPath(at))
    .map((expr) => {
      const values = tracer.values({ ...value, expr });
      const isArgument =
        code.parameterAt(expr) !== undefined &&
        !values.some((it) => it.dependsOn && it.expr === expr && it.file === value.file);
      return { values, isArgument, isLeftOut: isArgument && values.every((it) => tracer.isNull(it)) };
    });
  return {
    text,
    start: text?.startsWith(HOLE) && holes.length > 1 ? (holes[0]?.values ?? []) : [],
    lacksArgument: holes.some(({ isLeftOut }) => isLeftOut),
    endsInArgument: !!holes.at(-1)?.isArgument,
  };
}
