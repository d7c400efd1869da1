/** Loads the YAML parser, which is large and seldom needed. The function that it gives throws on malformed text. */
export async function yamlReader(): Promise<(text: string) => unknown> {
  const { parse } = await import("yaml");
  // Looking for a repeated key takes quadratic time.
  return (text) => parse(text, { logLevel: "error", uniqueKeys: false });
}
