import { expect, test } from "vitest";
import { edited } from "./edited.ts";
import { hiddenOf, labelled, named, printed, stopsOf } from "./support.ts";

const spec = (body = "") => `describe "it" do\n  it "works" do\n    ${body}\n  end\nend\n`;
const HELPER = `module TimeHelper
  def age_label(time)
    time.to_s
  end

  def age_link(time)
    age_label(time)
  end

  def name
  end
end
`;
const RAILS = {
  Gemfile: "",
  "app/helpers/time_helper.rb": HELPER,
  "app/views/posts/show.html.slim": "h1 Post\np #{age_label(@post.at)}\n",
  "app/views/posts/index.html.slim": "p #{age_link(@post.at)}\n",
  "app/views/posts/new.html.erb": '<p>Your name</p>\n<input name="q">\n<%= label "Full name" %>\n',
  "spec/requests/posts_spec.rb": spec(),
};

test("a rename names each template that it breaks, and prints the specs", async () => {
  const files = { ...RAILS, "NOTES.md": "Use age_label for times.\n" };
  const impact = await edited(files, {
    "app/helpers/time_helper.rb": HELPER.replaceAll("age_label", "age_text"),
  });
  expect(stopsOf(impact)).toEqual([
    "unbound-mention app/views/posts/show.html.slim:2",
    "unbound-mention app/views/posts/index.html.slim:1",
    "unbound-mention NOTES.md:1",
  ]);
  expect(impact.boundaries[0].detail).toBe("It mentions age_label, which is no longer declared.");
  expect(printed(impact)).toEqual(["spec/requests/posts_spec.rb"]);
});

test("a template that calls only a user of the change is a boundary too", async () => {
  const impact = await named(RAILS, "app/helpers/time_helper.rb#age_label");
  expect(stopsOf(impact)).toContain("indirect-mention app/views/posts/index.html.slim:1");
});

test("a common word counts only where it is used as code", async () => {
  const idle = {
    ...RAILS,
    "README.md": "The name of it.\n",
    "config/a.yml": "name: a\n",
    "app/models/a.rb": '# A name.\nputs "no name given"\n',
    "app/javascript/a.js": "user.name();\n",
  };
  expect(stopsOf(await named(idle, "app/helpers/time_helper.rb#name"))).toEqual([]);
  const used = { ...idle, "app/views/posts/edit.html.slim": "= name\n" };
  expect(stopsOf(await named(used, "app/helpers/time_helper.rb#name"))).toEqual([
    "unbound-mention app/views/posts/edit.html.slim:1",
  ]);
});

test("a test that mentions a name without binding it is possible, unless in a comment or another project", async () => {
  const files = {
    "shop/pyproject.toml": "",
    "shop/cart.py": "def grand_total():\n    pass\n",
    "shop/test_name.py": 'def test_name(module):\n    getattr(module, "grand_total")()\n',
    "shop/test_comment.py": "def test_comment():\n    pass  # grand_total\n",
    "blog/pyproject.toml": "",
    "blog/test_far.py": 'def test_far(module):\n    getattr(module, "grand_total")()\n',
  };
  const impact = await named(files, "shop/cart.py#grand_total");
  expect([labelled(impact), hiddenOf(impact)]).toEqual([["shop/test_name.py possible"], []]);
});

test("a template that code names hides only what that code reaches", async () => {
  const files = {
    "filters.py": "def as_money(value):\n    pass\n",
    "templates/bills/_row.html": "{{ bill.total|as_money }}\n",
    "templates/bills/list.html": '{% include "bills/_row.html" %}\n',
    "templates/users/list.html": "<p>Users</p>\n",
    "pages.py":
      'def bills():\n    render("bills/list.html")\n\ndef users():\n    render("users/list.html")\n',
    "test_bills.py": "from pages import bills\n\ndef test_bills():\n    bills()\n",
    "test_users.py": "from pages import users\n\ndef test_users():\n    users()\n",
  };
  expect(hiddenOf(await named(files, "filters.py#as_money"))).toEqual([
    "test_bills.py unbound-mention templates/bills/_row.html",
  ]);
});

test("a callback that is named by a symbol leads on to its class", async () => {
  const files = {
    "app/models/post.rb": "class Post\n  before_save :trim\n\n  def trim\n  end\nend\n",
    "spec/post_spec.rb": spec("Post.create"),
    "spec/idle_spec.rb": spec(),
  };
  expect(printed(await named(files, "app/models/post.rb#trim"))).toEqual(["spec/post_spec.rb"]);
});

test("a component's template uses its members by their bare names", async () => {
  const files = {
    "cart/cart.ts": '@Component({ templateUrl: "./cart.html" })\nexport class Cart {\n  save() {}\n}\n',
    "cart/cart.html": '<button (click)="save()">Save</button>\n',
    "other/other.html": '<button (click)="save()">Save</button>\n',
    "cart/cart.spec.ts": 'import { Cart } from "./cart";\nit("renders", () => {\n  render(Cart);\n});\n',
  };
  expect(hiddenOf(await named(files, "cart/cart.ts#save"))).toEqual([
    "cart/cart.spec.ts unbound-mention cart/cart.html",
  ]);
});
