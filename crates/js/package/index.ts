import type { AssistantClass, Assistant as AssistantInstance } from "./assistant.js";
import { bindAssistant, bindCommands } from "./bind.js";
import type { Commands } from "./commands.js";
import { source } from "./load.js";
import type { LogFile, NoveltyReport, Prediction, ReadOptions, Report, Vector } from "./sensors.js";
import init, * as wasm from "./wasm/full.js";

export type * from "./assistant.js";
export type * from "./commands.js";
export type * from "./sensors.js";

await init(source(new URL("./wasm/full_bg.wasm", import.meta.url)));

export const { parse, resolve }: Commands = bindCommands(wasm.Parser);

export const Assistant: AssistantClass = bindAssistant(wasm.Assistant);
export type Assistant = AssistantInstance;

/** The files of one home, in any supported format. */
export class Log {
  /** @internal */
  readonly inner: wasm.Log;
  readonly report: Report;

  constructor(files: LogFile[], options: ReadOptions = {}) {
    const bytes = ({ content }: LogFile) => (typeof content === "string" ? new TextEncoder().encode(content) : content);
    const system_time_zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
    const names = files.map((file) => String(file.name));
    this.inner = new wasm.Log(names, files.map(bytes), { system_time_zone, ...options });
    this.report = this.inner.report();
  }
}

/** A recogniser and a profile of normal days. */
export class Model {
  /** @internal */
  readonly inner: wasm.Model;

  private constructor(inner: wasm.Model) {
    this.inner = inner;
  }

  /** Trains on all of the log's days, or on the first `days`. */
  static train(log: Log, days?: number): Model {
    return new Model(wasm.Model.train(log.inner, days));
  }

  /** Opens a file from `save`, `hearth train` or the lab. */
  static load(bytes: Uint8Array): Model {
    return new Model(wasm.Model.load(bytes));
  }

  save(): Uint8Array {
    return this.inner.save();
  }
}

/** Follows one home with a model. */
export class Monitor {
  readonly #inner: wasm.Monitor;

  constructor(model: Model) {
    this.#inner = new wasm.Monitor(model.inner);
  }

  /** `null` if the model was trained with no labels; the vector still counts towards the day's report. */
  predict(vector: Vector): Prediction | null {
    return this.#inner.predict(JSON.stringify(vector) ?? "");
  }

  endDay(): NoveltyReport {
    return this.#inner.end_day();
  }
}
