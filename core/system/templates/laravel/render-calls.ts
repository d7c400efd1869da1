// The calls and directives that take the name of a view.
import { addTo } from "../../../base/groups.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { namesOf } from "../../http/names.ts";

interface Row {
  calls: string;
  /** The positions of the arguments, or their keywords. Each may be a list of names, of which the first that exists counts. */
  names: (number | string)[];
  /** What the receiver, or the start of its chain, must be called. */
  on?: RegExp;
}

const FACTORY = /view|blade/i;
const MAIL = /Mail|Notification/;

/** The first row that fits counts. A name must be that of a view, so most rows need no receiver. */
const ROWS: Row[] = [
  { calls: "view", names: [1, "view"], on: /Route\b|router$/i },
  {
    calls: "view markdown layout extends loadView defaultView defaultSimpleView links Layout",
    names: [0, "view"],
  },
  { calls: "authorizationView loginView registerView verifyEmailView resetPasswordView", names: [0] },
  { calls: "requestPasswordResetLinkView confirmPasswordView twoFactorChallengeView", names: [0] },
  { calls: "Content", names: [0, "view", "html", "text", "markdown"] },
  { calls: "make first renderEach", names: [0, "view"], on: FACTORY },
  // Slim's renderers take the response first.
  { calls: "render Render", names: [0, 1], on: FACTORY },
  { calls: "send text", names: [0], on: MAIL },
  { calls: "_extends _extendsFirst _component _componentFirst", names: [0] },
  { calls: "_include _includeIf _includeFirst _includeIsolated", names: [0] },
  { calls: "_includeWhen _includeUnless", names: [1] },
  { calls: "_each", names: [0, 3] },
];

const ROWS_BY_CALL = new Map<string, Row[]>();
for (const row of ROWS) for (const name of row.calls.split(" ")) addTo(ROWS_BY_CALL, name, row);

/** A file that renders a view, or registers something for views, mentions one of these. */
export const SIGNS = (
  "view View viewFactory markdown layout Layout loadView defaultView Content Mail MailMessage Mailable " +
  "Blade Livewire Volt Fortify Passport composer"
).split(" ");

export function viewArguments(flow: Flow, call: Call): Origin[] {
  const rows = ROWS_BY_CALL.get(call.name) ?? [];
  const given = ({ names }: Row) =>
    names.flatMap(
      (at) =>
        (typeof at === "number" ? call.positional[at] : flow.code(call.file).entry(call.items, at)) ?? [],
    );
  // A receiver is costly to bind, and most calls such as `first()` are given nothing.
  if (!rows.some((row) => given(row).length > 0)) return [];
  const row = rows.find(({ on }) => !on || receiverNames(flow, call).some((it) => on.test(it)));
  return row ? given(row) : [];
}

/** The receiver's own name, its types, and the service in `app("view")`. */
function receiverNames(flow: Flow, { receiver }: Call): string[] {
  if (!receiver) return [];
  // A view is not given the factory or the mailer, and the type of its variable takes reading all that render it.
  if (flow.memberAt(receiver)?.name.startsWith("$")) return [flow.nameAt(receiver)];
  const made = flow.callAt(receiver);
  const service = made?.name === "app" ? flow.literalAt(made.positional[0]) : undefined;
  return [service ?? flow.calledNameAt(receiver), ...namesOf(flow, receiver)];
}
