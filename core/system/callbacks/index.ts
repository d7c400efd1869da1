import { defineDomain } from "../wiring/domain.ts";
import { djangoSettings } from "./django-settings.ts";
import { authorization } from "./laravel/authorization.ts";
import { formRequests, kernelMiddleware, modelHooks } from "./laravel/conventions.ts";
import { railsFilters } from "./rails.ts";

/** Code that a framework calls by its name or by convention. */
export const CALLBACKS = defineDomain([
  railsFilters,
  authorization,
  formRequests,
  kernelMiddleware,
  modelHooks,
  djangoSettings,
]);
