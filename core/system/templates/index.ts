import { defineDomain } from "../wiring/domain.ts";
import { aspnet } from "./aspnet/index.ts";
import { blazor } from "./blazor.ts";
import { blade } from "./laravel/index.ts";
import { inertia } from "./laravel/inertia.ts";
import { TEXT_TEMPLATES } from "./text/index.ts";

/** What renders each template, and what a template calls that the binder cannot see. */
export const TEMPLATES = defineDomain([aspnet, blazor, blade, inertia, ...TEXT_TEMPLATES]);
