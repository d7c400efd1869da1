const ITEMS_PER_PIECE = 500;

/** An object's compact JSON, with its long lists cut up. The whole graph of a large repository fits in no string. */
export function* jsonPieces(value: object): Generator<string> {
  let piece = "{";
  for (const [position, [key, field]] of Object.entries(value)
    .filter(([, it]) => it !== undefined)
    .entries()) {
    piece += `${position > 0 ? "," : ""}${JSON.stringify(key)}:`;
    if (!Array.isArray(field) || field.length <= ITEMS_PER_PIECE) {
      piece += JSON.stringify(field);
      continue;
    }
    for (let at = 0; at < field.length; at += ITEMS_PER_PIECE) {
      yield `${piece}${at > 0 ? "," : "["}${JSON.stringify(field.slice(at, at + ITEMS_PER_PIECE)).slice(1, -1)}`;
      piece = "";
    }
    piece = "]";
  }
  yield `${piece}}\n`;
}
