import type { Answer, AskOptions, AssistantClass, Call, Snapshot } from "./assistant.js";
import type { Commands, Home, ParseOptions } from "./commands.js";

interface WasmParser {
  parse(text: string, context?: string): string;
  resolve(text: string, context?: string, residentRoom?: string): string;
  free(): void;
}

/** Both entry points offer the same commands, each from its own module. */
export function bindCommands(Parser: new (home?: string) => WasmParser): Commands {
  function withParser<T>(text: string, options: ParseOptions, use: (parser: WasmParser, context?: string) => T): T {
    if (typeof text !== "string") throw new TypeError("a command must be a string");
    const parser = new Parser(JSON.stringify(options.home));
    try {
      return use(parser, JSON.stringify(options.context));
    } finally {
      parser.free();
    }
  }
  return {
    parse: (text, options = {}) =>
      withParser(text, options, (parser, context) => JSON.parse(parser.parse(text, context))),
    resolve: (text, options) =>
      withParser(text, options, (parser, context) => JSON.parse(parser.resolve(text, context, options.residentRoom))),
  };
}

interface WasmAssistant {
  ask(text: string, from?: string): string;
  carry_out(call: string): void;
  pass(seconds: number): string;
  waiting(): string;
  home(): string;
  set_home(home: string): void;
}

const MAX_SECONDS = 2 ** 32 - 1;

/** JSON has no text for `undefined`. */
const toJson = (value: unknown) => JSON.stringify(value ?? null);

export function bindAssistant(Inner: new (home: string) => WasmAssistant): AssistantClass {
  return class Assistant {
    readonly #inner: WasmAssistant;

    constructor(home: Snapshot | Home) {
      this.#inner = new Inner(toJson(home));
    }

    ask(text: string, { from }: AskOptions = {}): Answer {
      if (typeof text !== "string") throw new TypeError("a sentence must be a string");
      if (typeof (from ?? "") !== "string") throw new TypeError("a room must be a string");
      return JSON.parse(this.#inner.ask(text, from));
    }

    carryOut(call: Call): void {
      this.#inner.carry_out(toJson(call));
    }

    pass(seconds: number): Call[] {
      if (!Number.isInteger(seconds) || seconds < 0) throw new RangeError("seconds must be a whole number from 0");
      return JSON.parse(this.#inner.pass(Math.min(seconds, MAX_SECONDS)));
    }

    get waiting(): Call[] {
      return JSON.parse(this.#inner.waiting());
    }

    get home(): Snapshot {
      return JSON.parse(this.#inner.home());
    }

    set home(home: Snapshot | Home) {
      this.#inner.set_home(toJson(home));
    }
  };
}
