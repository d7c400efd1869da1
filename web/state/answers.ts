import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { asFailure, type CommandName, type Failure, type InputOf, type ResultOf } from "../client/client.ts";
import { useCell } from "./cell.ts";
import { questionOf, type Version } from "./version.ts";
import { useWorkspace } from "./workspace.ts";

export interface Asked<T> {
  answer?: T;
  failure?: Failure;
  pending: boolean;
  /** `answer` is to an earlier question, or for an earlier version of the files. It only holds the place of the next. */
  isOld: boolean;
  /** `answer` holds for the files as they were at the user's last action. */
  isSure: boolean;
}

interface Outcome<T> {
  question?: string;
  version?: Version;
  turn?: number;
  answer?: T;
  failure?: Failure;
}

/** Asks whenever the inputs or the files change, and after each action. A late answer to an earlier question is dropped. */
export function useAnswers<Name extends CommandName>(
  command: Name,
  inputs: readonly InputOf<Name>[],
): Asked<ResultOf<Name>[]> {
  const workspace = useWorkspace();
  const question = questionOf(command, inputs);
  const [version, turn] = [useCell(workspace.version), useCell(workspace.turn)];
  const isChecked = useCell(workspace.checkedTurn) === turn;
  const [last, setLast] = useState<Outcome<ResultOf<Name>[]>>({});

  // An action leaves a question running that is still wanted, since `ask` hands the same answer to the next asker.
  const wanted = useMemo(() => new AbortController(), [question, version]);
  useLayoutEffect(() => () => wanted.abort(), [wanted]);
  useLayoutEffect(() => {
    let isLatest = true;
    const settle = (outcome: typeof last) => isLatest && setLast({ question, version, turn, ...outcome });
    Promise.all(inputs.map((input) => workspace.ask(command, input, wanted.signal))).then(
      (answer) => settle({ answer }),
      (error) => settle({ failure: asFailure(error) }),
    );
    return () => {
      isLatest = false;
    };
  }, [wanted, turn]);

  const isSameQuestion = last.question === question && last.version === version;
  if (isSameQuestion && last.turn === turn)
    return { answer: last.answer, failure: last.failure, pending: false, isOld: false, isSure: isChecked };
  // Going back shows the old page in the first frame, so that the browser can restore its scroll position.
  const known = inputs.map((input) => version.known(command, input));
  if (known.every((answer) => answer !== undefined))
    return { answer: known, pending: inputs.length > 0, isOld: false, isSure: false };
  return { answer: last.answer, pending: true, isOld: !isSameQuestion, isSure: false };
}

/** Without an input, nothing is asked. */
export function useAnswer<Name extends CommandName>(
  command: Name,
  input: InputOf<Name> | undefined,
): Asked<ResultOf<Name>> {
  const asked = useAnswers(command, input ? [input] : []);
  return { ...asked, answer: asked.answer?.[0] };
}

/** State that outlives its view, for text that is too long or too private for the URL. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const { kept } = useWorkspace();
  const [value, setValue] = useState(kept.has(name) ? (kept.get(name) as T) : initial);
  const keep = (next: T) => {
    kept.set(name, next);
    setValue(next);
  };
  return [value, keep];
}
