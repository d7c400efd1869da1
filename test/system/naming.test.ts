import { expect, test } from "vitest";
import { inMemory } from "../support/workspace.ts";

// The expected names are those that ActiveSupport, Doctrine's inflector and Mongoose give.
const FRAMEWORKS = {
  Rails: {
    kind: "table",
    file: (name) => [`app/models/${name}.rb`, `class ${name} < ActiveRecord::Base\nend\n`],
    names: {
      Food: "foods",
      Bookshelf: "bookshelves",
      PageMeta: "page_meta",
      Salesman: "salesmen",
      Diagnosis: "diagnoses",
      Half: "halves",
      Wife: "wives",
      Matrix: "matrices",
      Salesperson: "salespeople",
      Bacterium: "bacteria",
      Virus: "viri",
    },
  },
  Laravel: {
    kind: "table",
    file: (name) => [
      `app/${name}.php`,
      `<?php\nuse Illuminate\\Database\\Eloquent\\Model;\nclass ${name} extends Model {}\n`,
    ],
    names: {
      PetFood: "pet_food",
      Matrix: "matrices",
      PageMeta: "page_metas",
      Metadata: "metadata",
      UserFeedback: "user_feedback",
    },
  },
  Mongoose: {
    kind: "collection",
    file: (name) => [`${name}.js`, `import mongoose from "mongoose";\nmongoose.model("${name}", {});\n`],
    names: {
      Status: "status",
      UserData: "userdatas",
      SalesPerson: "salespeople",
      Index: "indexes",
      Food: "foods",
    },
  },
};

test.each(Object.entries(FRAMEWORKS))("%s names a model's data by its own plural", async (_, framework) => {
  const { kind, file, names } = framework;
  const workspace = await inMemory(Object.fromEntries(Object.keys(names).map(file)));
  for (const name of Object.values(names))
    expect((await workspace.graph(name)).matches).toContain(`${kind}:${name}`);
});

test("Rails resources inflect irregular words", async () => {
  const workspace = await inMemory({
    Gemfile: 'gem "rails"\n',
    "config/routes.rb": `Rails.application.routes.draw do
  resources :people, only: [] do
    resource :address, only: :show
  end
end
`,
    "app/controllers/addresses_controller.rb": "class AddressesController\n  def show\n  end\nend\n",
  });
  const { edges } = await workspace.graph({ export: true });
  expect(edges.filter(({ from }) => from.startsWith("endpoint:")).map(({ from, to }) => [from, to])).toEqual([
    [
      expect.stringContaining("/people/:person_id/address"),
      expect.stringContaining("AddressesController.show"),
    ],
  ]);
});
