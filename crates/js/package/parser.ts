import { type Commands, commands } from "./commands.js";
import { source } from "./load.js";
import init, { Parser } from "./wasm/parser.js";

export type {
  Command,
  Context,
  Fields,
  Home,
  Instruction,
  ParseOptions,
  Problem,
  Reach,
  ResolveOptions,
  Span,
} from "./commands.js";

await init(source(new URL("./wasm/parser_bg.wasm", import.meta.url)));

export const { parse, resolve }: Commands = commands(Parser);
