export interface IniLine {
  section: string | undefined;
  /** The key that this line sets, or whose value it continues. */
  key: string | undefined;
  /** This line's part of the value. Empty for a header or a comment. */
  value: string;
  line: number;
}

const HEADER = /^\[+([^[\]]+)\]+\s*(?:$|[#;])/;

/** Reads `[section]`, and `key = value` that may go on over several lines. No text is malformed. */
export function readIni(text: string): IniLine[] {
  let section: string | undefined;
  let key: string | undefined;
  return text.split("\n").map((written, index) => {
    const header = HEADER.exec(written)?.[1];
    // Inside a section, a colon may stand for the equals sign.
    const [assigned = "", name] = (section ? /^([\w.-]+)\s*[=:]/ : /^([\w.-]+)\s*=/).exec(written) ?? [];
    if (header !== undefined) [section, key] = [header, undefined];
    else key = name ?? key;
    const value = header !== undefined || /^\s*[#;]/.test(written) ? "" : written.slice(assigned.length);
    return { section, key, value: value.trim(), line: index + 1 };
  });
}
