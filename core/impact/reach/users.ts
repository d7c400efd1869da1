import { TOP_LEVEL } from "../../extract/code.ts";
import { isType } from "../../extract/facts.ts";
import type { Binding, Site } from "../../link/bind/index.ts";
import { type Analysis, keptBySite, parentOf, siteKey, topOf } from "../analysis.ts";
import { usesOfLoaders } from "../changes/name-users.ts";
import { rulesOf } from "../languages.ts";
import { isSetUp } from "../tests/loaded.ts";
import { testsIn } from "../tests/recognise.ts";
import { runnerUsers, usersOfBlock } from "../tests/runner-users.ts";
import { isHook, testsServedBy } from "../tests/set-up.ts";
import { CHANCE } from "../weights.ts";
import { isAction, mayNameIn, registersAction } from "./actions.ts";
import { elixirUsers } from "./elixir.ts";
import { chanceOfGuess, isUnrelatedSuper, mixinUsers } from "./guesses.ts";
import { implicitUsers, typeOf } from "./implicit.ts";
import { isInjected } from "./injected.ts";
import { usersOfLoad } from "./load-users.ts";
import { loadersOfDeclaration, loadersOfFile } from "./loaders.ts";
import { headerUsers, jsxUsers, looseUsers } from "./loose.ts";
import { attributeUse, isAnnotation, isOnlyCompared, isRegistration, runsOnLoad } from "./top-level.ts";
import type { Use } from "./use.ts";

/** All that is affected in one step when a declaration, or the loading of a file, is. */
export const usersOf = keptBySite(findUsers);

function findUsers(analysis: Analysis, site: Site): Use[] {
  const { file } = site;
  const references = usersOfBlock(analysis, site);
  if (references) return references;
  const declaration = analysis.snapshot.declarationAt(site);
  if (!declaration)
    return [...usersOfLoad(analysis, file), ...usesOfLoaders(analysis, loadersOfFile(analysis, file))];
  const tests = testsIn(analysis, file);
  const parent = parentOf(analysis, site);
  const { line, kind } = declaration;
  const isCase = tests.isCase(site.declaration);
  if (isCase || (tests.isTestCode && !isSetUp(analysis, file) && isHook(analysis, site))) {
    // A runner calls it, for every class that inherits it.
    if (parent.declaration !== TOP_LEVEL) return [{ user: parent, line, relation: "runs", chance: 1 }];
    const served = isCase ? [] : [file, ...testsServedBy(analysis, file)];
    const runs = served.map((test) => {
      return {
        user: topOf(test),
        line: test === file ? line : 1,
        relation: "runs",
        chance: 1,
        isDeferred: true,
      };
    });
    return [...runs, ...boundUsers(analysis, site)];
  }
  const isNamedIn = mayNameIn(analysis, site);
  const mayMean = ({ doubt, user }: Use) => doubt !== "name-only" || isNamedIn(user.file);
  const bound = boundUsers(analysis, site).filter(mayMean);
  const uses = [
    ...bound,
    ...implicitUsers(analysis, site, bound).flatMap((use) => pastController(analysis, site, use)),
    ...looseUsers(analysis, site, bound).filter(mayMean),
    ...(file.language === "elixir" ? elixirUsers(analysis, site, bound) : []),
    ...mixinUsers(analysis, site),
    ...jsxUsers(analysis, site),
    ...headerUsers(analysis, site),
    ...usesOfLoaders(analysis, loadersOfDeclaration(analysis, site)),
  ];
  if (tests.isRunnable && tests.isTestCode && !isType(kind) && uses.length === 0) {
    const chance = CHANCE.unusedHelper;
    uses.push({ user: topOf(file), line, relation: "defines", doubt: "same-file", chance, isDeferred: true });
  }
  return [...uses, ...runnerUsers(analysis, site, uses)];
}

/** Code that takes a controller may run any of its actions, but a route runs only its own. */
function pastController(analysis: Analysis, site: Site, implicit: Use): Use[] {
  if (implicit.doubt !== "called-implicitly" || !isAction(analysis, site)) return [implicit];
  return usersOf(analysis, implicit.user)
    .filter((use) => !registersAction(analysis, use))
    .map((use) => ({
      ...use,
      doubt: use.doubt ?? implicit.doubt,
      chance: use.chance * implicit.chance,
      handsOn: true,
    }));
}

function boundUsers(analysis: Analysis, site: Site): Use[] {
  const target = analysis.snapshot.declarationAt(site);
  const isValue = target?.kind === "constant" || target?.kind === "variable" || target?.kind === "field";
  return analysis.binder.incoming(site.file, site.declaration).flatMap((binding) => {
    const { from: user, line, relation, doubt, via } = binding;
    if (siteKey(user) === siteKey(site) || isUnrelatedSuper(analysis, binding)) return [];
    const use: Use = { user, line, relation, doubt, via, chance: chanceOf(binding) };
    if (doubt === "name-only" && target) {
      const method = { name: target.name, owner: target.container?.split(".").at(-1) };
      use.chance = chanceOfGuess(analysis, method, user.file, use.chance);
    }
    if (doubt === "name-only" || doubt === "dispatch" || doubt === "structural") {
      use.needs = (typeOf(analysis, site) ?? site).file;
    }
    use.registers = isValue && isRegistration(analysis, binding);
    use.handsOn = relation !== "calls" && !isValue;
    if (relation === "references" && isAnnotation(analysis, binding) && !isInjected(analysis, binding)) {
      use.chance = CHANCE.annotation;
      if (!rulesOf(user.file.language).makesValuesByType) use.only = "shape";
    }
    if (/^(?:class|function)$/.test(target?.kind ?? "") && isOnlyCompared(analysis, binding))
      use.only = "shape";
    const loads = relation === "calls" && user.declaration !== TOP_LEVEL && runsOnLoad(analysis, user, line);
    const onLoad: Use = { ...use, user: topOf(user.file), chance: use.chance * CHANCE.load, only: "eager" };
    return loads ? [use, onLoad] : attributeUse(analysis, use);
  });
}

function chanceOf({ relation, doubt }: Binding): number {
  if (doubt === "name-only") return CHANCE.nameOnly;
  if (doubt) return doubt === "dispatch" ? CHANCE.dispatch : CHANCE.otherDoubt;
  if (relation === "calls") return CHANCE.call;
  return relation === "references" ? CHANCE.reference : CHANCE.inheritance;
}
