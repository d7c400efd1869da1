import { blank } from "../../walk/rules.ts";

/** A template's code as a program of its own. All of it stays on its line, and wherever there is room in its column. */
export class LiftedCode {
  readonly #template: string;
  #code = "";
  #read = 0;
  /** How far the code on this line has run past the text that it stands for. */
  #ahead = 0;

  constructor(template: string) {
    this.#template = template;
  }

  /** Adds code that the template does not spell, such as a semicolon. Offsets must not decrease. */
  write(at: number, code: string): void {
    const gap = blank(this.#template.slice(this.#read, at));
    const absorbed = Math.min(this.#ahead, gap.search(/\n|$/));
    this.#code += gap.slice(absorbed) + code;
    this.#ahead = (gap.includes("\n") ? 0 : this.#ahead - absorbed) + code.length;
    this.#read = Math.max(this.#read, at);
  }

  /** Takes a part of the template as it is. */
  copy(start: number, end: number): void {
    this.write(start, "");
    const code = this.#template.slice(start, end);
    this.#code += code;
    if (code.includes("\n")) this.#ahead = 0;
    this.#read = end;
  }

  finish(): string {
    this.write(this.#template.length, "");
    return this.#code;
  }
}
