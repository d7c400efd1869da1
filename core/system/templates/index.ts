import { defineDomain } from "../wiring/domain.ts";
import { aspnet } from "./aspnet/index.ts";
import { blazor } from "./blazor.ts";
import { express } from "./express.ts";
import { blade } from "./laravel/index.ts";
import { inertia } from "./laravel/inertia.ts";
import { rails } from "./rails/index.ts";
import { TEXT_TEMPLATES } from "./text/index.ts";

/** What renders each template, and what a template calls that the binder cannot see. */
export const TEMPLATES = defineDomain([express, rails, aspnet, blazor, blade, inertia, ...TEXT_TEMPLATES]);
