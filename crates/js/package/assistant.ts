import type { Home, Problem } from "./commands.js";

/** A room, or a place out of doors. */
export interface Area {
  name: string;
  area_id?: string;
  floor?: string | null;
  aliases?: string[];
}

/** One device, sensor, scene or list, with Home Assistant's states and attributes. */
export interface Entity {
  /** Such as "light.desk". */
  entity_id: string;
  name: string;
  aliases?: string[];
  /** The name of its area. */
  area?: string | null;
  state: string;
  /** A missing attribute rules nothing out, and one that is given is obeyed. */
  attributes?: Record<string, unknown>;
}

/** The devices of a home, and how they are at one moment. */
export interface Snapshot {
  /** "°C" or "°F". */
  temperature_unit?: string | null;
  areas?: Area[];
  entities: Entity[];
}

/** A Home Assistant service call. */
export interface Call {
  /** Such as "light.turn_on". */
  service: string;
  entity_id: string[];
  data: Record<string, unknown>;
  /** Only on a call that is to wait. */
  after_seconds?: number;
}

/** As `hearth ask --json` prints it. */
export interface Answer {
  query: string;
  status: "done" | "answered" | "unclear" | "declined";
  reply: string;
  calls: Call[];
  /** Waiting calls that the sentence called off. */
  cancelled: Call[];
  /** When unclear, words that would each answer the reply's question. */
  choices: string[];
  problems: Problem[];
}

export interface AskOptions {
  /** The speaker's room, by its name or an alias. */
  from?: string;
}

/** One conversation with one home. */
export interface Assistant {
  /** Carries nothing out. Calls with `after_seconds` join `waiting`. Declining is not an error: see `status`. */
  ask(text: string, options?: AskOptions): Answer;
  /** Simulates a call on `home`, at once. */
  carryOut(call: Call): void;
  /** Lets whole seconds pass, and gives the calls that fell due, without carrying them out. */
  pass(seconds: number): Call[];
  readonly waiting: Call[];
  /** A copy. Assigning another home keeps the conversation. */
  get home(): Snapshot;
  set home(home: Snapshot | Home);
}

export type AssistantClass = new (home: Snapshot | Home) => Assistant;
