// Each sample marks its lines with `=> relation name`, and `?` if that is only possible. A line without a mark must make no edge.

export const TABLES = {
  "SQL files and strings": {
    "db/schema.sql": `
      CREATE TABLE Bills (id int); -- => defines bills
      -- CREATE TABLE commented (id int);
      CREATE VIEW unpaid AS -- => defines unpaid
        SELECT * FROM bills; -- => reads bills`,
    "src/bills.ts": `
      export const pay = (db) => db.query("UPDATE bills SET paid = 1"); // => writes bills
      export const hint = "Select a file from disk";`,
    "README.md": "SELECT * FROM prose",
  },
  Prisma: {
    "prisma/schema.prisma": `
      model BillLine { // => defines bill_lines
        id Int
        @@map("bill_lines")
      }
      model User { // => defines User
      }
      enum Role { A }`,
    "src/a.ts": `
      export function run(prisma, cache) {
        prisma.billLine.findMany(); // => reads bill_lines
        prisma.$transaction((tx) => tx.user.update({})); // => writes User
        prisma.role.findMany();
        cache.user.toString();
      }`,
  },
  Drizzle: {
    "schema.ts": `
      import { pgTable } from "drizzle-orm/pg-core";
      import { table } from "console-table";
      export const bills = pgTable("shop_bills", {}); // => defines shop_bills
      export const decoy = table("decoy");`,
    "a.ts": `
      import { bills as b, decoy } from "./schema";
      export function run(db) {
        db.select().from(b); // => reads shop_bills
        db.query.bills.findMany(); // => reads shop_bills
        db.insert(b).values({}); // => writes shop_bills
        Array.from(decoy);
      }`,
    "dialect.ts": `
      import * as postgres from "./schema";
      const schema = chooseDialect({ postgres });
      export const { bills } = schema;`,
    "b.ts": `
      import { bills } from "./dialect";
      export const clear = (db) => db.delete(bills); // => writes shop_bills`,
  },
  MikroORM: {
    "a.ts": `
      import { Entity } from "@mikro-orm/core";
      @Entity({ tableName: "shop_bills" })
      export class Bill {} // => defines shop_bills
      export const all = (em) => em.find(Bill, {}); // => reads shop_bills
      export const none = (list) => list.find(Bill);`,
  },
  Peewee: {
    "a.py": `
      from peewee import Model
      class Bill(Model): pass # => defines bill
      class Decoy: pass
      Bill.select() # => reads bill
      Decoy.select()`,
  },
  Ent: {
    "ent/schema/bill.go": `
      package schema
      import "entgo.io/ent"
      type Bill struct { ent.Schema } // => defines bills
      type Decoy struct {}`,
    "main.go": `
      package main
      import "shop/ent"
      func all(client *ent.Client) {
        client.Bill.Query() // => reads bills
        client.Decoy.Query()
      }`,
  },
  TypeORM: {
    "bill.ts": `
      import { Entity } from "typeorm";
      @Entity("bills")
      export class Bill {} // => defines bills
      export class Decoy {}`,
    "service.ts": `
      import { Repository } from "typeorm";
      import { Bill, Decoy } from "./bill";
      export class Service {
        constructor(private bills: Repository<Bill>, private decoys: Repository<Decoy>) {}
        list() { return this.bills.find(); } // => reads bills
        add(bill: Bill) { return this.bills.save(bill); } // => writes bills
        other() { return this.decoys.find(); }
      }`,
  },
  Kysely: {
    "a.ts": `
      import type { Kysely } from "kysely";
      export function run(db: Kysely, list) {
        db.selectFrom("bills as b").select("id"); // => reads bills
        db.insertInto("lines").values({}); // => writes lines
        list.join("decoy");
      }`,
  },
  Knex: {
    "a.js": `
      export function run(knex, translate) {
        knex.schema.createTable("bills", () => {}); // => defines bills
        knex("bills").where({}).first(); // => reads bills
        knex("bills").where({}).del(); // => writes bills
        translate("decoy").first();
      }`,
  },
  Django: {
    "shop/models.py": `
      from django.db import models
      class Base(models.Model):
          class Meta:
              abstract = True
      class Bill(Base): # => defines shop_bill
          def pay(self):
              self.save() # => writes shop_bill
      class Line(models.Model): # => defines lines
          class Meta:
              db_table = "lines"
      class Unpaid(Bill):
          class Meta:
              proxy = True
      class Decoy(dict):
          pass`,
    "shop/views.py": `
      from .models import Bill, Decoy, Line, Unpaid
      def run(request):
          bill = Bill.objects.get(id=1) # => reads shop_bill
          bill.save() # => writes shop_bill
          bill.owner.save()
          Line.objects.filter(a=1).delete() # => writes lines
          Unpaid.objects.all() # => reads shop_bill
          get_object_or_404(Line) # => reads lines
          Decoy.objects.all()`,
  },
  SQLAlchemy: {
    "models.py": `
      from sqlalchemy import Table
      from rich import table
      class Bill(Base): # => defines bills
          __tablename__ = "bills"
      tags = Table("tags", metadata) # => defines tags
      decoy = table.Table("decoy")`,
    "a.py": `
      from sqlalchemy import select
      from models import Bill, tags
      def run(session, seen, bill: Bill):
          session.query(Bill).all() # => reads bills
          session.execute(select(Bill.id)) # => reads bills
          session.add(bill) # => writes bills
          session.query(Bill).filter().delete() # => writes bills
          tags.insert() # => writes tags
          seen.add(bill)`,
  },
  JPA: {
    "shop/Bill.java": `
      package shop;
      import jakarta.persistence.*;
      @Entity @Table(name = "bills")
      class Bill { int getId() { return 1; } } // => defines bills
      @Entity class BillLine {} // => defines bill_line
      class Decoy {}`,
    "shop/Bills.java": `
      package shop;
      interface Bills extends JpaRepository<Bill, Long> {
        @Query("SELECT b FROM Bill b JOIN b.lines l") Object unpaid(); // => reads bills
      }`,
    "shop/Service.java": `
      package shop;
      class Service {
        Bills bills;
        void list() { bills.findByOwner(1); } // => reads bills
        void add() { bills.save(null); } // => writes bills
        void line(EntityManager em) { em.persist(new BillLine()); } // => writes bill_line
        void other(EntityManager em, Bill bill) { em.persist(new Decoy()); bill.getId(); bill.deleteLine(); }
      }`,
  },
  MyBatis: {
    "shop/Bills.java": "package shop; interface Bills { void all(); }",
    "Bills.xml": `
      <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mapper.dtd">
      <mapper namespace="shop.Bills">
        <!-- select * from commented -->
        <select id="all">select * from bills</select> <!-- => reads bills -->
      </mapper>`,
  },
  ActiveRecord: {
    "app/models.rb": `
      class ApplicationRecord < ActiveRecord::Base
        self.abstract_class = true
      end
      class Category < ApplicationRecord # => defines categories
      end
      class Bill < ApplicationRecord # => defines invoices
        self.table_name = "invoices"
      end
      class Refund < Bill
      end
      class Decoy
      end`,
    "app/controller.rb": `
      class Controller
        def show
          @bill = Bill.find(1) # => reads invoices
          @bill.update!(a: 1) # => writes invoices
          Refund.create # => writes invoices
          user.categories.where(a: 1) # => reads categories ?
          Decoy.find(1)
        end
      end`,
  },
  Eloquent: {
    "a.php": `
      <?php
      use Illuminate\\Database\\Eloquent\\Model;
      class Bill extends Model {} // => defines bills
      class Line extends Model { protected $table = 'rows'; } // => defines rows
      class Decoy {}
      Bill::where('a', 1); // => reads bills
      Line::create([]); // => writes rows
      Decoy::create('decoy');
      abstract class Paper extends Model {}
      class Letter extends Paper {} // => defines letters`,
    "b.php": `
      <?php
      function keep(Paper $one, Decoy $other) {
        $one->save(); // => writes letters ?
        $other->save();
      }`,
  },
  "Entity Framework": {
    "A.cs": `
      class Shop : DbContext {
        public DbSet<Bill> Bills { get; set; } // => defines Bills
        public List<Bill> Decoys { get; set; }
      }
      class Service {
        void Add(Shop shop) { shop.Bills.Add(null); } // => writes Bills
        void All(Shop shop) { shop.Bills.ToListAsync(); } // => reads Bills
        void Other(Shop shop) { shop.Decoys.Add(null); }
      }`,
  },
  GORM: {
    "a.go": `
      package a
      import "gorm.io/gorm"
      type BillLine struct { gorm.Model } // => defines bill_lines
      type Bill struct { ID int \`gorm:"primaryKey"\` } // => defines invoices
      func (Bill) TableName() string { return "invoices" }
      type Decoy struct { db *gorm.DB }
      func run(db *gorm.DB) {
        var lines []BillLine
        db.Find(&lines) // => reads bill_lines
        db.Create(&BillLine{}) // => writes bill_lines
        db.Create(&Decoy{})
      }`,
  },
};

export const COLLECTIONS = {
  MongoDB: {
    "names.js": 'export const BILLS = "bills";',
    "a.js": `
      import { MongoClient } from "mongodb";
      import { BILLS } from "./names.js";
      const db = new MongoClient().db();
      const bills = db.collection(BILLS);
      export const all = () => bills.find({}); // => reads bills
      export const add = () => db.collection("lines").insertOne({}); // => writes lines
      export const decoy = (list) => list.find((item) => item);`,
    "a.py": `
      import pymongo
      def run(db, text):
          db.users.insert_one({}) # => writes users
          text.body.find("a")`,
  },
  Mongoose: {
    "bill.js": `
      const mongoose = require("mongoose");
      module.exports = mongoose.model("Category", new mongoose.Schema({})); // => defines categories`,
    "a.js": `
      const Kind = require("./bill");
      const ai = require("ai");
      Kind.findById(1) // => reads categories
        .then((kind) => kind.save()); // => writes categories
      new Kind().save(); // => writes categories
      ai.model("decoy", {}).create();`,
  },
  Firestore: {
    "a.ts": `
      import { addDoc, collection, doc, getDoc, getDocs, query } from "firebase/firestore";
      export function run(db, id) {
        getDocs(query(collection(db, "bills"))); // => reads bills
        addDoc(collection(db, "bills", id, "lines"), {}); // => writes lines
        getDoc(doc(collection(db, "bills"), "decoy")); // => reads bills
        db.collection("users").doc(id).set({}); // => writes users
      }`,
  },
  Payload: {
    "posts.ts": `
      import type { Block, CollectionConfig } from "payload";
      export const Posts: CollectionConfig = { // => defines posts
        slug: "posts",
        fields: [{ blocks: [{ slug: "inner", fields: [] }] }],
      };
      export const Hero: Block = { slug: "hero", fields: [] };
      export function run(req, other) {
        req.payload.find({ collection: "posts" }); // => reads posts
        req.payload.create({ collection: "posts" }); // => writes posts
        other.find({ collection: "decoy" });
      }`,
  },
};
