import { expect, test } from "vitest";
import { factsOf } from "./outlines.ts";

async function mentionsOf(path, source) {
  const { mentions } = await factsOf(path, source);
  return [...new Set(mentions.map(({ kind, name, line }) => `${kind} ${name}:${line}`))].sort().join(", ");
}

test.each([
  [
    "SELECT a FROM app.Users u, teams JOIN `Roles` r ON r.id = u.id",
    "reads Roles:1, reads teams:1, reads users:1",
  ],
  ["WITH recent (a) AS (SELECT a FROM bills) SELECT * FROM recent", "reads bills:1"],
  ["SELECT EXTRACT(day FROM paid), 'from x' FROM bills FOR UPDATE NOWAIT", "reads bills:1"],
  ["SELECT * FROM unnest(a) WHERE a IS DISTINCT FROM b", ""],
  ["INSERT INTO a (x) SELECT x FROM b ON CONFLICT (x) DO UPDATE SET x = 1", "reads b:1, writes a:1"],
  ["update bills b set paid = 1 from users where 1 = 1", "reads users:1, writes bills:1"],
  ["DELETE FROM bills WHERE id IN (SELECT id FROM old)", "reads old:1, writes bills:1"],
  ["CREATE TABLE IF NOT EXISTS a (b int REFERENCES b ON DELETE CASCADE ON UPDATE SET NULL)", "defines a:1"],
  ["CREATE VIEW v AS (SELECT * FROM a); ALTER TABLE a ADD b int", "alters a:1, defines v:1, reads a:1"],
  ["SELECT * FROM information_schema.tables", ""],
  ["SELECT * FROM logs_%s", ""],
])("%s", async (sql, expected) => {
  expect(await mentionsOf("a.js", `run(${JSON.stringify(sql)})`)).toBe(expected);
  expect(await mentionsOf("a.sql", `${sql};`)).toBe(expected);
});

test.each([
  ['joins("LEFT JOIN votes v ON v.id = stories.id")', "reads votes:1"],
  ['sql += " FROM bills b WHERE b.paid"', "reads bills:1"],
  ['where("id NOT IN (SELECT bill_id FROM refunds)")', "reads refunds:1"],
  ['where("id IN (SELECT id FROM logs_" + day + ")")', ""],
])("a fragment of SQL: %s", async (code, expected) => {
  expect(await mentionsOf("a.js", code)).toBe(expected);
});

test.each([
  "Select a file from disk",
  "select one from menu",
  "Select items from the list (optional)",
  "Delete from cart",
  "delete from cart?",
  "Update settings set by admins",
  "Insert into slot",
  "create table failed: %s",
  "Create table of contents",
  "DELETE FROM users failed",
  "TRUNCATE needs privileges",
  "Could not SELECT * FROM users",
  "Join us on Discord",
  "from here where it ends",
  "FROM node AS build",
  "from users import User",
  "Pick one (select a file from disk)",
])("prose names no table: %s", async (sentence) => {
  expect(await mentionsOf("a.py", `show("${sentence}")`)).toBe("");
});

test.each([
  ["a.ts", "// SELECT * FROM no\nsql`select id\nfrom bills`", "reads bills:3"],
  [
    "a.py",
    'def f():\n  """SELECT * FROM no"""\n  run("SELECT a "\n    f"FROM bills WHERE {a}")',
    "reads bills:4",
  ],
  ["a.go", "package a\nconst q = `-- name: All\nSELECT * FROM bills`", "reads bills:3"],
  ["A.java", 'class A { String q = "SELECT a " + b +\n" FROM bills"; }', "reads bills:2"],
  ["A.java", 'class A { @Query("""\nSELECT * FROM bills""") void a() {} }', "reads bills:2"],
  ["a.kt", 'val q = """\nSELECT * FROM bills"""\n', "reads bills:2"],
  ["A.cs", 'class A { string q = @"SELECT *\nFROM [dbo].[Bills]"; }', "reads Bills:2"],
  ["a.rb", "run(<<~SQL)\n  SELECT * FROM bills\nSQL\n", "reads bills:2"],
  ["a.php", "<?php run(<<<SQL\nSELECT * FROM bills\nSQL);", "reads bills:2"],
  ["a.rs", 'fn a() { sqlx::query!(r#"\nselect * from "bills""#, a); }', "reads bills:2"],
  ["a.c", 'void a() { run("SELECT * "\n"FROM bills"); }', "reads bills:2"],
  [
    "a.prisma",
    'model Bill {\n  id Int @map("no")\n  @@map("bills")\n}\nmodel User {\n}',
    "defines User:5, defines bills:1",
  ],
])("tables in %s", async (path, source, expected) => {
  expect(await mentionsOf(path, source)).toBe(expected);
});

test.each([
  ["a.ts", 'process.env.A; process.env["B"]; const { C } = process.env; other.env.NO;', "A B C"],
  ["a.ts", 'import.meta.env.A; Deno.env.get("B"); function f() { const { C = 1 } = Bun.env; }', "A B C"],
  ["a.py", 'f(os.environ["A"], os.environ.get("B", "NO"), os.getenv("C")); os.environ["NO"] = "1"', "A B C"],
  ["a.py", 'f(environ["A"], environ["PATH_INFO"], request.environ["NO"])', "A"],
  ["a.go", 'package a\nvar a, b = os.Getenv("A"), my.Lookup("NO")', "A"],
  ["a.rs", 'fn a() { std::env::var("A"); env!("B"); command.env("NO", "1"); }', "A B"],
  ["a.rb", 'f(ENV["A"], ENV.fetch("B") { 1 }, MY_ENV["NO"])', "A B"],
  ["a.php", "<?php f(env('A'), $_ENV['B'], getenv('C'));", "A B C"],
  ["A.java", 'class A { String a = System.getenv("A"); }', "A"],
  ["A.cs", 'var a = Environment.GetEnvironmentVariable("A");', "A"],
])("environment variables in %s", async (path, source, expected) => {
  const names = (await mentionsOf(path, source)).replace(/environment |:\d+|,/g, "");
  expect(names).toBe(expected);
});
