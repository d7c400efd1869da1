import type { Origin } from "../../../link/bind/index.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { type Frame, type FrameValue, type Input, within } from "../../../link/flow/trace/frames.ts";
import { returned } from "../../../link/flow/trace/results.ts";
import { TextReader } from "../../../link/flow/trace/texts.ts";
import type { Tracer } from "../../../link/flow/trace/tracer.ts";
import { ANY, METHODS, methodsIn, orElse } from "../names.ts";
import { bareUrl, likeliest, namesResource, underBase } from "./urls.ts";

/** A call of a client, before its wrappers' parameters are filled in. */
export interface ClientCall {
  client: string;
  bases: string[];
  /** Reads the base URLs in place of `bases`, where they depend on the caller. */
  basesIn?: (frame: Frame | undefined) => string[];
  /** The URL, a function that returns it, or an object or list that holds it. */
  url: Origin;
  /** The method itself, or the value that names it. */
  method: string | Origin;
  /** The options, which may hold a method that takes the place of `method`. */
  options?: Origin | undefined;
  /** The names that options have for the URL and the method, if not `url` and `method`. */
  keys?: { url?: string; method?: readonly string[] } | undefined;
  /** It only looks like a call of a client. */
  isUncertain?: boolean;
}

interface Reading {
  /** `path` is the URL before the client's base is put in front. */
  urls: { url: string; path: string; isGuess?: boolean }[];
  methods: string[];
  isUncertain: boolean;
  urlInputs: Input[];
  methodInputs: Input[];
}

/** What a call sends during the calls of `frame`, and what more a caller could say. */
export function readCall(tracer: Tracer, clientCall: ClientCall, frame: Frame | undefined): Reading {
  const reader = new TextReader(tracer);
  const values = urlValues(tracer, within(clientCall.url, frame), clientCall.keys?.url ?? "url");
  const paths = likeliest([...new Set(orElse(reader.texts(values), [HOLE]).map(bareUrl))]);
  const bases = clientCall.basesIn?.(frame) ?? clientCall.bases;
  const urls = paths.flatMap((path) =>
    orElse(
      bases.map((base) => underBase(base, path)),
      [path.replace(/([^:/])\/{2,}/g, "$1/")],
    ).map((url) => ({ url, path })),
  );
  // Two unknown parts at the start may be one base, as when a caller adds what its wrapper would.
  const doubled = urls.flatMap(({ url }) => {
    const rest = url.replace(/^(\{\}\/){2,}/, "");
    return rest !== url && namesResource(rest) ? { url: `${HOLE}/${rest}`, path: rest, isGuess: true } : [];
  });
  const { methods, dependsOn, isAssumed } = methodsOf(tracer, clientCall, frame);
  // Which method goes with which URL depends on a condition.
  const isUncertain = !!clientCall.isUncertain || isAssumed || (methods.length > 1 && paths.length > 1);
  return {
    urls: [...urls, ...doubled],
    methods,
    isUncertain,
    urlInputs: reader.inputs,
    methodInputs: dependsOn,
  };
}

function urlValues(tracer: Tracer, given: FrameValue, key: string): FrameValue[] {
  const { flow } = tracer;
  return returned(tracer, tracer.values(given)).flatMap((value) => {
    if (value.dependsOn) return value;
    const [first] = flow.listAt(value) ?? [];
    if (first) return tracer.values(within(first, value.frame));
    return flow.objectAt(value) || flow.callAt(value)?.name === "assign" ? tracer.member(value, key) : value;
  });
}

function methodsOf(tracer: Tracer, { method, options, url, keys }: ClientCall, frame: Frame | undefined) {
  const { flow } = tracer;
  const holders = returned(tracer, tracer.values(options && within(options, frame)));
  // In `fetch(request)` and `axios(config)` one value is the URL or the options, so a text is no unknown option.
  const isOptions = (it: FrameValue) =>
    options !== url || flow.objectAt(it) || /^(assign|Request)$/.test(flow.callAt(it)?.name ?? "");
  const inOptions = (keys?.method ?? ["method"]).flatMap((key) =>
    holders
      .filter((it) => isOptions(it) && !tracer.isNull(it))
      .flatMap((holder) => tracer.member(holder, key)),
  );
  const reader = new TextReader(tracer);
  const spelt = (values: FrameValue[]) => {
    const texts = reader.texts(values).map((text) => text.toUpperCase());
    const named = values.flatMap((it) => (it.dependsOn ? [] : methodsIn(flow, it)));
    return [
      ...new Set(
        orElse(
          texts.filter((it) => METHODS.includes(it)),
          named,
        ),
      ),
    ];
  };
  const given = spelt(inOptions);
  if (given.length > 0) {
    // A default that a caller may replace, as in `{ method }` with `method = "GET"`, but not `...options` after it.
    const dependsOn = inOptions.flatMap((it) =>
      it.dependsOn && /method|verb/i.test(flow.variableNameAt(it)) ? it.dependsOn : [],
    );
    return { methods: given, dependsOn, isAssumed: false };
  }
  if (typeof method !== "string") {
    const methods = orElse(spelt(tracer.values(within(method, frame))), methodsIn(flow, method));
    return { methods: orElse(methods, [ANY]), dependsOn: reader.inputs, isAssumed: false };
  }
  const isSaid = inOptions.some((it) => /method|verb/i.test(flow.variableNameAt(it)));
  const isAssumed = inOptions.some((it) => !it.dependsOn);
  return { methods: [isSaid ? ANY : method], dependsOn: reader.inputs, isAssumed };
}
