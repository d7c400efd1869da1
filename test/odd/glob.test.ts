import fc from "fast-check";
import { expect, test } from "vitest";
import { globMatcher } from "../../core/base/glob.ts";

test.each([
  ["src/*.ts", "src/a.ts src/.ts", "src/a/b.ts a.ts src/a.tsx"],
  ["**/a.ts", "a.ts b/c/a.ts", "ba.ts a.ts/b"],
  ["src/**", "src src/a src/a/b", "srcs/a"],
  ["*.{ts,{c,m}js}", "a.ts a.cjs a.mjs", "a.js a.{ts"],
  ["{a,b/c}/?", "a/é a/😀 b/c/d", "a/bc b/d"],
  ["[a-c][!x]", "ay cc", "dx ax a/"],
  ["app/[id]/*", "app/[id]/page.ts app/i/page.ts", "app/id/page.ts"],
  ["(a+)+$|[z-a]{b}[", "(a+)+$|[z-a]{b}[", "a"],
])("%s", (glob, matching, others) => {
  const matches = globMatcher(glob);
  expect(`${matching} ${others}`.split(" ").filter(matches)).toEqual(matching.split(" "));
});

test("a star that never gives up its place matches what one that backtracks does", () => {
  const name = (...signs) => fc.string({ unit: fc.constantFrom(...signs), minLength: 1, maxLength: 5 });
  const globs = fc.array(fc.oneof(fc.constant("**"), name("a", "b", "*", "?")), {
    minLength: 1,
    maxLength: 4,
  });
  const paths = fc.array(name("a", "b"), { minLength: 1, maxLength: 5 });
  const plainly = (part) =>
    part === "**" ? "([ab]+/)*" : `${part.replaceAll("?", "[ab]").replaceAll("*", "[ab]*")}/`;
  const property = fc.property(globs, paths, (glob, path) => {
    const expected = new RegExp(`^${glob.map(plainly).join("")}$`).test(`${path.join("/")}/`);
    expect(globMatcher(glob.join("/"))(path.join("/"))).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("many stars come to an end, and too many alternatives are refused", () => {
  expect(globMatcher(`${"*a".repeat(100)}b`)("a".repeat(255))).toBe(false);
  expect(globMatcher(`${"**/a/".repeat(30)}b`)(`${"a/".repeat(60)}c`)).toBe(false);
  expect(globMatcher("{a,b}".repeat(100))).toBeUndefined();
});
