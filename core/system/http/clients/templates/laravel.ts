// Blade's `route()`, `url()` and `action()`, and the URLs that a model's methods build.

import { TOP_LEVEL } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { textsOf } from "../../../../link/flow/strings.ts";
import { tracerOf } from "../../../../link/flow/trace/tracer.ts";
import { declaresTerm } from "../../../../store/name-terms.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import type { Handler } from "../../../reading/places.ts";
import { orElse } from "../../names.ts";
import { patternOf } from "../../paths.ts";
import { routeNameOf } from "../php-names.ts";
import { HostCode } from "./host-code.ts";
import type { Destination, PageContext, PageReader } from "./types.ts";

/** A method that more classes have than this says nothing of where a link leads. */
const MAX_NAMESAKES = 4;

export function laravelReader(context: PageContext): PageReader {
  const { flow } = context;
  const tracer = tracerOf(flow);
  const host: HostCode = new HostCode(context, (call) => {
    const [first] = call.positional;
    if (call.name === "action" && !call.receiver && first) return ofAction(context, first);
    // Outside a link or a form, `url()` may be given a file or a base. It counts if a route fits.
    if (call.name === "url" && !call.receiver && first && call.file === context.file)
      return host.at(first).map((it) => (it.url ? { url: rooted(it.url) } : it));
    const name = routeNameOf(flow, call);
    return name ? [name, ...textsOf(flow, first).slice(1)].map((it) => ({ name: it })) : undefined;
  });

  /** `$book->getUrl()` on a variable of no known class is the method of `Book`, or else of any class. */
  function byNamesakes(call: Call | undefined): Destination[] {
    if (!call?.receiver) return [];
    const variable = flow.calledNameAt(call.receiver).replace("$", "").toLowerCase();
    const methods = filesWithAny(flow.snapshot, "structure", [declaresTerm(call.name)]).flatMap((file) =>
      flow.snapshot.declarations(file).flatMap(({ name, container = "" }, declaration) => {
        const isIt = name === call.name && file.repo === call.file.repo && file.language === "php";
        const found = isIt ? flow.functionAt(flow.valueOf({ file, declaration })) : undefined;
        return found ? { file, found, type: container.toLowerCase() } : [];
      }),
    );
    const likely = orElse(
      methods.filter(({ type }) => type === variable),
      methods.filter(({ type }) => variable && (type.endsWith(variable) || variable.endsWith(type))),
    );
    const read = (among: typeof methods) =>
      among.flatMap(({ file, found: { index, returns } }) => {
        const frame = tracer.enter({ file, callable: index }, call, undefined);
        return host.at({ file, expr: returns, frame }).map((it) => ({ ...it, isGuess: true }));
      });
    // With a path for an argument, only the classes that have such a route are left.
    const isFew = methods.length <= MAX_NAMESAKES || call.positional.length > 0;
    return orElse(read(likely), isFew ? read(methods) : []);
  }

  return {
    read: (hole) =>
      host.valuesIn(hole).flatMap((it) => {
        const found = host.destinations(it);
        return found.length > 0 ? found : byNamesakes(flow.callAt(it));
      }),
    rest: () => host.unused(),
  };
}

const rooted = (url: string) => (/^(?:\w+:|\/|\{\})/.test(url) ? url : `/${url}`);

/** The path of `[BillController::class, "pay"]` or `"BillController@pay"`. */
function ofAction({ flow, endpoints }: PageContext, value: Origin): Destination[] {
  const [type = value, method] = flow.listAt(value) ?? [];
  const member = flow.memberAt(type);
  const written = flow.literalAt(type) ?? flow.nameAt(member?.name === "class" ? member.holder : type);
  const [owner, name = flow.literalAt(method) ?? "__invoke"] = written.split("\\").at(-1)?.split("@") ?? [];
  const isIt = ({ file: path, declaration = TOP_LEVEL }: Handler) => {
    const file = path.endsWith(`/${owner}.php`) ? flow.snapshot.fileAt(path) : undefined;
    return !!file && flow.snapshot.declarationAt({ file, declaration })?.name === name;
  };
  const paths = endpoints.filter((it) => it.handlers.some(isIt)).map((it) => patternOf(it.path));
  return [...new Set(paths)].map((url, _, { length }) => ({ url, isGuess: length > 1 }));
}
