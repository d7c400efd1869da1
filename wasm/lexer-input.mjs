import { FUNCTION_TYPE, I32, moduleOf, NO_RESULT, OP, SECTION, withLength } from "./encoding.mjs";

// A grammar's lexer reads text by calling back for each character, which would be slow if it called JavaScript.
// These are the callbacks. `core/extract/syntax/input.ts` sets up the structure that they are given.

/** Byte offsets. The first is tree-sitter's, and the others are addresses in the text. */
const FIELD = { lookahead: 0, position: 32, tokenStart: 36, tokenEnd: 40, textStart: 44, textEnd: 48 };
const [FUNCTION, MEMORY] = [0, 2];

/** @typedef {number[]} Code */

const argument = (/** @type {number} */ index) => [OP.localGet, index];
/** Up to 63. */
const constant = (/** @type {number} */ value) => [OP.i32Const, value];
const load = (/** @type {Code} */ address, offset = 0) => [...address, OP.i32Load, 2, offset];
const get = (/** @type {number} */ field) => load(argument(0), field);
/** @type {(field: number, value: Code) => Code} */
const set = (field, value) => [...argument(0), ...value, OP.i32Store, 2, field];
/** @type {(op: number, left: Code, right: Code) => Code} */
const apply = (op, left, right) => [...left, ...right, op];
/** @type {(condition: Code, ...steps: Code[]) => Code} */
const when = (condition, ...steps) => [...condition, OP.if, NO_RESULT, ...steps.flat(), OP.end];

const position = get(FIELD.position);
const hasMore = apply(OP.i32Ne, position, get(FIELD.textEnd));
const stepOn = set(FIELD.position, apply(OP.i32Add, position, constant(4)));
const isSurrogatePair = apply(OP.i32ShrU, get(FIELD.lookahead), constant(16));

const TYPES = [
  [FUNCTION_TYPE, 2, I32, I32, 0],
  [FUNCTION_TYPE, 1, I32, 0],
  [FUNCTION_TYPE, 1, I32, 1, I32],
];
const [ADVANCES, ACTS, ANSWERS] = [0, 1, 2];

const FUNCTIONS = Object.entries({
  advance: {
    type: ADVANCES,
    code: when(
      hasMore,
      when(isSurrogatePair, stepOn),
      stepOn,
      set(FIELD.lookahead, load(position)),
      when(argument(1), set(FIELD.tokenStart, position)),
    ),
  },
  markEnd: { type: ACTS, code: set(FIELD.tokenEnd, position) },
  // Only a WebAssembly function can be put in a table, so this one wraps the import.
  column: { type: ANSWERS, code: [...argument(0), OP.call, 0] },
  isAtStart: {
    type: ANSWERS,
    code: apply(OP.i32And, hasMore, apply(OP.i32Eq, position, get(FIELD.textStart))),
  },
  isAtEnd: { type: ANSWERS, code: apply(OP.i32Eq, position, get(FIELD.textEnd)) },
});

export function lexerInputModule() {
  const name = (/** @type {string} */ text) => [...withLength(Buffer.from(text))];
  const noVariables = 0;
  return moduleOf([
    [SECTION.type, TYPES],
    [
      SECTION.import,
      [
        [...name("env"), ...name("column"), FUNCTION, ANSWERS],
        [...name("env"), ...name("memory"), MEMORY, 0, 0],
      ],
    ],
    [SECTION.function, FUNCTIONS.map(([, { type }]) => [type])],
    [SECTION.export, FUNCTIONS.map(([text], index) => [...name(text), FUNCTION, index + 1])],
    [SECTION.code, FUNCTIONS.map(([, { code }]) => withLength(Buffer.of(noVariables, ...code, OP.end)))],
  ]);
}
