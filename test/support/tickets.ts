import { lines } from "./workspace.ts";

const cases = (name: string, count: number, call: string) =>
  Array.from({ length: count }, (_, at) => `test("${name} ${at + 1}", () => ${call});`);

/** A system of three services, in which a click leads to a table. */
export const TICKETS = {
  "compose.yaml": lines(
    "services:",
    "  site: { build: ./site, depends_on: [api] }",
    "  api: { build: ./api, depends_on: [cache] }",
    "  mailer: { build: ./mailer }",
    "  cache: { image: redis }",
  ),
  "site/package.json": '{ "name": "site" }\n',
  "site/src/button.js": lines(
    "export function onRefundClick(id) {",
    '  return fetch("/api/tickets/" + id + "/refund", { method: "POST" });',
    "}",
  ),
  "api/package.json": '{ "name": "api", "dependencies": { "express": "5", "pg": "8", "kafkajs": "2" } }\n',
  "api/schema.sql": "CREATE TABLE tickets (id int, state text);\n",
  "api/http/routes.js": lines(
    'import express from "express";',
    'import { refund } from "../orders/refund.js";',
    "const app = express();",
    "function postRefund(request, response) {",
    "  response.json(refund(request.params.id));",
    "}",
    'app.post("/api/tickets/:id/refund", postRefund);',
  ),
  "api/orders/refund.js": lines(
    'import { Kafka } from "kafkajs";',
    'import { Pool } from "pg";',
    'import { refundable } from "./rules.js";',
    "const pool = new Pool();",
    "const producer = new Kafka({}).producer();",
    "export function refund(id) {",
    '  const ticket = pool.query("SELECT state FROM tickets WHERE id = $1", [id]);',
    "  if (!refundable(ticket)) return false;",
    "  pool.query(\"UPDATE tickets SET state = 'refunded' WHERE id = $1\", [id]);",
    '  return producer.send({ topic: "refunds", messages: [] });',
    "}",
  ),
  "api/orders/rules.js": lines(
    "export function refundable(ticket) {",
    '  return ticket.state === "paid";',
    "}",
    "export function label(ticket) {",
    "  return ticket.state;",
    "}",
    "function forgottenRule() {}",
  ),
  "api/orders/refund.test.js": lines(
    'import { refund } from "./refund.js";',
    'import { label, refundable } from "./rules.js";',
    ...cases("refunds", 24, "refund(1)"),
    'test("only paid tickets", () => refundable(label({})));',
  ),
  "mailer/package.json": '{ "name": "mailer", "dependencies": { "kafkajs": "2" } }\n',
  "mailer/mail.js": lines(
    'import { Kafka } from "kafkajs";',
    'const consumer = new Kafka({}).consumer({ groupId: "mail" });',
    "function label(message) {",
    "  return message.value;",
    "}",
    "function sendReceipt({ message }) {",
    "  return label(message);",
    "}",
    'consumer.subscribe({ topic: "refunds" });',
    "consumer.run({ eachMessage: sendReceipt });",
  ),
};
