import { groupBy } from "../../../base/groups.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { declaredHandler, fileHandler, methodOf, typesOf } from "../../reading/handlers.ts";
import type { Connection } from "../../wiring/types.ts";
import type { Source } from "./requests.ts";

const TEMPLATE = /\.(?:erb|haml|slim)$/;
/** What ViewComponent, Phlex and Rails itself call on an object that is rendered. */
const HOOKS = ["render?", "before_render", "call", "view_template", "render_in"];

/** ViewComponents: classes whose templates lie beside them, or in a folder of their name. */
export class Components {
  readonly #flow: Flow;
  readonly #templates: Map<string, { template: IndexedFile }[]>;

  constructor(flow: Flow) {
    this.#flow = flow;
    const sidecars = flow.snapshot.filesMatching(TEMPLATE).flatMap((template) => {
      const slash = template.path.lastIndexOf("/");
      const stem = template.path.slice(0, template.path.indexOf(".", slash));
      const name = stem.slice(slash + 1);
      const folder = template.path.slice(0, slash);
      const paths = folder.endsWith(`/${name}`) ? [stem, folder] : [stem];
      return /component/.test(stem) ? paths.map((path) => ({ template, path: `${path}.rb` })) : [];
    });
    this.#templates = groupBy(sidecars, ({ path }) => path);
  }

  /** From each class to its templates, since a component is often made far from where it is rendered. */
  ofClasses(): Connection[] {
    const { snapshot } = this.#flow;
    return [...this.#templates.keys()].flatMap((path) => {
      const file = snapshot.fileAt(path);
      const declarations = file ? snapshot.declarations(file) : [];
      const owner = declarations.findIndex(({ kind }) => kind === "class");
      const line = declarations[owner]?.line;
      return file && line ? this.#renders({ file, line, owner }, { file, declaration: owner }) : [];
    });
  }

  /** What runs when a value is rendered, if it is a component. */
  rendering(source: Source, value: Origin | undefined): Connection[] {
    const flow = this.#flow;
    let made = value;
    // `Card.with_collection(cards)` and `Card.new.with_content(text)`.
    for (
      let call = flow.madeBy(made);
      call?.receiver && call.name.startsWith("with_");
      call = flow.callAt(made)
    )
      made = call.receiver;
    return (made ? typesOf(flow, made) : []).flatMap((type) => {
      const renders = this.#renders(source, type);
      const hooks = HOOKS.filter((name) => name !== "call" || renders.length === 0).flatMap(
        (name) => methodOf(flow, type, name) ?? [],
      );
      const { file, line, owner } = source;
      return renders.concat(
        hooks.map((hook): Connection => {
          return {
            file: file.path,
            line,
            owner,
            to: declaredHandler(flow, hook),
            relation: "calls",
            basis: "proven",
          };
        }),
      );
    });
  }

  #renders({ file, line, owner }: Source, type: Site): Connection[] {
    const hasOwnBody = (it: Site) =>
      this.#flow.membersOf(it).some((member) => this.#flow.snapshot.declarationAt(member)?.name === "call");
    const nearest = hierarchyOf(this.#flow, type).find(
      (it) => this.#templates.has(it.file.path) || hasOwnBody(it),
    );
    return (this.#templates.get(nearest?.file.path ?? "") ?? []).map(({ template }) => {
      return {
        file: file.path,
        line,
        owner,
        to: fileHandler(template),
        relation: "renders",
        basis: "proven",
      };
    });
  }
}
