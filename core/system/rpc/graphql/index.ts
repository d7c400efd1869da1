import { isFirst } from "../../../base/groups.ts";
import { JAVASCRIPT, type Language } from "../../../base/languages.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { Offer, WiringReader } from "../../wiring/types.ts";
import { handWritten, PROVEN, placeOf, plainName, withoutFakes } from "../common.ts";
import { CLASS_STYLES } from "./classes.ts";
import { definitionsIn } from "./documents.ts";
import { METHOD_STYLES } from "./methods.ts";
import { OBJECT_STYLE } from "./objects.ts";
import { type Operation, readOperations } from "./operations.ts";

const STYLES = [...METHOD_STYLES, OBJECT_STYLE, ...CLASS_STYLES];
const LANGUAGES: Language[] = [
  ...JAVASCRIPT,
  "python",
  "ruby",
  "go",
  "java",
  "kotlin",
  "csharp",
  "rust",
  "php",
];
const NAMED = { kind: "rpc", space: "graphql", ...PROVEN } as const;

export const graphql: WiringReader = {
  name: "graphql",
  filters: [
    { languages: ["graphql"], path: /./ },
    {
      languages: LANGUAGES,
      signs:
        `gql graphql GraphQL GraphQLObjectType GraphQLClient GraphQLApi ApolloServer createYoga SchemaBuilder strawberry graphene
        ariadne QueryMapping DgsQuery AddGraphQLServer AddGraphQL`.split(/\s+/),
      imports: ["@nestjs/graphql", "type-graphql", "strawberry", "graphene", "async_graphql", "juniper"],
    },
  ],
  async read(files, flow) {
    const definitions = await definitionsOf(flow.snapshot, files);
    const declared = definitions
      .filter(({ kind }) => kind === "type")
      .flatMap(({ root, fields, file }) =>
        fields.map(
          ({ text, line }): Offer => ({
            ...NAMED,
            name: `${root}.${text}`,
            file: file.path,
            line,
            handlers: [],
          }),
        ),
      );
    const offers = withoutFakes([...declared, ...(await resolvers(flow, declared))]);
    return {
      offers,
      ...(await readOperations(
        flow,
        definitions.filter(({ kind }) => kind !== "type"),
        new Set(offers.map(({ name }) => name)),
      )),
    };
  },
};

/** The files of some languages that have one of `words` or a matching path, and name a root type. */
function filesWith(
  snapshot: Snapshot,
  languages: readonly Language[],
  words: string[],
  path?: RegExp,
): IndexedFile[] {
  const rooted = new Set(filesWithAny(snapshot, "text", ["query", "mutation", "subscription"]));
  const files = new Set([
    ...filesWithAny(snapshot, "text", words),
    ...(path ? snapshot.filesMatching(path) : []),
  ]);
  return [...files].filter((it) => rooted.has(it) && languages.includes(it.language));
}

async function definitionsOf(snapshot: Snapshot, files: readonly IndexedFile[]): Promise<Operation[]> {
  const tagging = files.filter(({ language }) => JAVASCRIPT.includes(language));
  const code = await handWritten(snapshot, [
    ...tagging,
    ...filesWith(snapshot, LANGUAGES, ["gql", "graphql", "typedefs", "mutation"]),
  ]);
  const definitions: Operation[] = [];
  // A schema that a tool wrote still says how its fields are spelt.
  for (const file of [...files.filter(({ language }) => language === "graphql"), ...code])
    for (const it of definitionsIn((await snapshot.read(file)) ?? "", file.language))
      definitions.push({ ...it, file });
  return definitions;
}

async function resolvers(flow: Flow, declared: Offer[]): Promise<Offer[]> {
  const { snapshot } = flow;
  const exact = new Set(declared.map(({ name }) => name));
  const spellings = new Map(declared.map(({ name }) => [plainName(name), name]));
  const offers: Offer[] = [];
  const seen = new Set<string>();
  for (const { languages, words, path, needs, read } of STYLES) {
    if (needs && snapshot.text.postings(needs).files.length === 0) continue;
    const files = filesWith(snapshot, languages, words, path);
    // gqlgen marks the files of resolvers as its own, though people write their bodies.
    for (const file of languages.includes("go") ? files : await handWritten(snapshot, files)) {
      for (const { root, field, handlers, at } of read(flow, file)) {
        const written = `${root}.${field}`;
        const name = exact.has(written) ? written : (spellings.get(plainName(written)) ?? written);
        const place = at ?? (handlers[0] && placeOf(flow, handlers[0]));
        if (place && isFirst(seen, `${name} ${place.file} ${place.line}`))
          offers.push({ ...NAMED, name, ...place, handlers });
      }
    }
  }
  return offers;
}
