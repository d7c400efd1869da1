import type { Place } from "../reading/places.ts";

export interface NamedPlace extends Place {
  name: string;
}

/** One definition of a service. Several files may define the same, as for Compose and for Kubernetes. */
export interface Service extends NamedPlace {
  /** The folder that its image is built from, if the definition says. */
  folder?: string;
  /** The last part of its image's name, without a tag. */
  image?: string;
  /** The variables that it is given. Their values are not kept. */
  sets: NamedPlace[];
  /** The services that it waits for, or whose address it is given. */
  depends: NamedPlace[];
}
