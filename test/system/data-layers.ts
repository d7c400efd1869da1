// How applications reach their models: through relations, repositories, mappings and helpers. Marked like mappers.ts.

export const TABLE_LAYERS = {
  "Prisma's clients and a project's helpers": {
    "schema.prisma": `
      model PageView { // => defines page_views
        @@map("page_views")
      }`,
    "db.ts": `
      export const VIEWS = "page_views";
      export function insert(table: string, rows) {}
      export function pagedQuery(model: string) {}
      export function updateTitle(title: string) {}`,
    "a.ts": `
      import { insert, pagedQuery, updateTitle, VIEWS } from "./db";
      export async function run(prisma, stripe, cache, path, supabase) {
        const { client } = prisma;
        client.pageView.update({}); // => writes page_views
        const views = await client.pageView.findMany(); // => reads page_views
        views.count();
        stripe.pageView.create({}); // => writes page_views ?
        insert("page_views", []); // => writes page_views
        pagedQuery("pageView"); // => reads page_views ?
        supabase.from("page_views").delete().eq("id", 1); // => writes page_views
        insert("unknown", []);
        updateTitle("page_views");
        cache.delete("page_views");
        path.join("page_views", "a");
      }`,
    "b.ts": `
      import { insert, VIEWS } from "./db";
      insert(VIEWS, []); // => writes page_views`,
  },
  Sequelize: {
    "models.js": `
      const { Model } = require("sequelize");
      class Person extends Model { // => defines People
        static adults() { return this.findAll(); } // => reads People
      }
      Person.init({ tableName: "a column" }, { sequelize });
      class Log extends Model { // => defines log_entry
        static init(sequelize) { super.init({}, { sequelize, modelName: "log_entry", freezeTableName: true }); }
      }
      const Tag = sequelize.define("tag", {}, { tableName: "labels" }); // => defines labels
      sequelize.define("postLike", {}, { underscored: true }); // => defines post_likes
      sequelize.define("OldPost", {}, { underscored: true }); // => defines old_posts
      customElements.define("decoy", {});
      module.exports = { Person, Log, Tag };`,
    "a.js": `
      const { Person, Tag } = require("./models");
      const store = { get likes() { return this.models.postLike; } };
      async function run(db) {
        const person = await Person.findByPk(1); // => reads People
        person.save(); // => writes People
        Tag.bulkCreate([]); // => writes labels
        db.postLike.count(); // => reads post_likes
        store.likes.destroy({}); // => writes post_likes
      }`,
  },
  SQLModel: {
    "models.py": `
      from sqlmodel import SQLModel
      class Named(SQLModel):
          name: str
      class HeroTeam(Named, table=True): # => defines heroteam
          id: int
      class Power(Named, table=True): # => defines powers
          __tablename__ = "powers"
      class Draft(Named, table=False):
          id: int`,
    "a.py": `
      from sqlmodel import select
      from models import Draft, HeroTeam, Power
      class Teams(BaseRepository[HeroTeam]):
          pass
      def run(session: SessionDep, teams: Teams):
          session.exec(select(HeroTeam.id, Power.name)) # => reads heroteam => reads powers
          session.add(HeroTeam.model_validate({})) # => writes heroteam
          teams.delete_by_id(1) # => writes heroteam
          session.add(Draft())`,
  },
  "Django's labels, managers and relations": {
    "shop/apps.py": `
      class Config(AppConfig):
          label = "store"`,
    "shop/managers.py": `
      from django.db import models
      class Bills(models.QuerySet):
          def unpaid(self):
              return self.filter(paid=False) # => reads store_bill`,
    "shop/models.py": `
      from django.db import models
      from treebeard.mp_tree import MP_Node
      from .managers import Bills
      class Owner(MP_Node): # => defines store_owner
          name = models.CharField()
          KINDS = {}
      class Bill(models.Model): # => defines store_bill
          owner = models.ForeignKey("store.Owner", related_name="invoices")
          objects = Bills.as_manager()
          class Meta:
              abstract = False
      class Line(models.Model): # => defines old_lines
          of = models.ForeignKey(Bill)
          class Meta:
              db_table = '"billing"."old_lines"'`,
    "shop/views.py": `
      from django import forms
      from .models import Bill, Owner
      class BillForm(forms.ModelForm):
          class Meta:
              model = Bill
      class View(ListView):
          model = Owner
          def post(self):
              self.get_queryset().delete() # => writes store_owner
              BillForm().save() # => writes store_bill
      def run(found: Bill):
          found.line_set.all() # => reads old_lines
          found.owner.save() # => writes store_owner
          found.owner.invoices.create() # => writes store_bill
          found.notes.all()
          Owner.KINDS.get("a")`,
    "other.py": `
      def run(request, line, form):
          request.account.invoices.count() # => reads store_bill ?
          line.save() # => writes old_lines ?
          form.save()`,
  },
  "ActiveRecord's associations and scopes": {
    "app/models/billing.rb": `
      module Billing
        def self.table_name_prefix = "billing_"
        class Invoice < ActiveRecord::Base # => defines billing_invoices
          self.abstract_class = false
        end
      end`,
    "app/models/archiving.rb": `
      module Archiving
        def archive = update!(archived: true) # => writes posts
      end`,
    "app/models/post.rb": `
      class Post < ActiveRecord::Base # => defines posts
        include Archiving
        class Comment < ActiveRecord::Base # => defines post_comments
        end
        has_many :replies, -> { order(:id) }, class_name: "Post::Comment" # => reads post_comments
        belongs_to :order, class_name: "Billing::Invoice"
        scope :recent, -> { where(old: false) } # => reads posts
        def self.labels = ["a"]
        def self.drafts
          where(draft: true) # => reads posts
        end
        def close
          replies.delete_all # => writes post_comments
          order.touch # => writes billing_invoices
          update_score!
          count
        end
      end`,
    "app/jobs/job.rb": `
      class Job
        def perform(post, thing)
          Post.recent # => reads posts
          Post.drafts.update_all(a: 1) # => writes posts
          Post.labels.first
          post.save! # => writes posts ?
          thing.replies.where(a: 1) # => reads post_comments ?
          thing.save!
          where(a: 1)
        end
      end`,
  },
  "Eloquent's queries and relations": {
    "models.php": `
      <?php
      class Model extends Illuminate\\Database\\Eloquent\\Model {}
      abstract class Entity extends Model {}
      class Page extends Entity { // => defines pages
        function scopeVisible($query) { return $query->where('a', 1); } // => reads pages
      }
      class Book extends Entity { // => defines volumes
        protected $table = 'volumes';
        function sheets(): HasMany { return $this->hasMany(Page::class); }
      }
      class Novel extends Book {}
      class Pages { function start(): Builder { return Page::query(); } }`,
    "a.php": `
      <?php
      class Service {
        function __construct(private Book $model, private Pages $all) {}
        function run(Novel $novel) {
          $this->model->newQuery()->where('a', 1); // => reads volumes
          $this->model->findOrFail(1); // => reads volumes
          $novel->sheets()->delete(); // => writes pages
          $novel->sheets->first();
          $rows = Page::visible()->get(); // => reads pages
          $rows->where('a', 1);
          view('a')->with('b');
        }
      }`,
    "b.php": `
      <?php
      function clear(Pages $found) { $found->start()->delete(); } // => writes pages`,
  },
  Doctrine: {
    "entities.php": `
      <?php
      namespace App;
      use Doctrine\\ORM\\Mapping as ORM;
      #[ORM\\Entity, ORM\\Table(name: '\`boats\`')]
      class Ferry {} // => defines boats
      /**
       * @ORM\\Entity(repositoryClass="App\\Ports")
       * @ORM\\Table(indexes={@ORM\\Index(name="decoy")})
       */
      class HomePort {} // => defines home_port
      class Decoy {}`,
    "repositories.php": `
      <?php
      namespace App;
      class Ferries extends \\Doctrine\\Bundle\\ServiceEntityRepository {
        function __construct($registry) { parent::__construct($registry, Ferry::class); }
        function late() { return $this->createQueryBuilder('f'); } // => reads boats
      }`,
    "ports.php": `
      <?php
      namespace App;
      class Ports extends \\Doctrine\\ORM\\EntityRepository {
        function open() { return $this->findBy([]); } // => reads home_port
      }`,
    "a.php": `
      <?php
      namespace App;
      function run(EntityManagerInterface $manager, Ferries $all, Ferry $one) {
        $manager->getRepository(HomePort::class)->findAll(); // => reads home_port
        $all->findOneByName('a'); // => reads boats
        $manager->persist($one); // => writes boats
        $manager->createQueryBuilder()->from('App:Ferry', 'f'); // => reads boats
        $manager->createQuery('SELECT f FROM App\\Ferry f JOIN f.port p'); // => reads boats
        $manager->createQuery('DELETE FROM ' . HomePort::class . ' p WHERE p.id = 1'); // => writes home_port
        $manager->persist(new Decoy());
      }`,
  },
  "Spring Data's own queries": {
    "Pets.java": `
      import jakarta.persistence.*;
      @Entity class Pet {} // => defines pet
      @Entity @Table(name = "types") class PetType {} // => defines types
      interface Pets extends JpaRepository<Pet, Long> {
        @Query("FROM PetType t") Object findTypes(); // => reads types
        Object findByName(String name);
      }
      class Service {
        void run(Pets pets) {
          pets.findTypes();
          pets.findByName("a"); // => reads pet
        }
      }`,
  },
  "Entity Framework's mappings": {
    "Entities.cs": `
      namespace Club;
      [Table("tbl_horse")]
      class Horse {} // => defines tbl_horse
      class Pony : Horse {}
      class Rider {}
      class Race {}
      class FeedBag {}
      class Trophy {}
      class Decoy {}`,
    "Db.cs": `
      namespace Club;
      class ClubContext : DbContext {
        public DbSet<Horse> Horses { get; set; }
        public DbSet<Pony> Ponies { get; set; }
        public DbSet<Rider> Riders => Set<Rider>();
        public DbSet<FeedBag> FeedBags { get; set; }
        void OnModelCreating(ModelBuilder b) {
          b.Entity<Rider>(e => e.ToTable("members")); // => defines members
          b.Entity<Rider>().OwnsMany(r => r.Caps, c => c.ToTable("caps")); // => defines caps
          b.Entity<Trophy>(); // => defines Trophy
        }
      }
      class RaceMap : IEntityTypeConfiguration<Race> {
        void Configure(EntityTypeBuilder<Race> b) { b.ToTable("races", "club"); } // => defines races
      }`,
    "ClubModelSnapshot.cs": `
      class Snapshot {
        void Build(ModelBuilder m) { m.Entity("Club.FeedBag", b => { b.ToTable("feed_bags"); }); } // => defines feed_bags
      }`,
    "Service.cs": `
      namespace Club;
      interface IRepository<T> { void Add(T item); }
      class Service {
        async Task Run(ClubContext db, IRepository<Race> races, IRepository<Decoy> decoys) {
          var all = await db.Riders.ToListAsync(); // => reads members
          all.Add(null);
          foreach (var pony in db.Ponies) {} // => reads tbl_horse
          db.Set<Race>().Any(); // => reads races
          db.Remove(new FeedBag()); // => writes feed_bags
          races.Add(null); // => writes races
          decoys.Add(null);
        }
      }`,
  },
  "Go's query builders": {
    "schema.sql": "CREATE TABLE tasks (id int); -- => defines tasks",
    "a.go": `
      package a
      type Props struct { TableName string }
      var TaskProps = Props{TableName: "tasks"}
      type Label struct { ID int \`xorm:"pk"\` } // => defines label
      func deleteObject(props Props) {}
      func run(s *xorm.Session) {
        sq.Select("id").From("tasks t") // => reads tasks
        sq.Select("id").LeftJoin("tasks as t on t.id = a.id") // => reads tasks
        sq.Update("tasks").Set("a", 1) // => writes tasks
        deleteObject(TaskProps) // => writes tasks ?
        s.Where("a").Get(&Label{}) // => reads label
        s.Insert(&Label{}) // => writes label
        filepath.Join("tasks", "a")
      }`,
  },
};

export const COLLECTION_LAYERS = {
  "Mongoose's schema options": {
    "a.js": `
      const mongoose = require("mongoose");
      const schema = new mongoose.Schema({ collection: "a field" }, { collection: "tbl_bill" });
      exports.Bill = mongoose.model("Bill", schema); // => defines tbl_bill
      exports.Card = mongoose.model("Card", new mongoose.Schema({ collection: "a field" })); // => defines cards`,
  },
  "Spring Data for MongoDB": {
    "A.java": `
      import org.springframework.data.mongodb.core.mapping.Document;
      @Document(collection = "accounts") class Account {} // => defines accounts
      @Document class DataPoint {} // => defines dataPoint
      @Document(indexName = "decoy") class Hit {}
      interface Accounts extends MongoRepository<Account, String> {}
      class Service {
        void run(Accounts all, MongoTemplate template) {
          all.save(null); // => writes accounts
          template.find(query, DataPoint.class); // => reads dataPoint
        }
      }`,
  },
};
