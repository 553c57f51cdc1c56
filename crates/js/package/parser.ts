import type { AssistantClass, Assistant as AssistantInstance } from "./assistant.js";
import { bindAssistant, bindCommands } from "./bind.js";
import type { Commands } from "./commands.js";
import { source } from "./load.js";
import init, * as wasm from "./wasm/parser.js";

export type * from "./assistant.js";
export type * from "./commands.js";

await init(source(new URL("./wasm/parser_bg.wasm", import.meta.url)));

export const { parse, resolve }: Commands = bindCommands(wasm.Parser);

export const Assistant: AssistantClass = bindAssistant(wasm.Assistant);
export type Assistant = AssistantInstance;
