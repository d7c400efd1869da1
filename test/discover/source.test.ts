import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { readSource } from "../../core/discover/source.ts";
import { ownHome, utf8, utf16 } from "./support.ts";

beforeEach(ownHome);

const latin1 = (text) => new Uint8Array(Buffer.from(text, "latin1"));
const bigEndian = (text) => new Uint8Array(Buffer.from(text, "utf16le").swap16());
const repeat = (count, make, separator = "") =>
  Array.from({ length: count }, (_, n) => make(n)).join(separator);

test.each([
  ["nothing", utf8(""), ""],
  ["UTF-8 with BOM and CRLF", utf8("\ufeff// é\r\nf()\r\n"), "// é\nf()\n"],
  ["UTF-16 with BOM", utf16("\ufeff// 订单\r\nf()"), "// 订单\nf()"],
  ["big-endian UTF-16", bigEndian("\ufeff// 订单\nf()"), "// 订单\nf()"],
  ["UTF-16 without BOM", utf16("const a = 1;\n"), "const a = 1;\n"],
  ["Latin-1", latin1("// d\xe9j\xe0 vu, caf\xe9\nf()"), "// déjà vu, café\nf()"],
  ["Latin-1 that is also valid Shift-JIS", latin1("// r\xe9sum\xe9s\nf()"), "// résumés\nf()"],
  ["Windows-1252", latin1("// \x93a\x94 \x80\nf()"), "// “a” €\nf()"],
  ["Shift-JIS", latin1("// \x95\x5c\x8e\xa6\x82\xb7\x82\xe9\nf()"), "// 表示する\nf()"],
  ["two kanji in Shift-JIS", latin1('role = "\x8a\xc7\x97\x9d"'), 'role = "管理"'],
  [
    "Shift-JIS that ends in a DOS end-of-file mark",
    latin1("// \x82\xcd\x82\xa2\nexport const yes = true;\n\x1a"),
    "// はい\nexport const yes = true;\n\x1a",
  ],
  ["accents that pair up as kanji", latin1("// t\xe9l\xe9charger l\x92image"), "// télécharger l’image"],
  ["big-endian UTF-16 without BOM", bigEndian("const a = 1;\n"), "const a = 1;\n"],
  ["UTF-8 with BOM and a stray byte", new Uint8Array([...utf8("\ufeffé"), 0xff, 10]), "é\ufffd\n"],
  ["UTF-8 with a stray byte", new Uint8Array([...utf8("采购订单"), 0xff, 10]), "采购订单\ufffd\n"],
  ["CR alone", utf8("a\rb\r"), "a\nb\n"],
  ["a stray CR among LF", utf8("a\rb\nc"), "a b\nc"],
  ["terminal colours", utf8("\u001b[31mred\u001b[0m"), "\u001b[31mred\u001b[0m"],
])("decodes %s", (_, bytes, text) => {
  expect(readSource(bytes, "text")).toEqual({ text, isMasked: false });
});

test.each([
  ["a NUL", utf8("abc\0def")],
  ["control bytes without a NUL", latin1("\x01\x02\xff\x03\x90\x04")],
  ["binary that starts like UTF-16", latin1("\xff\xfe\0\0\x01\x02")],
])("%s is binary", (_, bytes) => {
  expect(readSource(bytes, "text")).toEqual({ skip: "binary" });
});

test.each([
  ["3,000 functions on one line", repeat(3000, (n) => `function f${n}(a){return a+${n}}`)],
  ["the same with spaces", repeat(3000, (n) => `export function f${n}() { return "${n}" }`, " ")],
  ["arrow functions", repeat(3000, (n) => `const f${n}=a=>a+${n};`)],
  [
    "a bundle with a licence",
    `/*!\n${" * Licence\n".repeat(20)} */\n${repeat(500, (n) => `var a${n}=f(${n});`)}`,
  ],
  ["a bundle wrapped at 500 columns", repeat(40, () => repeat(40, (n) => `if(a${n}){b()};`), "\n")],
  ["a bundle with quotes in patterns", `a=/"/;${repeat(3000, (n) => `function f${n}(a){return a+${n}}`)}`],
  ["a style sheet", repeat(500, (n) => `.c${n}{margin:0;top:${n}px}`)],
])("%s is generated", (_, text) => {
  expect(readSource(utf8(text), "text")).toEqual({ skip: "generated" });
});

test.each([
  [
    "prose",
    "A sentence goes on and on (as some do); then another one follows it in the same line. ".repeat(200),
  ],
  ["JSON", JSON.stringify(Array.from({ length: 500 }, (_, id) => ({ id, code: 'f("a"); g() {};' })))],
  ["SQL rows", `INSERT INTO t VALUES ${repeat(2000, (n) => `(${n},'name')`, ",")};`],
  [
    "code with an embedded image",
    `const logo = "data:image/png;base64,${"QUJD".repeat(9000)}";\nshow(logo);\n`,
  ],
  ["code with a long table", `const table = [${repeat(5000, String, ",")}];\n`],
  [
    "a page with pasted styles",
    `<!DOCTYPE html>\n${".a{b:c;d:e}".repeat(900)}\n${"<p>Hello</p>\n".repeat(50)}`,
  ],
  ["10,000 nested brackets", `x = ${"(".repeat(10_000)}${")".repeat(10_000)};`],
])("%s stays searchable", (_, text) => {
  expect(readSource(utf8(text), "text")).toEqual({ text, isMasked: false });
});

// Anything worse than linear would run into the test's time limit.
test.each([
  "a",
  " ",
  "TOKEN=",
  "password=${",
  "token:",
  "key",
  'secret="',
  "eyJ-",
  "eyJaaaaaaaaaa.",
  "://a:",
  "sk-",
  "-",
  "\\",
])("a 2 MB line of %j is read", (unit) => {
  expect(readSource(utf8(unit.repeat(2 ** 21 / unit.length)), "text")).toHaveProperty("text");
});

test("any bytes give a skip, or text without BOM or CR", () => {
  const starts = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  const isClean = (start, rest) => {
    const source = readSource(new Uint8Array([...start, ...rest]), "text");
    expect(source.skip ?? source.text).not.toMatch(/^\ufeff|\r/);
  };
  fc.assert(fc.property(starts, fc.uint8Array({ maxLength: 60 }), isClean), { seed: 1, numRuns: 2000 });
});
