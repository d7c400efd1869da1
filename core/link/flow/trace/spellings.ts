import type { Origin } from "../../bind/index.ts";
import type { Call } from "../file-flow.ts";
import type { Flow } from "../flow.ts";
import type { Invocation } from "../functions.ts";
import { HOLE } from "../strings.ts";
import { callersOf } from "./callers.ts";
import { type Frame, within } from "./frames.ts";
import { TextReader } from "./texts.ts";
import { tracerOf } from "./tracer.ts";

const MAX_WRAPPERS = 3;
const MAX_CALLERS = 2000;

/** A text, with `HOLE` for what is unknown, and the call that gave its last known part. */
export interface Spelling {
  text: string;
  call: Call;
}

/** The texts that an argument of `call` may be. Where the call is in a wrapper, they are those of each of its callers. */
export function spellingsOf(flow: Flow, call: Call, argument: Origin): Spelling[] {
  const literal = flow.literalAt(argument);
  if (literal !== undefined && !literal.includes(HOLE)) return [{ text: literal, call }];
  const tracer = tracerOf(flow);
  let budget = MAX_CALLERS;
  const read = (stack: Invocation[]): Spelling[] => {
    const frame = stack.reduceRight<Frame | undefined>(
      (outer, it) => tracer.enter(it, it.call, outer),
      undefined,
    );
    const reader = new TextReader(tracer);
    const texts = reader.texts(tracer.values(within(argument, frame)));
    const here = texts.map((text) => ({ text, call: stack.at(-1)?.call ?? call }));
    const input = reader.inputs.find((it) => it !== "receiver");
    if (!input || stack.length >= MAX_WRAPPERS) return here;
    const callers = callersOf(tracer, input).slice(0, Math.max(0, budget));
    budget -= callers.length;
    const outer = callers.flatMap((caller) => read([...stack, { ...input, call: caller }]));
    const filled = outer.filter(({ text }) => !texts.includes(text));
    const isOpen = filled.length < outer.length || callers.length === 0;
    return [...here.filter(({ text }) => isOpen || !text.includes(HOLE)), ...filled];
  };
  return read([]);
}
