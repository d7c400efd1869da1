import { isSystemKind } from "../../core/api/graph.ts";
import type { Ask, AskInput, Hit } from "../../core/api/index.ts";
import { nameOf } from "../../core/base/folders.ts";
import { isFirst } from "../../core/base/groups.ts";
import { type Asked, useAnswers } from "../state/answers.ts";
import type { ShownKind } from "./kinds.ts";

export interface Suggestion {
  key: string;
  name: string;
  kind: ShownKind;
  path: string;
}

type Wanted = readonly (readonly [kind: AskInput["kind"], most: number])[];

/** The second group is slow to find at first. It comes last, so that nothing moves when it arrives. */
const FOR_NAME: Wanted[] = [
  [
    ["symbol", 6],
    ["file", 2],
  ],
  [
    ["endpoint", 4],
    ["table", 2],
    ["rpc", 2],
    ["topic", 2],
  ],
];
const FOR_PATH: Wanted[] = [
  [
    ["endpoint", 6],
    ["file", 5],
  ],
  [],
];
const FOR_FILE: Wanted[] = [
  [
    ["file", 6],
    ["symbol", 3],
  ],
  [
    ["endpoint", 3],
    ["rpc", 2],
  ],
];

/** Only those for this very text. Until `isComplete`, more may follow. */
export function useSuggestions(query: string): { suggestions: Suggestion[]; isComplete: boolean } {
  const [first = [], second = []] = query.includes("/")
    ? FOR_PATH
    : /\.[a-z]{1,4}$/.test(query)
      ? FOR_FILE
      : FOR_NAME;
  const inputsOf = (wanted: Wanted) =>
    query ? wanted.map(([kind, most]) => ({ query, kind, limit: 2 * most, prefix: true })) : [];
  const early = useAnswers("ask", inputsOf(first));
  const isEarlyThere = isThere(early);
  const late = useAnswers("ask", isEarlyThere ? inputsOf(second) : []);
  const of = ({ answer = [] }: Asked<Ask[]>, wanted: Wanted) =>
    answer.flatMap(({ hits }, at) => hits.flatMap(suggestionOf).slice(0, wanted[at]?.[1]));
  const isComplete = isEarlyThere && isThere(late);
  const keys = new Set<string>();
  const all = [...(isEarlyThere ? of(early, first) : []), ...(isComplete ? of(late, second) : [])];
  return { suggestions: all.filter(({ key }) => isFirst(keys, key)), isComplete };
}

const isThere = ({ isOld, answer, failure }: Asked<unknown>) => !isOld && (answer ?? failure) !== undefined;

function suggestionOf({ path, symbol = "", kind }: Hit): Suggestion[] {
  if (!kind || kind === "heading") return [];
  if (kind === "file") return [{ key: `file:${path}`, name: nameOf(path), kind, path }];
  return [{ key: isSystemKind(kind) ? `${kind}:${symbol}` : `${path}#${symbol}`, name: symbol, kind, path }];
}
