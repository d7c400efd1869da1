// A mark such as `=> reads bills.total` gives each edge of its line, with `?` if it is only possible.

export const COLUMNS: Record<string, Record<string, string>> = {
  SQL: {
    "schema.sql": `CREATE TABLE bills (
  total int, -- => defines bills.total
  note text, -- => defines bills.note
  CONSTRAINT positive CHECK (1 > 0)
);
CREATE TABLE users (
  note text -- => defines users.note
);
ALTER TABLE bills ADD COLUMN paid_at date; -- => defines bills.paid_at
`,
    "db.js": `export function notes(db) {
  return db.query("SELECT u.note FROM bills b JOIN users u ON 1 = 1"); // => reads users.note
}
export function pay(db) {
  db.query("UPDATE bills SET paid_at = now() WHERE total > 0"); // => writes bills.paid_at => reads bills.total
}
export async function first(db) {
  const [row] = await db.query("SELECT * FROM bills");
  return row.total; // => reads bills.total ?
}
export function built(builder) {
  return builder.from("bills b").columns("b.total"); // => reads bills.total ?
}
export function decoy(cart) {
  // SELECT total FROM bills
  return [cart.total, "the total of all bills"];
}
`,
  },
  Prisma: {
    "schema.prisma": `model Site {
  resetAt DateTime? @map("reset_at") // => defines site.reset_at
  owner Owner @relation(fields: [], references: [])
  @@map("site")
}
model Owner {
  name String // => defines Owner.name
  sites Site[]
}
`,
    "sites.ts": `import { PrismaClient } from "@prisma/client";
const prisma = new PrismaClient();
export function reset() {
  return prisma.site.update({ data: { resetAt: new Date() } }); // => writes site.reset_at
}
export async function since() {
  const found = await prisma.site.findFirst({ where: { owner: { name: "x" } } }); // => reads Owner.name ?
  return found.resetAt; // => reads site.reset_at
}
export function raw() {
  return prisma.$queryRaw\`select reset_at from site\`; // => reads site.reset_at
}
export function decoy(file) {
  return { name: file.name };
}
`,
  },
  Django: {
    "shop/models.py": `from django.db import models
class Owner(models.Model):
    name = models.CharField(db_column="full_name")  # => defines shop_owner.full_name
class Bill(models.Model):
    total = models.IntegerField()  # => defines shop_bill.total
    owner = models.ForeignKey(Owner)  # => defines shop_bill.owner_id
    tags = models.ManyToManyField("Tag")
`,
    "shop/views.py": `from shop.models import Bill
def large():
    return Bill.objects.filter(total__gt=9)  # => reads shop_bill.total
def owned():
    return Bill.objects.filter(owner__name="total")  # => reads shop_bill.owner_id => reads shop_owner.full_name
def clear():
    bill = Bill.objects.get(pk=1)
    bill.total = 0  # => writes shop_bill.total
def decoy(total: int, cart):
    return cart.total
class BillAdmin:
    list_display = ["total"]  # => reads shop_bill.total ?
class CartAdmin:
    list_display = ["total"]
`,
    "shop/templates/bill.html": `<p>{{ bill.total }}</p> {# => reads shop_bill.total ? #}
<p>{{ cart.total }} and bill.total</p>
`,
  },
  ActiveRecord: {
    "db/schema.rb": `ActiveRecord::Schema.define do
  create_table "bills", id: false do |t|
    t.integer "total" # => defines bills.total
    t.references :owner # => defines bills.owner_id
  end
  create_table "carts", id: false do |t|
    t.integer "total" # => defines carts.total
  end
end
`,
    "app/models/bill.rb": `class Bill < ActiveRecord::Base
  validates :total, presence: true # => reads bills.total
  scope :owned, -> { where("owner_id is not null") } # => reads bills.owner_id
  def clear
    self.total = 0 # => writes bills.total
  end
  def decoy(total)
    total + 1
  end
end
`,
    "app/views/bills/show.html.erb": `<p>The total's</p>
<%= @bill.total %> <%# => reads bills.total ? %>
`,
  },
  Eloquent: {
    "database/migrations/1_bills.php": `<?php
use Illuminate\\Support\\Facades\\Schema;
return new class {
  public function up() {
    Schema::create('bills', function ($table) {
      $table->integer('total'); // => defines bills.total
    });
  }
};
`,
    "app/Bill.php": `<?php
use Illuminate\\Database\\Eloquent\\Model;
class Bill extends Model {
  protected $fillable = ['total']; // => reads bills.total
}
function index(Bill $bill, $all) {
  $all[$bill->total] = 1; // => reads bills.total
  Bill::factory()->create(['total' => 1]); // => writes bills.total
  return Bill::where('total', 1)->get(); // => reads bills.total
}
function decoy() {
  return Bill::where('kind', 'total')->get();
}
`,
  },
  "Entity Framework": {
    "Shop.cs": `using Microsoft.EntityFrameworkCore;
public class Bill {
  public int Total { get; set; } // => defines Bills.Total
  public void Clear() {
    Total = 0; // => writes Bills.Total
  }
}
public class Cart {
  public int Total { get; set; }
}
public class Shop : DbContext {
  public DbSet<Bill> Bills { get; set; }
  public int Sum(Bill bill) { return bill.Total; } // => reads Bills.Total
  public int Decoy(Cart cart) { return cart.Total; }
}
`,
  },
};
