/** `{id<\d+>?1}` and `{id:[0-9]{2}}` as `{id}`. One that takes the rest of the path becomes `{id:.*}`. */
export function barePlaceholders(path: string): string {
  let bare = "";
  let depth = 0;
  let start = 0;
  for (let at = 0; at < path.length; at++) {
    const character = path.charAt(at);
    if (character === "{" && depth++ === 0) start = at;
    if (depth === 0) bare += character;
    else if (character === "}" && --depth === 0) {
      const [, name = "", rule = ""] = /^[ !]?([\w.-]*)(.*)/s.exec(path.slice(start + 1, at)) ?? [];
      bare += `{${name}${/^[:<]\.[*+]>?$/.test(rule) ? ":.*" : ""}}`;
    }
  }
  return bare;
}
