import type { Commands, ParseOptions } from "./commands.js";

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
