/** The names under which a class keeps what its doc comment says. No real member has one of them. */
export const DOCUMENTED = {
  property: (name: string) => `@property ${name}`,
  result: (method: string) => `@method ${method}`,
  mixin: "@mixin",
};
