import { describe, expect, test } from "vitest";
import { inMemory, lines } from "../support/workspace.ts";

const partsOf = ({ excerpts }) => excerpts.map(({ path, why }) => `${path} ${why}`);

describe("how something works", () => {
  const FILES = {
    "ledger.py": lines(
      "def book_refund(amount):",
      '    """Writes the refund to the ledger."""',
      "    return -amount",
      "",
      "def refund_fee(amount):",
      "    return amount * 0.02",
    ),
    "refunds.py": lines(
      "from ledger import book_refund, refund_fee",
      "",
      "def issue_refund(order):",
      "    fee = refund_fee(order.total)",
      "    return book_refund(order.total - fee)",
    ),
    "views.py": lines(
      "from refunds import issue_refund",
      "",
      "def cancel(order):",
      "    return issue_refund(order)",
    ),
    "banner.py": lines("def banner():", '    return "Ask us about a refund"'),
    "test_refunds.py": lines("from refunds import issue_refund", "", "def test_it():", "    issue_refund(1)"),
  };

  test("is told by a chain of functions in call order, whatever their order in the files", async () => {
    const pack = await (await inMemory(FILES)).context("how does issuing a refund work");
    expect(partsOf(pack).slice(0, 4)).toEqual([
      "views.py step 1: cancel",
      "refunds.py step 2: issue_refund",
      "ledger.py step 3: refund_fee",
      "ledger.py step 4, called by 2: book_refund",
    ]);
    expect(partsOf(pack).join()).not.toMatch(/banner|test_/);
  });

  test("crosses a request to its handler", async () => {
    const workspace = await inMemory({
      "web/refund.ts":
        'export function submitRefund() {\n  return fetch("/api/refunds", { method: "POST" });\n}\n',
      "api/app.py": lines(
        "from fastapi import FastAPI",
        "app = FastAPI()",
        "",
        '@app.post("/api/refunds")',
        "def create():",
        "    return 1",
      ),
    });
    expect(partsOf(await workspace.context("which code runs when a refund is submitted"))).toEqual([
      "web/refund.ts step 1: submitRefund",
      "api/app.py step 2: create",
    ]);
  });

  test("crosses a queue to its consumer", async () => {
    const workspace = await inMemory({
      "shop/views.py": lines("from shop.work import book", "def submit_refund():", "    book.delay()"),
      "shop/work.py": lines("from celery import shared_task", "@shared_task", "def book():", "    return 1"),
    });
    expect(partsOf(await workspace.context("which code runs when a refund is submitted"))).toEqual([
      "shop/views.py step 1: submit_refund",
      "shop/work.py step 2: book",
    ]);
  });

  test("passes through a generated client and an inline handler", async () => {
    const workspace = await inMemory({
      "web/refund.ts":
        'import { post1 } from "./sdk.gen";\nexport function submitRefund() {\n  return post1();\n}\n',
      "web/sdk.gen.ts": 'export function post1() {\n  return fetch("/api/refunds", { method: "POST" });\n}\n',
      "api/ledger.ts": "export function book() {\n  return 1;\n}\n",
      "api/app.ts": lines(
        'import express from "express";',
        'import { book } from "./ledger";',
        'express().post("/api/refunds", () => {',
        "  book();",
        "});",
      ),
    });
    expect(
      partsOf(await workspace.context("which code runs when a refund is submitted")).slice(0, 2),
    ).toEqual(["web/refund.ts step 1: submitRefund", "api/ledger.ts step 2: book"]);
  });

  test("goes on at a function that the terms name, and says that no call leads there", async () => {
    const workspace = await inMemory({
      ...FILES,
      "jobs.py": lines("def notify_bank(job):", "    job.send()"),
    });
    const pack = await workspace.context("how does issuing a refund work", {
      terms: "issue_refund notify_bank",
    });
    expect(partsOf(pack).filter((part) => part.includes("no call found"))).toEqual([
      expect.stringMatching(/^jobs.py step \d, no call found: notify_bank$/),
    ]);
  });

  test("keeps to a filter and a small budget, and another question gets no chain", async () => {
    const workspace = await inMemory(FILES);
    const narrowed = await workspace.context("how does issuing a refund work", {
      path: "{refunds,ledger}.py",
      budget: 256,
    });
    expect(narrowed.tokens).toBeLessThanOrEqual(256);
    expect(narrowed.text).toContain("step 1: issue_refund");
    expect(narrowed.text).not.toContain("views.py");
    expect((await workspace.context("where is a refund issued")).text).not.toContain("step 1");
  });
});

describe("a task that changes a model", () => {
  const FILES = {
    "db/migrations/001.sql": "CREATE TABLE notes (\n  id int,\n  heading text,\n  pinned bool\n);\n",
    "db/migrations/002.sql": "CREATE TABLE labels (\n  heading text\n);\n",
    "app/models.py": lines(
      "class Label:",
      "    heading: str",
      "",
      "class Note:",
      "    heading: str",
      "    pinned: bool",
    ),
    "app/repository.py": lines("def update_note(note):", "    run(note.heading, note.pinned)"),
    "app/routes/notes.py": lines("def create_note(body):", "    return save(body)"),
    "app/routes/labels.py": lines("def create_label(body):", "    return save(body.heading)"),
    "web/NoteForm.tsx":
      'export const NoteForm = () => <form><input name="heading" /><input name="pinned" /></form>;\n',
    "web/NoteList.tsx": "export const NoteList = ({ note }) => <li>{note.heading}</li>;\n",
    "web/Column.tsx": "export const Column = () => <td>A column that is shown in the UI</td>;\n",
  };

  test("gets a place in each layer, from the schema to the screen", async () => {
    const pack = await (await inMemory(FILES)).context("add a due_date column to notes, shown in the UI");
    expect(partsOf(pack).slice(0, 6)).toEqual([
      "db/migrations/001.sql schema: notes",
      "app/models.py model: Note",
      "app/repository.py storage: update_note",
      "app/routes/notes.py handler: create_note",
      "web/NoteForm.tsx form: NoteForm",
      "web/NoteList.tsx display: NoteList",
    ]);
    expect(pack.confidence).toBe("high");
  });

  test.each(["where do we add the pinned flag to notes", "add a column to the page of invoices"])(
    "is not seen in: %s",
    async (query) => expect((await (await inMemory(FILES)).context(query)).text).not.toContain("schema:"),
  );
});

test("a larger budget adds how the functions around the answer begin", async () => {
  const body = Array.from({ length: 60 }, (_, at) => `    step${at} = ${at}`);
  const workspace = await inMemory({
    "tax.py": lines(
      "def round_vat(amount):",
      "    return settle(amount)",
      "",
      "def settle(amount):",
      ...body,
    ),
  });
  const shown = async (budget) => (await workspace.context("round_vat", { budget })).excerpts.at(-1).end;
  expect(await shown(3000)).toBeLessThan(5);
  expect(await shown(4000)).toBeGreaterThan(15);
});
