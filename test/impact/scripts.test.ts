import { expect, test } from "vitest";
import { inMemory, lines } from "../support/workspace.ts";

const paths = (tests: { path: string }[]) => tests.map(({ path }) => path);

test("a shell function reaches the bats cases that run it", async () => {
  const workspace = await inMemory({
    "lib/cart.sh": lines("total() { :; }", "refund() { :; }"),
    "test/cart.bats": lines("load ../lib/cart.sh", '@test "adds up" {', "  run total", "}"),
    "test/decoy.bats": lines("load ../lib/cart.sh", '@test "refunds" {', "  run refund", "}"),
  });
  const { tests } = await workspace.impact({ paths: ["lib/cart.sh#total"] });
  expect(paths(tests)).toEqual(["test/cart.bats"]);
  expect(JSON.stringify(tests)).toContain("adds up");
});

test("a script that another sources may still affect any test, and is never unused", async () => {
  const workspace = await inMemory({
    "cart.py": "",
    "tests/test_cart.py": lines("def test_total(): pass"),
    "scripts/env.sh": lines("prepare_database() { :; }"),
    "scripts/ci.sh": lines('. "$(dirname "$0")/env.sh"', ". .venv/bin/activate", "pytest"),
  });
  const { changes, boundaries, untracedTests } = await workspace.impact({ paths: ["scripts/env.sh"] });
  expect(changes).toMatchObject([{ kind: "file" }]);
  expect(paths(boundaries)).toEqual(["scripts/env.sh"]);
  expect(paths(untracedTests)).toEqual(["tests/test_cart.py"]);
  expect((await workspace.unused({})).declarations).toEqual([]);
});

const CART = {
  "Cart.h": lines("@interface Cart : NSObject", "- (void)add:(int)item count:(int)count;", "@end"),
  "Cart.m": lines(
    '#import "Cart.h"',
    "@implementation Cart",
    "- (void)add:(int)item count:(int)count {}",
    "- (void)viewDidLoad {}",
    "@end",
  ),
  "Tests/CartTests.m": lines(
    '#import "../Cart.h"',
    "@interface CartTests : XCTestCase",
    "@end",
    "@implementation CartTests",
    "- (void)testAdds { [[Cart new] add:1 count:2]; }",
    "@end",
  ),
  "Tests/DecoyTests.m": lines(
    "@implementation DecoyTests",
    "- (void)testAdds { [[NSSet new] add:1]; }",
    "@end",
  ),
};

test("an Objective-C method is found by its selector, and reaches its XCTest cases", async () => {
  const workspace = await inMemory(CART);
  const { sites } = await workspace.refs({ key: "add:count:" });
  expect(sites.at(-1)?.basis).toBe("proven");
  expect(sites.map(({ path, role }) => `${path} ${role}`)).toEqual([
    "Cart.h definition",
    "Cart.m definition",
    "Tests/CartTests.m call",
  ]);
  expect(paths((await workspace.impact({ paths: ["Cart.m#Cart.add:count:"] })).tests)).toEqual([
    "Tests/CartTests.m",
  ]);
  expect((await workspace.unused({})).declarations).toEqual([]);
});

test("a change to Objective-C may affect the tests in Swift", async () => {
  const workspace = await inMemory({
    ...CART,
    "Tests/BagTests.swift": "class BagTests: XCTestCase { func testBag() {} }",
  });
  const { untracedTests } = await workspace.impact({ paths: ["Cart.m#Cart.add:count:"] });
  expect(paths(untracedTests)).toEqual(["Tests/BagTests.swift"]);
});
