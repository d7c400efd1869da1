import { expect, test } from "vitest";
import { inMemory, lines } from "../support/workspace.ts";

async function guessed(files, path) {
  const workspace = await inMemory(files);
  const { edges } = await workspace.graph({ export: true });
  const guesses = edges.filter((edge) => edge.reason === "name-only" && edge.path === path);
  for (const edge of guesses)
    expect((await workspace.graph(edge.to, { direction: "in" })).edges).toContainEqual(edge);
  return { workspace, calls: guesses.map(({ line, to }) => `${line} ${to.split("#")[1]}`) };
}

test("a guess fits the arguments, and is no private method", async () => {
  const files = {
    "Till.java": "public class Till { public void settle(int sum) {} }",
    "Bank.java": "public class Bank { public void settle(int sum, int fee) {} }",
    "Safe.java": "public class Safe { private void settle(int sum) {} }",
    "Shop.java": "class Shop { void run(java.util.stream.Stream<?> all) { all.map(one -> one.settle(1)); } }",
  };
  expect((await guessed(files, "Shop.java")).calls).toEqual(["1 Till.settle"]);
});

test("a name that libraries have too needs a hint, and is a mention without one", async () => {
  const files = {
    "cart.py": lines("class ShoppingCart:", "    def add(self, item): pass", "    def weigh(self): pass"),
    "use.py": lines(
      "def run(cart, seen):",
      "    cart.add(1)",
      "    seen.add(1)",
      "    seen.weigh()",
      "    seen.weigh(1)",
    ),
  };
  const { workspace, calls } = await guessed(files, "use.py");
  expect(calls).toEqual(["2 ShoppingCart.add", "4 ShoppingCart.weigh"]);
  expect((await workspace.refs("ShoppingCart.add")).mentions).toMatchObject([{ path: "use.py", line: 3 }]);
});

test("a factory's `create` is not a controller's", async () => {
  const files = {
    "UserController.php": "<?php class UserController { public function create($request) {} }",
    "ImageFactory.php": "<?php class ImageFactory { public function create($fields) {} }",
    "seed.php": "<?php function seed($model) { $model::factory()->create([]); }",
  };
  expect((await guessed(files, "seed.php")).calls).toEqual(["1 ImageFactory.create"]);
});
