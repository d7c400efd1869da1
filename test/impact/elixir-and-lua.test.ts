import { expect, test } from "vitest";
import { lines } from "../support/workspace.ts";
import { named } from "./support.ts";

const exUnit = (name: string, body: string) => `defmodule ${name} do\n  use ExUnit.Case\n  ${body}\nend\n`;
const spec = (code: string) => `local cart = require "cart"\nit("runs", function()\n  ${code}\nend)\n`;

const FILES = {
  "mix.exs": "",
  "lib/server.ex": lines(
    "defmodule Server do",
    "  use GenServer",
    "  def start_link(_), do: GenServer.start_link(__MODULE__, 0)",
    "  def handle_call(:get, _, n), do: {:reply, n, n}",
    "  def name, do: :server",
    "end",
  ),
  "lib/money.ex": lines(
    "defmodule Money do",
    "  defstruct [:cents]",
    "  def double(n), do: n * 2",
    "  defp zero, do: double(0)",
    "end",
    "defimpl String.Chars, for: Money do",
    '  def to_string(_), do: "free"',
    "end",
  ),
  "test/server_test.exs": exUnit("ServerTest", 'test "starts" do\n Server.start_link(1)\n end'),
  "test/name_test.exs": exUnit("NameTest", 'test "is named" do\n Server.name()\n end'),
  "test/doc_test.exs": exUnit("DocTest", "doctest Money"),
  "test/text_test.exs": exUnit("TextTest", 'test "prints" do\n to_string(%Money{})\n end'),
  "src/cart.lua": lines("local M = {}", "function M.add() end", "function M.clear() end", "return M"),
  "spec/add_spec.lua": spec("cart.add()"),
  "spec/clear_spec.lua": spec("cart.clear()"),
};

test.each([
  ["a callback, through whoever hands on its module", "lib/server.ex:4", ["test/server_test.exs"]],
  ["a function, through its module's doctests", "lib/money.ex:3", ["test/doc_test.exs"]],
  ["a library's protocol, through the struct", "lib/money.ex:7", ["test/doc_test.exs", "test/text_test.exs"]],
  ["a function of a Lua module, and not its neighbour", "src/cart.lua:2", ["spec/add_spec.lua"]],
])("the tests of %s", async (_, place, expected) => {
  const { tests } = await named(FILES, place);
  expect(tests.map(({ path }) => path).sort()).toEqual(expected);
});
