import {
  FUNCTION_TYPE,
  I32,
  NO_RESULT,
  number,
  OP,
  readInstructions,
  readNumber,
  readSections,
  readWithLength,
  SECTION,
  withLength,
  withSections,
} from "./encoding.mjs";

// A grammar's lexer is one function, with a case of a `switch` for each state. V8 optimises it once it is hot, in
// time and memory that grow with the square of its size, and a process cannot end meanwhile. For Swift that is
// seconds on Node 20 and gigabytes on later versions. So each state is moved to a function of its own.

const LARGEST_FUNCTION_BYTES = 120_000;

/** @typedef {import("./encoding.mjs").Instruction} Instruction */

/** @param {Instruction} instruction */
const depthChange = ({ op }) =>
  op === OP.end ? -1 : Number(op === OP.block || op === OP.loop || op === OP.if);

const isWrite = (/** @type {number} */ op) => op === OP.localSet || op === OP.localTee;

/** @param {Buffer} binary */
export function splitLexer(binary) {
  const sections = readSections(binary);
  const [types, functions, code] = [SECTION.type, SECTION.function, SECTION.code].map((wanted) =>
    sections.find(({ id }) => id === wanted),
  );
  if (!types || !functions || !code) return binary;
  const bodies = readBodies(code.content);
  const lexer = bodies.find(({ length }) => length > LARGEST_FUNCTION_BYTES);
  if (!lexer) return binary;

  const imported = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(binary)));
  const firstNew = imported.filter(({ kind }) => kind === "function").length + bodies.length;
  const { rest, states, variables } = moveStates(lexer, firstNew);
  if (rest.length > LARGEST_FUNCTION_BYTES) throw new Error("Too few states of a lexer could be moved");
  const newType = number(readNumber(types.content, 0).value);
  types.content = appended(types.content, [
    [FUNCTION_TYPE, variables, ...Array(variables).fill(I32), 1, I32],
  ]);
  functions.content = appended(functions.content, Array(states.length).fill(newType));
  const all = [...bodies.map((body) => (body === lexer ? rest : body)), ...states];
  code.content = Buffer.concat([Buffer.from(number(all.length)), ...all.map(withLength)]);

  const split = withSections(binary, sections);
  if (!WebAssembly.validate(new Uint8Array(split)))
    throw new Error("Splitting a lexer made its grammar invalid");
  return split;
}

/** @param {Buffer} code */
export function readBodies(code) {
  const bodies = [];
  for (let at = readNumber(code, 0).end; at < code.length; ) {
    const { content, end } = readWithLength(code, at);
    bodies.push(content);
    at = end;
  }
  return bodies;
}

/**
 * @param {Buffer} list
 * @param {number[][]} items
 */
function appended(list, items) {
  const count = readNumber(list, 0);
  const parts = [number(count.value + items.length), list.subarray(count.end), items.flat()];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/**
 * A moved state is given the lexer's variables, and returns the number of the label that it would have jumped to.
 * @param {Buffer} lexer
 * @param {number} firstNew The index of the first function that is added.
 */
function moveStates(lexer, firstNew) {
  const instructions = readInstructions(lexer);
  const used = new Set(
    instructions.flatMap(({ op, operands }) => (op === OP.localGet || isWrite(op) ? operands : [])),
  );
  const variables = Math.max(...used) + 1;
  const passVariables = Array.from({ length: variables }, (_, index) => [OP.localGet, index]).flat();
  const carried = carriedVariables(instructions);
  const states = [];
  const rest = [];
  let copied = 0;
  for (const state of casesOfSwitch(instructions)) {
    const [first, last] = [state[0], state.at(-1)];
    const staysPut = state.some(
      ({ op, operands: [variable = 0] }) => op === OP.return || (isWrite(op) && carried.has(variable)),
    );
    if (!first || !last || staysPut) continue;
    const { body, exits } = asFunction(lexer, state);
    // The block around the call is the target of a state that runs to its end.
    const jump = [OP.brTable, ...number(exits.length), ...exits.flatMap((label) => number(label + 1)), 0];
    const call = [
      OP.block,
      NO_RESULT,
      ...passVariables,
      OP.call,
      ...number(firstNew + states.length),
      ...jump,
      OP.end,
    ];
    rest.push(lexer.subarray(copied, first.start), Buffer.from(call));
    states.push(body);
    copied = last.end;
  }
  return { rest: Buffer.concat([...rest, lexer.subarray(copied)]), states, variables };
}

/**
 * The variables whose values may pass from one state to another. The rest are always written just before they are read.
 * @param {Instruction[]} instructions
 */
function carriedVariables(instructions) {
  const carried = new Set();
  const written = new Set();
  const start = instructions.findIndex(({ op }) => op === OP.loop);
  for (const { op, operands } of instructions.slice(Math.max(0, start))) {
    if (op === OP.end || op === OP.else || op === OP.loop) written.clear();
    else if (isWrite(op)) written.add(operands[0]);
    else if (op === OP.localGet && !written.has(operands[0])) carried.add(operands[0]);
  }
  return carried;
}

/**
 * A `switch` opens a block for each case, one inside the other, and a case is the code after the end of its block.
 * @param {Instruction[]} instructions
 */
function casesOfSwitch(instructions) {
  let widest = { blocks: 0, after: 0 };
  let blocks = 0;
  for (const [index, { op, operands }] of instructions.entries()) {
    blocks = op === OP.block && operands[0] === NO_RESULT ? blocks + 1 : 0;
    if (blocks > widest.blocks) widest = { blocks, after: index + 1 };
  }
  /** @type {Instruction[][]} */
  const stretches = [[]];
  let depth = 0;
  for (const instruction of instructions.slice(widest.after)) {
    depth += depthChange(instruction);
    if (depth >= 0) stretches.at(-1)?.push(instruction);
    else if (stretches.length === widest.blocks) break;
    else stretches.push([]);
    depth = Math.max(depth, 0);
  }
  // The first is the jump to the cases.
  return stretches.slice(1);
}

/**
 * @param {Buffer} lexer
 * @param {Instruction[]} state
 */
function asFunction(lexer, state) {
  /** The labels outside the state that it jumps to. In the function, each has a block around the state instead. */
  const exits = /** @type {number[]} */ ([]);
  const code = [];
  let depth = 0;
  const relabel = (/** @type {number} */ label) => {
    if (label < depth) return number(label);
    if (!exits.includes(label - depth)) exits.push(label - depth);
    return number(depth + exits.indexOf(label - depth));
  };
  for (const instruction of state) {
    const { op, operands, start, end } = instruction;
    if (op === OP.brTable) code.push(op, ...number(operands.length - 1), ...operands.flatMap(relabel));
    else if (op === OP.br || op === OP.brIf) code.push(op, ...operands.flatMap(relabel));
    else for (let at = start; at < end; at++) code.push(lexer.readUInt8(at));
    depth += depthChange(instruction);
  }
  // A constant is signed, and a single byte holds it only this far.
  if (exits.length >= 64) throw new Error("A state of a lexer has too many ways out");
  const returning = (/** @type {number} */ exit) => [OP.i32Const, exit, OP.return, OP.end];
  const noVariables = 0;
  const opening = [noVariables, ...exits.flatMap(() => [OP.block, NO_RESULT])];
  const closing = [exits.length, ...exits.keys()].flatMap(returning);
  return { body: Buffer.from([...opening, ...code, ...closing]), exits };
}
