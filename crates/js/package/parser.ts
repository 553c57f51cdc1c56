import { bindCommands } from "./bind.js";
import type { Commands } from "./commands.js";
import { source } from "./load.js";
import init, { Parser } from "./wasm/parser.js";

export type * from "./commands.js";

await init(source(new URL("./wasm/parser_bg.wasm", import.meta.url)));

export const { parse, resolve }: Commands = bindCommands(Parser);
