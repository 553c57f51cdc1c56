import type { AssistantClass, Assistant as AssistantInstance } from "./assistant.js";
import { bindAssistant, bindCommands } from "./bind.js";
import type { Commands, Home } from "./commands.js";
import type { Alert, DayReport, SensorEvent, Time, Update } from "./daily.js";
import { source } from "./load.js";
import type { LogFile, NoveltyReport, Prediction, ReadOptions, Report, Vector } from "./sensors.js";
import init, * as wasm from "./wasm/full.js";

export type * from "./assistant.js";
export type * from "./commands.js";
export type * from "./daily.js";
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

/** With this system's offset, so that a model with no time zone reads a `Date` on this system's clock. */
function written(time: Time): string {
  if (!(time instanceof Date)) return String(time);
  const east = -time.getTimezoneOffset();
  const onWall = new Date(time.getTime() + east * 60_000).toISOString();
  const hoursAndMinutes = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return onWall.replace("Z", (east < 0 ? "-" : "+") + hoursAndMinutes);
}

/** Follows one home with a model: give it each event, and a tick about once a minute. It closes its own days. */
export class Monitor {
  readonly #inner: wasm.Monitor;

  /** Starts from a model, or goes on from what `save` gave. */
  constructor(from: Model | Uint8Array) {
    this.#inner = from instanceof Uint8Array ? wasm.Monitor.restore(from) : new wasm.Monitor(from.inner);
  }

  /** The model, and all that has been seen and learnt since. */
  save(): Uint8Array {
    return this.#inner.save();
  }

  takeIn(event: SensorEvent): Update {
    const value = typeof event.value === "boolean" ? Number(event.value) : event.value;
    return this.#inner.take_in({ ...event, time: written(event.time), value });
  }

  /** Lets time pass with no event. */
  tick(time: Time): Update {
    return this.#inner.tick(written(time));
  }

  /** Says whether the feed is up, from this time on. Time in which it is down is never taken for a fall. */
  setConnected(time: Time, isConnected: boolean): Update {
    return this.#inner.set_connected(written(time), isConnected);
  }

  /** Takes what raised an alert as usual from now on. False if it is not among `alerts`. */
  markFine(alert: Alert): boolean {
    return this.#inner.mark_fine(alert);
  }

  /** Takes rooms from a home file, and which sensor is an exit, a bed or a cooker. */
  useHome(home: Home): void {
    this.#inner.use_home(JSON.stringify(home) ?? "");
  }

  /** Those of the last eight weeks, in time order. */
  get alerts(): Alert[] {
    return this.#inner.alerts();
  }

  /** The day so far. `null` before the first event or tick. */
  get today(): DayReport | null {
    return this.#inner.today();
  }

  /**
   * For SmartEnv, in place of `takeIn`.
   * `null` if the model was trained with no labels; the vector still counts towards the day's report.
   */
  predict(vector: Vector): Prediction | null {
    return this.#inner.predict(JSON.stringify(vector) ?? "");
  }

  /** Ends a day of vectors. */
  endDay(): NoveltyReport {
    return this.#inner.end_day();
  }
}
