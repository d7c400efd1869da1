import { expect, test } from "vitest";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { inMemory, onDisk } from "../support/workspace.ts";

// In each, the model `Bill` has the table `ledger_rows`. A constant of the same name elsewhere is the decoy.
const SAMPLES = {
  Django: {
    "shop/names.py": 'BILLS = "ledger_rows"\n',
    "other/names.py": 'BILLS = "decoy_rows"\n',
    "shop/models.py": `from django.db import models
from shop.names import BILLS
class Bill(models.Model):
    class Meta:
        db_table = BILLS
def load():
    return Bill.objects.all()
`,
  },
  Drizzle: {
    "names.ts": 'export const TABLES = {\n  bills: "ledger_rows",\n} as const;\n',
    "other.ts": 'export const TABLES = { bills: "decoy_rows" };\n',
    "schema.ts": `import { pgTable } from "drizzle-orm/pg-core";
import { TABLES as names } from "./names";
export const Bill = pgTable(names.bills, {});
export function load(db) {
  return db.select().from(Bill);
}
`,
  },
  TypeORM: {
    "names.ts": 'export const BILLS: string = "ledger_rows";\nexport const OTHERS = "decoy_rows";\n',
    "bill.ts": `import { Entity, Repository } from "typeorm";
import * as names from "./names";
@Entity({ name: names.BILLS })
export class Bill {}
export function load(bills: Repository<Bill>) {
  return bills.find();
}
`,
  },
  JPA: {
    "shop/Names.java": 'package shop;\nclass Names {\n  static final String BILLS = "ledger_rows";\n}\n',
    "other/Names.java": 'package other;\nclass Names {\n  static final String BILLS = "decoy_rows";\n}\n',
    "shop/Bill.java": `package shop;
import jakarta.persistence.*;
@Entity
@Table(schema = "decoy_rows", name = Names.BILLS)
class Bill {
  static Bill load(EntityManager em) {
    return em.find(Bill.class, 1);
  }
}
`,
  },
  GORM: {
    "go.mod": "module shop\n\nrequire gorm.io/gorm v1.25.0\n",
    "names.go": 'package shop\n\nconst billTable = "ledger_rows"\n',
    "other/names.go": 'package other\n\nconst billTable = "decoy_rows"\n',
    "bill.go": `package shop
import "gorm.io/gorm"
type Bill struct {
	gorm.Model
}
func (Bill) TableName() string { return billTable }
func load(db *gorm.DB) {
	db.First(&Bill{})
}
`,
  },
  Eloquent: {
    "composer.json": '{"autoload": {"psr-4": {"App\\\\": "app/"}}}',
    "app/Names.php":
      "<?php\nnamespace App;\nclass Names {\n  const BILLS = 'ledger_rows';\n  const OTHERS = 'decoy_rows';\n}\n",
    "app/Bill.php": `<?php
namespace App;
use Illuminate\\Database\\Eloquent\\Model;
class Bill extends Model {
  protected $table = Names::BILLS;
}
function load() {
  return Bill::all();
}
`,
  },
};

const tablesOf = async (workspace) =>
  (await workspace.graph({ export: true })).nodes.flatMap(({ kind, key }) => (kind === "table" ? key : []));

const usesOf = async (workspace, name) =>
  (await workspace.graph(name, { direction: "in" })).edges
    .map(({ from, relation }) => `${/\w+$/.exec(from)} ${relation}`)
    .sort();

test.each(Object.entries(SAMPLES))("a constant of another file names a table of %s", async (_, files) => {
  expect(await tablesOf(await inMemory(files))).toEqual(["table:ledger_rows"]);

  // A table that is asked for by name is found without listing them all.
  const workspace = await inMemory(files);
  expect((await workspace.ask("ledger_rows")).hits).toContainEqual(
    expect.objectContaining({ kind: "table", symbol: "ledger_rows" }),
  );
  expect(await usesOf(workspace, "table:ledger_rows")).toEqual(["Bill defines", "load reads"]);
  expect((await workspace.ask("decoy_rows")).hits.map(({ kind }) => kind)).not.toContain("table");
});

test("a table's name may be put together from a constant and a literal", async () => {
  const workspace = await inMemory({
    "shop/names.py": 'PREFIX = "ledger"\n',
    "shop/models.py": SAMPLES.Django["shop/models.py"]
      .replace("import BILLS", "import PREFIX")
      .replace("= BILLS", '= f"{PREFIX}_rows"'),
  });
  expect(await usesOf(workspace, "table:ledger_rows")).toEqual(["Bill defines", "load reads"]);
});

test("a field names a table unless a subclass gives it another value", async () => {
  const service = (name, table) => `class ${name} {
  protected string $table = '${table}';
  function load() {
    return DB::table($this->table)->get();
  }
}
`;
  const workspace = await inMemory({
    "Services.php": `<?php // eloquent\n${service("Bills", "ledger_rows")}${service("Tokens", "decoy_rows")}`,
    "Invites.php": "<?php\nclass Invites extends Tokens {\n  protected string $table = 'invites';\n}\n",
  });
  expect(await tablesOf(workspace)).toEqual(["table:ledger_rows"]);
});

test("an open workspace sees an edit of the constant", async () => {
  const root = makeFolder(SAMPLES.Django);
  const workspace = await onDisk(root, { cache: makeFolder() });
  expect(await tablesOf(workspace)).toEqual(["table:ledger_rows"]);
  writeFiles(root, { "shop/names.py": 'BILLS = "journal_entries"\n' });
  expect(await usesOf(workspace, "table:journal_entries")).toEqual(["Bill defines", "load reads"]);
  expect(await tablesOf(workspace)).toEqual(["table:journal_entries"]);
});
