// Rails' view helpers, which write links and forms from a path, a record, or a controller and its action.

import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import { plural, snakeCase } from "../../../naming.ts";
import { engineAround } from "../../frameworks/rails/engines.ts";
import { ANY, methodsIn, orElse } from "../../names.ts";
import { routeNameOf } from "../ruby-names.ts";
import { HostCode } from "./host-code.ts";
import type { Destination, PageContext, PageReader, Sending } from "./types.ts";

/** With those that gems and projects build on them, such as `simple_form_for`. */
const FORM = /(?:^|_)form_(?:with|for|tag)$/;
const LINK = /^(?:link_to(?:_if\w{0,40}|_unless(?:_current)?)?|button_to)$/;
const VIEW = /(?:^|\/)views\/(.{1,400})\/([^/.]{1,200})[^/]{0,80}$/;

export function railsReader(context: PageContext): PageReader {
  const { flow, file, named } = context;
  const [, folder = "", view = ""] = VIEW.exec(file.path) ?? [];
  const engine = engineAround(flow, file);
  const prefix = engine ? `${engine.name}.` : "";
  const host: HostCode = new HostCode(context, (call) => {
    if (call.name === "url_for") return call.positional[0] ? linked(call.positional[0]) : byAction(call);
    if (/^(?:edit_|new_)?polymorphic_(?:path|url)$/.test(call.name) && call.positional[0])
      return ofRecord(call.positional[0], call.name.startsWith("new"), call.name.split("polymorphic")[0]);
    const name = routeNameOf(flow, call);
    if (name && named(name).length > 0) return [{ name }];
    // Devise's `new_session_path(resource_name)` is the route of a scope, which is usually `user`.
    const isScoped = call.positional[0] && flow.calledNameAt(call.positional[0]) === "resource_name";
    return name && isScoped
      ? [{ name: name.replace(/^(new_|edit_|cancel_)?/, "$1user_"), isGuess: true }]
      : undefined;
  });
  const keyword = (call: Call, name: string) => flow.code(call.file).entry(call.items, name);

  /** `controller: "bills", action: "pay"`. The controller is by default that of the view. */
  function byAction(options: Origin): Destination[] {
    const call = flow.callAt(options);
    const [controller, action] = ["controller", "action"].map((key) =>
      call ? keyword(call, key) : flow.entry(options, key),
    );
    if (!controller && !action) return [];
    const own = controller ? (textOf(flow, controller) ?? "") : folder;
    const controllers = own.startsWith("/") ? [own.slice(1)] : [folder.replace(/[^/]{0,200}$/, own), own];
    const names = controllers.map((it) => `${prefix}${it}#${action ? textOf(flow, action) : "index"}`);
    const name = names.find((it) => named(it).length > 0);
    // A partial may be shown by another controller.
    return name ? [{ name, isGuess: !controller && view.startsWith("_") }] : [];
  }

  /** `@bill` or `[:edit, :admin, @bill]`. A record of no known class goes by the name of its variable. */
  function ofRecord(value: Origin, isNew = false, action = ""): Destination[] {
    let isGuess = false;
    const items = flow.listAt(value) ?? [value];
    const words = items.map((item, at) => {
      const symbol = flow.literalAt(item);
      if (symbol !== undefined) return symbol;
      const [type] = flow.binder.evaluate(item.file, item.expr);
      const typeName = type?.kind === "instance" ? flow.snapshot.declarationAt(type.site)?.name : undefined;
      isGuess ||= !typeName;
      const word = snakeCase(
        typeName ?? flow.calledNameAt(item).replace(/^@?(?:current_|new_|\w{1,40}_by_)?/, ""),
      );
      if (!isNew || at < items.length - 1) return word;
      return plural(word) === word ? `${word}_index` : plural(word);
    });
    return [{ name: prefix + action + words.join("_"), isGuess }];
  }

  function linked(value: Origin): Destination[] {
    if (flow.objectAt(value)) return byAction(value);
    const found = flow.listAt(value) ? [] : host.destinations(value);
    return found.length > 0 || flow.literalAt(value) !== undefined ? found : ofRecord(value);
  }

  function methodsOf(call: Call): string[] | undefined {
    const within = (holder: string, key: string) => flow.entry(flow.option(call, holder), key);
    const given =
      flow.option(call, "method", "formmethod", "data-turbo-method", "data-method") ??
      within("html", "method") ??
      within("data", "turbo_method") ??
      within("data", "method");
    return given && orElse(methodsIn(flow, given), [ANY]);
  }

  function ofForm(call: Call): Sending[] {
    const { name, line, positional } = call;
    const [first] = positional.filter((it) => !flow.functionAt(it));
    const isFor = name.endsWith("for") && first && flow.literalAt(first) === undefined;
    const target = name.endsWith("tag") ? first : flow.option(call, "url");
    const isRecord =
      !!target && !name.endsWith("tag") && ofRecord(target).some((it) => named(it.name ?? "").length > 0);
    const record = isRecord ? target : isFor ? first : flow.option(call, "model");
    const url = isRecord ? undefined : target;
    const given = methodsOf(call);
    if (!record) {
      const isOwn = !url || flow.objectAt(url)?.length === 0;
      const to = isOwn ? (name.endsWith("tag") && !url ? byAction(call) : []) : linked(url);
      return [{ line, methods: given ?? ["POST"], to: isOwn && to.length === 0 ? undefined : to }];
    }
    // A new record is posted to its collection, and a stored one is patched.
    const made = flow.callAt(flow.listAt(record)?.at(-1) ?? record);
    const isNew = made?.constructs || made?.name === "build" || view === "new";
    const isStored = !isNew && view === "edit";
    if (url) return [{ line, methods: given ?? (isNew ? ["POST"] : ["POST", "PATCH"]), to: linked(url) }];
    const to = [...(isStored ? [] : ofRecord(record, true)), ...(isNew ? [] : ofRecord(record))];
    const possible = to.filter((it) => named(it.name ?? "").length > 0);
    return possible.map((it) => ({
      line,
      methods: given ?? [it === to[0] && !isStored ? "POST" : "PATCH"],
      to: [{ ...it, isGuess: it.isGuess || (possible.length > 1 && !given) }],
    }));
  }

  function sentBy(call: Call): Sending[] {
    const { name, line, positional } = call;
    if (FORM.test(name)) return ofForm(call);
    const button = keyword(call, "formaction");
    if (button) return [{ line, methods: methodsOf(call) ?? ["POST", "PATCH"], to: linked(button) }];
    if (LINK.test(name)) {
      const hasBlock = positional.some((it) => flow.functionAt(it));
      const url = positional[/_(?:if|unless)$/.test(name) ? 2 : hasBlock ? 0 : 1];
      const to = url && !flow.functionAt(url) ? linked(url) : byAction(call);
      return [{ line, methods: methodsOf(call) ?? [name === "button_to" ? "POST" : "GET"], to }];
    }
    // A helper of the project's own may be told the method, or be named after it.
    if (!/link|button/.test(name)) return [];
    const verb = /(?:^|_)(delete|post|put|patch)(?:_|$)/.exec(name)?.[1]?.toUpperCase();
    const methods = methodsOf(call) ?? (verb ? [verb] : name.startsWith("link_to") && ["GET"]);
    const urls = positional.filter((it) => /_(?:path|url)$/.test(flow.madeBy(it)?.name ?? ""));
    return methods ? [{ line, methods, to: urls.flatMap(linked) }] : [];
  }

  return {
    read: (hole) => host.valuesIn(hole).flatMap((it) => host.destinations(it)),
    rest: () => [...flow.code(file).calls.flatMap(sentBy), ...host.unused()],
  };
}
