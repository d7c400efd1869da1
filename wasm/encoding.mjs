// As much of WebAssembly's binary format as it takes to rewrite a grammar and to write a small module.

const HEADER_LENGTH = 8;
export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  memory: 5,
  export: 7,
  code: 10,
  data: 11,
};
export const I32 = 0x7f;
export const NO_RESULT = 0x40;
export const FUNCTION_TYPE = 0x60;

/**
 * An unsigned LEB128 number, and where it ends.
 * @param {Buffer} bytes
 * @param {number} start
 */
export function readNumber(bytes, start) {
  let value = 0;
  for (let at = start; ; at++) {
    const byte = bytes.readUInt8(at);
    value += (byte & 0x7f) * 2 ** (7 * (at - start));
    if (byte < 0x80) return { value, end: at + 1 };
  }
}

/**
 * @param {number} value
 * @returns {number[]}
 */
export function number(value) {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...number(value >>> 7)];
}

/** @param {Buffer} bytes */
export function withLength(bytes) {
  return Buffer.concat([Buffer.from(number(bytes.length)), bytes]);
}

/**
 * What `withLength` was given, and where it ends.
 * @param {Buffer} bytes
 * @param {number} start
 */
export function readWithLength(bytes, start) {
  const length = readNumber(bytes, start);
  const end = length.end + length.value;
  return { content: bytes.subarray(length.end, end), end };
}

/** @param {Buffer} binary */
export function readSections(binary) {
  const sections = [];
  for (let at = HEADER_LENGTH; at < binary.length; ) {
    const { content, end } = readWithLength(binary, at + 1);
    sections.push({ id: binary.readUInt8(at), content });
    at = end;
  }
  return sections;
}

/**
 * @param {Buffer} binary Gives the header.
 * @param {{ id: number, content: Buffer }[]} sections
 */
export function withSections(binary, sections) {
  const parts = sections.flatMap(({ id, content }) => [Buffer.of(id), withLength(content)]);
  return Buffer.concat([binary.subarray(0, HEADER_LENGTH), ...parts]);
}

/** @param {[id: number, items: (Buffer | number[])[]][]} lists The sections, each of which is a list. */
export function moduleOf(lists) {
  const sections = lists.map(([id, items]) => {
    return { id, content: Buffer.concat([number(items.length), ...items].map((part) => Buffer.from(part))) };
  });
  return withSections(Buffer.from("\0asm\x01\0\0\0", "latin1"), sections);
}

export const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  i32Load: 0x28,
  i32Store: 0x36,
  i32Const: 0x41,
  i32Eq: 0x46,
  i32Ne: 0x47,
  i32Add: 0x6a,
  i32And: 0x71,
  i32ShrU: 0x76,
};
const LAST_PLAIN_OP = 0xc4;

/** @typedef {{ op: number, operands: number[], start: number, end: number }} Instruction */

/**
 * The instructions of a function, which may use only integers and the first version of the format.
 * @param {Buffer} body
 */
export function readInstructions(body) {
  let at = 0;
  const next = () => {
    const { value, end } = readNumber(body, at);
    at = end;
    return value;
  };
  // Each group of local variables is a count and a type.
  for (let numbers = 2 * next(); numbers > 0; numbers--) next();

  /** @type {Instruction[]} */
  const instructions = [];
  while (at < body.length) {
    const start = at++;
    const op = body.readUInt8(start);
    const operands = [];
    for (let count = op === OP.brTable ? next() + 1 : operandCount(op); count > 0; count--)
      operands.push(next());
    instructions.push({ op, operands, start, end: at });
  }
  return instructions;
}

/** @param {number} op */
function operandCount(op) {
  const isMemoryAccess = op >= 0x28 && op <= 0x3e;
  const isVariableAccess = op >= OP.localGet && op <= 0x24;
  const isFloatConstant = op === 0x43 || op === 0x44;
  if (isFloatConstant || op > LAST_PLAIN_OP)
    throw new Error(`The instruction 0x${op.toString(16)} is not supported`);
  if (isMemoryAccess || op === OP.callIndirect) return 2;
  if (isVariableAccess || (op >= 0x3f && op <= 0x42)) return 1;
  return [OP.block, OP.loop, OP.if, OP.br, OP.brIf, OP.call].includes(op) ? 1 : 0;
}
