import { describe, expect, test } from "vitest";
import { plainView } from "../core/operations/operation.ts";
import { OPERATIONS } from "../core/operations/table.ts";
import { inMemory } from "./support/workspace.ts";

/** `--- PATH` starts a file, and `†` stands before each name that must be listed. All others are decoys. */
async function expectMarked(sample) {
  const files = {};
  const expected = [];
  for (const part of sample.split(/^--- /m).slice(1)) {
    const [path, ...rows] = part.split("\n");
    files[path] = rows.join("\n").replaceAll("†", "");
    for (const [at, row] of rows.entries()) if (row.includes("†")) expected.push(`${path}:${at + 1}`);
  }
  const result = await (await inMemory(files)).unused({});
  expect(result.declarations.map(({ path, line }) => `${path}:${line}`).sort()).toEqual(expected.sort());
  return result;
}

describe("lists only what is dead", () => {
  test("in TypeScript", () =>
    expectMarked(`
--- package.json
{ "name": "shop", "private": true, "dependencies": { "next": "15" } }
--- app/cart/page.tsx
import { total, Cart } from "../../lib/cart";
import * as steps from "../../lib/steps";
export const metadata = {};
export default function Page({ step }) { steps[step](); new Cart().clear(); return total(); }
--- lib/cart.ts
export function total() { return 1; }
export function †countdown(n) {
  return n && countdown(n - 1);
}
function boot() {} boot();
export function †passedOn() {}
export function inConfig() {}
export function onlyTested() {}
export class Cart {
  clear() {}
  †empty() {}
  toJSON() {}
}
export class †Wishlist {
  share() {}
}
--- lib/old.ts
export function †total() { return 2; }
--- lib/router.ts
declare module "router" { interface Register { id: string } }
--- lib/index.ts
export { passedOn } from "./cart";
--- lib/steps.ts
export function pay() {}
--- lib/cart.test.ts
import { onlyTested } from "./cart";
function spareFixture() { onlyTested(); }
--- jobs.yml
run: inConfig
--- public/js/menu.js
let Menu = new (class { constructor() { addEventListener("load", () => {}); } })();
let †delay = 5;
--- public/pdf-5.2.1/pdf.js
function render2d() {}
--- public/plugins/slider.js
function slide() {}
--- lib/Button.ios.tsx
export function Button() {}
--- public/js/app.3f9a.js
function spare() {} ${"x++;".repeat(260)}
--- vendor/left.js
function leftPad() {}
`));

  test("in Python", () =>
    expectMarked(`
--- manage.py
import shop.views
--- shop/views.py
from django.views import View
from flask import Flask
app = Flask(__name__)
@app.route("/")
def home(): return Machine().run("x"), Bills
class Paged:
    def get_queryset(self): pass
class Bills(Paged, View):
    def get_context_data(self): pass
class Machine:
    def run(self, step): return getattr(self, f"step_{step}")()
    def step_pay(self): pass
    def in_template(self): pass
    @staticmethod
    def †spare(): pass
def †forgotten(): pass
class Slug:
    def to_url(self): pass
register_converter(Slug, "slug")
--- shop/templates/home.html
{{ machine.in_template }}
--- shop/migrations/0001_first.py
def forwards(): pass
`));

  test("in Rails", () =>
    expectMarked(`
--- config/routes.rb
Rails.application.routes.draw { resources :bills }
--- app/controllers/bills_controller.rb
class BillsController < ActionController::Base
  def index; Bill.new.advance(params[:to]); end
  private
  def †old_params; end
end
--- app/helpers/bills_helper.rb
module BillsHelper
  def money(n); end
  def †debug_bill; end
end
--- app/models/bill.rb
class Bill < ActiveRecord::Base
  has_many :line_items
  after_save :log_it
  def advance(to); send("do_#{to}"); end
  def do_pay; end
  def log_it; end
  def to_param; end
  def reload; super; end
  def †overdue?; end
end
--- app/models/line_item.rb
class LineItem < ActiveRecord::Base
end
--- lib/fetcher.rb
module Net
  class HTTP
    def conn_address; end
  end
end
--- app/views/bills/index.html.erb
<%= money(1) %>
`));

  test("in Laravel and Twig", () =>
    expectMarked(`
--- routes/web.php
<?php \\App\\Book::active()->first()->full_title;
--- app/Book.php
<?php namespace App;
class Book extends \\Illuminate\\Database\\Eloquent\\Model {
  public function scopeActive($query) {}
  public function †scopeBanned($query) {}
  public function getFullTitleAttribute() {}
  public function getIsbn() {}
  public function †getShelf() {}
}
--- app/Policies/BookPolicy.php
<?php class BookPolicy { public function forceDelete() {} }
--- app/Tagger.php
<?php class Tagger {
  #[AsMonologProcessor]
  public function __invoke() {}
}
--- templates/book.html.twig
{{ book.isbn }}
`));

  test("in Go, Java and C#", () =>
    expectMarked(`
--- go/go.mod
module example.com/shop
--- go/main.go
package main
import "example.com/shop/tax"
type payer interface{ payNow() }
type card struct{}
func (card) payNow() {}
func (card) MarshalJSON() {}
func (card) †expire() {}
func main() { var p payer = card{}; p.payNow(); tax.Rate() }
--- go/client/client.go
package client
func ListBills() {}
--- go/tax/tax.go
package tax
func Rate() {}
--- go/tax/old.go
package tax
func †OldRate() {}
--- go/shop.pb.go
// Code generated by protoc-gen-go. DO NOT EDIT.
package main
func stub() {}
--- java/App.java
public class App implements Runnable {
  public static void main(String[] args) {}
  @Override public void run() {}
  @Scheduled void nightly() {}
  public String getName() { return ""; }
  private void †spare() {}
}
--- cs/Jobs.cs
using System.Threading.Tasks;
interface IJob { void Execute(); }
class Slot { public IJob Task { get; set; } }
class Startup { void Run(List<Slot> slots) { foreach (var slot in slots.Where(s => true).ToList()) slot.Task.Execute(); } }
--- cs/Program.cs
"a".Shout();
static class Words {
  public static string Shout(this string s) => s;
  public static string †Whisper(this string s) => s;
}
class HomeController : Controller { public void About() {} }
`));

  test("in a library, whose public API needs no user", async () => {
    const { leftOut } = await expectMarked(`
--- package.json
{ "name": "money", "exports": "./index.js" }
--- index.js
export { round } from "./math.js";
export function format() {}
--- math.js
export function round() {}
function †truncate() {}
`);
    expect(leftOut).toEqual({ "public-api": 2 });
  });
});

test("the text cites each row, and says what was cut, left out and not judged", async () => {
  const workspace = await inMemory({
    "src/a.py": "def first(): pass\ndef second(): pass\ndef third(): pass\ndef main(): used()\n",
    "src/b.py": "def used(): pass\ndef beside_error(): pass\nx = = (\n",
    "lib/c.py": "def outside(): pass\n",
    "NOTES.md": "Call `second` from a console.\n",
  });
  const text = async (input) => OPERATIONS.unused.render(await workspace.unused(input), plainView());
  expect(await text({ path: "src/*.py", limit: 2 })).toMatchInlineSnapshot(`
    "src/a.py:1 function first
     :2 function second (described at NOTES.md:1)
    3 unused of 6 declarations.
    Cut short at 2: raise --limit, or narrow with --path.
    Left out: 1 entry-point.
    Not judged: 1 syntax-error.
    "
  `);
  expect(await text({ path: "lib" })).toBe("lib/c.py:1 function outside\n1 unused of 1 declaration.\n");
});

test("in Elixir, Lua and Terraform, what a runtime or a tool calls is not listed", async () => {
  await expectMarked(`
--- mix.exs
defmodule Shop.MixProject do
  def project, do: [app: :shop, mod: Shop.Server]
end
--- lib/server.ex
defmodule Shop.Server do
  use GenServer
  def handle_info(_, state), do: state
  defp †forgotten, do: 1
end
--- main.lua
local Walker = {}
function Walker:visit_name() end
function Walker:__tostring() end
function Walker:walk(tag) self["visit_" .. tag](self) end
local function †dropped() end
function love.draw() Walker:walk("name") end
--- main.tf
resource "aws_instance" "web" { ami = local.image }
output "address" { value = 1 }
locals {
  image = "a"
  †spare = "b"
}
`);
});
