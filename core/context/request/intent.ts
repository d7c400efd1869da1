import type { FileRole } from "../../base/file-role.ts";
import { remembering } from "../../base/remember.ts";

interface Asking {
  role: FileRole;
  /** The words for the kind of file. */
  noun: string;
}

const ASKINGS: readonly Asking[] = [
  {
    role: "test",
    noun: "(?:(?:unit|integration|e2e|regression) )?(?:tests|specs|test cases?|test files?|test|spec)",
  },
  { role: "docs", noun: "(?:docs|documentation|guides?|tutorials?|manual|readme|changelog)" },
  { role: "example", noun: "(?:examples?|samples?|demos?)" },
];

/** Words that show a question to be about such files whatever stands around them. */
const PLAIN_WORDS: readonly [FileRole, RegExp][] = [
  ["test", /\b(?:is|are) .{1,80} tested\b|\w (?:tests|specs)\W*$/i],
  ["test", /^(?:(?:is|are) there|do we have) (?:an? |any )?(?:[\w-]+ )?tests?\b|\bdo we test\b/i],
  ["docs", /\b(?:is|are) .{1,80} (?:documented|explained|described)\b|\b(?:readme|changelog)\b|\w docs\W*$/i],
];

const compiled = remembering(4 * ASKINGS.length, (pattern) => new RegExp(pattern, "i"));

/**
 * The kinds of file that a request asks for by name. "Tests for the parser" does; "the test client drops
 * cookies" is about source code. A long request must ask in so many words, since its title names a subject.
 */
export function wantedRoles(title: string, isShort: boolean): Set<FileRole> {
  const roles = new Set<FileRole>();
  for (const { role, noun } of ASKINGS) {
    const patterns = [
      `^(?:add|write|update|fix|improve|extend) (?:the |an? |more |missing |flaky |failing )*${noun} (?:for|of|on|about|that|to|in)\\b`,
      `^(?:which|what|find|show|list|where)(?: is| are| me| do| does| all| the| an?)* ${noun}(?: (?:for|of|on|about|that|cover\\w*|exercis\\w+|check\\w*|verif\\w+|says?|explains?|describes?|shows?|uses?|calls?)\\b|\\W*$)`,
      ...(isShort
        ? [
            `(?:^|\\bthe |\\ban? )${noun} (?:for|of|on|about|that|covering|showing)\\b`,
            `\\bin the ${noun}\\W*$`,
          ]
        : []),
    ];
    if (patterns.some((pattern) => compiled(pattern).test(title))) roles.add(role);
  }
  if (isShort) for (const [role, pattern] of PLAIN_WORDS) if (pattern.test(title)) roles.add(role);
  return roles;
}

/** A kind of file that a question may be about, though it does not ask for one outright. */
export type Hint = "test" | "testCode" | "docs" | "config";

const HINTS: readonly [Hint, RegExp][] = [
  ["test", /\b(?:tests?|tested|specs?)\b/i],
  ["testCode", /\btest (?:class|function|method|case|suite|file|helper|fixture)/i],
  [
    "docs",
    /\b(?:docs|document(?:ed|ation)|guide(?:line)?s?|instructions|readme|written (?:down|up)|contribut\w+|how (?:do|can|should) (?:i|you))\b/i,
  ],
  [
    "config",
    /\b(?:config(?:ured?|uration|s)?|(?:which|what|a) (?:setting|option|flag)s?|deploy\w*|docker\w*|containers?|compose|kubernetes|k8s|helm|terraform|ci|pipelines?|workflows?|systemd|nginx|ya?ml|install\w*|ports?|versions?|environment|production)\b/i,
  ],
];

export function hintsOf(question: string): Set<Hint> {
  return new Set(HINTS.filter(([, pattern]) => pattern.test(question)).map(([hint]) => hint));
}
