// The arithmetic of a BERT encoder, in WebAssembly's 128-bit instructions. `runtimes/node/models/encoder.ts` calls it.
// Every matrix is stored row by row. Addresses and widths are in bytes, and a row has a multiple of eight numbers.
import wabt from "wabt";

/** @type {(name: string) => string} */
const get = (name) => `(local.get $${name})`;
/** @type {(name: string, value: string) => string} */
const set = (name, value) => `(local.set $${name} ${value})`;
/** @type {(op: string) => (...operands: string[]) => string} */
const apply =
  (op) =>
  (...operands) =>
    `(${op} ${operands.join(" ")})`;
const [plus, times] = [apply("i32.add"), apply("i32.mul")];
const [add, sub, mul, div, max] = [
  apply("f32x4.add"),
  apply("f32x4.sub"),
  apply("f32x4.mul"),
  apply("f32x4.div"),
  apply("f32x4.pmax"),
];
const [load, store, splat, loadSplat] = [
  apply("v128.load"),
  apply("v128.store"),
  apply("f32x4.splat"),
  apply("v128.load32_splat"),
];
/** @type {(value: number) => string} */
const int = (value) => `(i32.const ${value})`;
/** @type {(value: number) => string} */
const all = (value) => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
/** @type {(base: string, offset: string) => string} */
const at = (base, offset) => plus(get(base), get(offset));
/** @type {(name: string, by: string) => string} */
const advance = (name, by) => set(name, plus(get(name), by));
/** Runs at least once. @type {(counter: string, step: number, end: string, ...body: string[]) => string} */
const loop = (counter, step, end, ...body) =>
  `${set(counter, int(0))} (loop ${body.join(" ")} ${advance(counter, int(step))} (br_if 0 (i32.lt_u ${get(counter)} ${end})))`;
/** @type {(lanes: number[], first: string, second: string) => string} */
const shuffle = (lanes, first, second) =>
  `(i8x16.shuffle ${lanes.flatMap((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)).join(" ")} ${get(first)} ${get(second)})`;
/** Leaves the result in every lane. @type {(combine: typeof add, name: string) => string} */
const reduce = (combine, name) =>
  [
    [2, 3, 0, 1],
    [1, 0, 3, 2],
  ]
    .map((lanes) => set(name, combine(get(name), shuffle(lanes, name, name))))
    .join(" ");

/** @type {(name: string, parameters: string, integers: string, vectors: string, ...body: string[]) => string} */
function define(name, parameters, integers, vectors, ...body) {
  /** @type {(kind: string, names: string, type: string) => string} */
  const declare = (kind, names, type) =>
    names
      .split(" ")
      .map((it) => `(${kind} $${it.replace(":f32", "")} ${it.endsWith(":f32") ? "f32" : type})`)
      .join(" ");
  const locals = `${declare("local", integers, "i32")} ${declare("local", vectors, "v128")}`;
  return `(func (export "${name}") ${declare("param", parameters, "i32")} ${locals} ${body.join("\n")})`;
}

/** Replaces `v` with 2 to its power, to four digits. It also uses `whole`. */
const POWER_OF_TWO = [
  set("v", `(f32x4.pmin ${max(get("v"), all(-100))} ${all(100)})`),
  // Adding 1.5 times 2^23 rounds a number, and leaves it in the lowest bits.
  set("whole", add(get("v"), all(12582912))),
  set("v", sub(get("v"), sub(get("whole"), all(12582912)))),
  set(
    "v",
    [0.0555041, 0.2402265, Math.LN2, 1].reduce(
      (sum, term) => add(mul(sum, get("v")), all(term)),
      all(0.0096181),
    ),
  ),
  set("v", `(i32x4.add ${get("v")} (i32x4.shl ${get("whole")} ${int(23)}))`),
].join(" ");

/** @type {(offset: number) => string} */
const rounded = (offset) =>
  `(i32x4.sub ${add(mul(load(`offset=${offset}`, at("from", "i")), get("factor")), all(12582912))} ${all(12582912)})`;

/** Scales each row so that its largest number is `peak`, and rounds it to 16-bit integers. */
const QUANTISE = define(
  "quantise",
  "from to scales rows width peak:f32",
  "row i",
  "largest factor",
  loop(
    "row",
    1,
    get("rows"),
    set("largest", all(1e-20)),
    loop("i", 16, get("width"), set("largest", max(get("largest"), `(f32x4.abs ${load(at("from", "i"))})`))),
    reduce(max, "largest"),
    set("factor", div(splat(get("peak")), get("largest"))),
    `(v128.store32_lane 0 ${get("scales")} ${div(all(1), get("factor"))})`,
    loop(
      "i",
      32,
      get("width"),
      store(get("to"), `(i16x8.narrow_i32x4_s ${rounded(0)} ${rounded(16)})`),
      advance("to", int(16)),
    ),
    advance("from", get("width")),
    advance("scales", int(4)),
  ),
);

const [OUTPUTS, TOKENS] = [
  [0, 1, 2, 3],
  [0, 1],
];
const SUMS = TOKENS.flatMap((token) => OUTPUTS.map((output) => `s${token}${output}`));
/** @type {(lanes: number[], first: string, second: string) => string} */
const foldPair = (lanes, first, second) =>
  set(
    first,
    `(i32x4.add ${shuffle(lanes, first, second)} ${shuffle(
      lanes.map((lane) => lane + 1),
      first,
      second,
    )})`,
  );

/** Multiplies quantised rows by a quantised matrix and adds a bias, for two tokens and four outputs at a time. */
const LINEAR = define(
  "linear",
  "x xScales weights scales bias to rows width outputs",
  "output row i next w1 w2 w3 x0 x1",
  `${SUMS.join(" ")} a0 a1 w`,
  loop(
    "output",
    16,
    get("outputs"),
    set("w1", at("weights", "width")),
    set("w2", at("w1", "width")),
    set("w3", at("w2", "width")),
    set("x0", get("x")),
    set("next", at("to", "output")),
    loop(
      "row",
      2,
      get("rows"),
      set("x1", at("x0", "width")),
      ...SUMS.map((sum) => set(sum, all(0))),
      loop(
        "i",
        16,
        get("width"),
        ...TOKENS.map((token) => set(`a${token}`, load(at(`x${token}`, "i")))),
        ...OUTPUTS.flatMap((output) => [
          set("w", load(at(output ? `w${output}` : "weights", "i"))),
          ...TOKENS.map((token) =>
            set(
              `s${token}${output}`,
              `(i32x4.add ${get(`s${token}${output}`)} (i32x4.dot_i16x8_s ${get(`a${token}`)} ${get("w")}))`,
            ),
          ),
        ]),
      ),
      ...TOKENS.flatMap((token) => [
        foldPair([0, 2, 4, 6], `s${token}0`, `s${token}1`),
        foldPair([0, 2, 4, 6], `s${token}2`, `s${token}3`),
        foldPair([0, 2, 4, 6], `s${token}0`, `s${token}2`),
        set(
          "w",
          mul(
            load(at("scales", "output")),
            loadSplat(`offset=${4 * token}`, plus(get("xScales"), times(get("row"), int(4)))),
          ),
        ),
        store(
          get("next"),
          add(mul(`(f32x4.convert_i32x4_s ${get(`s${token}0`)})`, get("w")), load(at("bias", "output"))),
        ),
        advance("next", get("outputs")),
      ]),
      set("x0", at("x1", "width")),
    ),
    set("weights", at("w3", "width")),
  ),
);

/** GELU in its tanh form, written as x / (1 + 2^y). */
const GELU = define(
  "gelu",
  "x bytes",
  "i",
  "v whole given",
  loop(
    "i",
    16,
    get("bytes"),
    set("given", load(at("x", "i"))),
    set("v", mul(get("given"), add(mul(mul(get("given"), get("given")), all(-0.1029432)), all(-2.3022082)))),
    POWER_OF_TWO,
    store(at("x", "i"), div(get("given"), add(get("v"), all(1)))),
  ),
);

/** Adds `y` to `x`, and normalises each row of the sum in place. */
const ADD_AND_NORMALISE = define(
  "addAndNormalise",
  "x y gain bias rows width epsilon:f32",
  "row i",
  "v mean spread count",
  set("count", splat(`(f32.convert_i32_u (i32.shr_u ${get("width")} ${int(2)}))`)),
  loop(
    "row",
    1,
    get("rows"),
    set("mean", all(0)),
    set("spread", all(0)),
    loop(
      "i",
      16,
      get("width"),
      set("v", add(load(at("x", "i")), load(at("y", "i")))),
      store(at("x", "i"), get("v")),
      set("mean", add(get("mean"), get("v"))),
    ),
    reduce(add, "mean"),
    set("mean", div(get("mean"), get("count"))),
    loop(
      "i",
      16,
      get("width"),
      set("v", sub(load(at("x", "i")), get("mean"))),
      set("spread", add(get("spread"), mul(get("v"), get("v")))),
    ),
    reduce(add, "spread"),
    set(
      "spread",
      div(all(1), `(f32x4.sqrt ${add(div(get("spread"), get("count")), splat(get("epsilon")))})`),
    ),
    loop(
      "i",
      16,
      get("width"),
      set("v", mul(sub(load(at("x", "i")), get("mean")), get("spread"))),
      store(at("x", "i"), add(mul(get("v"), load(at("gain", "i"))), load(at("bias", "i")))),
    ),
    advance("x", get("width")),
    advance("y", get("width")),
  ),
);

/** One head's attention for every token. `scores` has room for a number for each token, and three more. */
const ATTEND = define(
  "attend",
  "queries keys values to scores rows width headWidth scale:f32",
  "row j i other end",
  "v whole sum most total second",
  set("end", times(get("rows"), int(4))),
  loop(
    "row",
    1,
    get("rows"),
    set("other", get("keys")),
    set("most", all(-1e30)),
    loop(
      "j",
      4,
      get("end"),
      set("sum", all(0)),
      loop(
        "i",
        16,
        get("headWidth"),
        set("sum", add(get("sum"), mul(load(at("queries", "i")), load(at("other", "i"))))),
      ),
      reduce(add, "sum"),
      set("most", max(get("most"), get("sum"))),
      `(v128.store32_lane 0 ${at("scores", "j")} ${get("sum")})`,
      advance("other", get("width")),
    ),
    store(at("scores", "end"), all(-1e30)),
    set("total", all(0)),
    loop(
      "j",
      16,
      get("end"),
      set("v", mul(sub(load(at("scores", "j")), get("most")), splat(get("scale")))),
      POWER_OF_TWO,
      store(at("scores", "j"), get("v")),
      set("total", add(get("total"), get("v"))),
    ),
    reduce(add, "total"),
    loop(
      "i",
      32,
      get("headWidth"),
      set("other", at("values", "i")),
      set("sum", all(0)),
      set("second", all(0)),
      loop(
        "j",
        4,
        get("end"),
        set("v", loadSplat(at("scores", "j"))),
        set("sum", add(get("sum"), mul(get("v"), load(get("other"))))),
        set("second", add(get("second"), mul(get("v"), load("offset=16", get("other"))))),
        advance("other", get("width")),
      ),
      store(at("to", "i"), div(get("sum"), get("total"))),
      store("offset=16", at("to", "i"), div(get("second"), get("total"))),
    ),
    advance("queries", get("width")),
    advance("to", get("width")),
  ),
);

const assembler = await wabt();

export function encoderModule() {
  const text = `(module (memory (export "memory") 1) ${[QUANTISE, LINEAR, GELU, ADD_AND_NORMALISE, ATTEND].join("\n")})`;
  return assembler.parseWat("encoder.wat", text).toBinary({}).buffer;
}
