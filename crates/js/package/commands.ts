/** A stretch of the command, counted in Unicode characters. */
export interface Span {
  start: number;
  end: number;
}

/** The seven fields, with "*" for an empty one. */
export interface Fields {
  action: "turnOn" | "turnOff" | "set" | "adjustUp" | "adjustDown" | "activate" | "deactivate" | "pause";
  device: string;
  attribute: string;
  value: string;
  unit: string;
  room: string;
  floor: string;
}

export interface Instruction extends Fields {
  /** The words that each field came from. */
  spans: Record<keyof Fields, Span | null>;
}

export interface Problem {
  /** Such as "negation", "timer" or "lost_amount". */
  kind: string;
  message: string;
  words: string;
  span: Span;
}

/** What "it" means. Pass it from one command to the next; do not look inside. */
export type Context = { readonly targets: readonly unknown[] };

export interface Command {
  query: string;
  status: "understood" | "declined";
  /** The seven-field lines; empty when declined. */
  output: string;
  instructions: Instruction[];
  problems: Problem[];
  ignored: Span[];
  context: Context;
}

/** Version 1 of the home file has only the first three. */
export type DeviceKind =
  | "light"
  | "ac"
  | "curtain"
  | "switch"
  | "input_boolean"
  | "fan"
  | "cover"
  | "valve"
  | "lock"
  | "climate"
  | "water_heater"
  | "humidifier"
  | "media_player"
  | "vacuum"
  | "lawn_mower"
  | "scene"
  | "script"
  | "todo"
  | "sensor"
  | "binary_sensor";

export interface HomeDevice {
  name: string;
  kind: DeviceKind;
  /** Left out for what belongs to the whole home, as a scene or a list may. */
  room?: string;
  aliases?: string[];
  /** As Home Assistant writes them. */
  state?: string | number;
  attributes?: Record<string, unknown>;
}

/** The content of a home file. */
export interface Home {
  hearth_home: number;
  rooms: { name: string; aliases?: string[]; floor?: string | null }[];
  devices: HomeDevice[];
  /** "°C" or "°F". */
  temperature_unit?: string;
}

export interface Reach {
  /** Places in the home's list of devices. */
  devices: number[];
  note: string | null;
  suggestion: string | null;
}

export interface ParseOptions {
  /** Its names and aliases help to spot phrases. */
  home?: Home;
  context?: Context;
}

export interface ResolveOptions extends ParseOptions {
  home: Home;
  /** Takes a command that names no room. */
  residentRoom?: string;
}

export interface Commands {
  /** Declining is not an error: see `status` and `problems`. */
  parse(text: string, options?: ParseOptions): Command;
  /** For each of the command's instructions, the devices that it reaches. */
  resolve(text: string, options: ResolveOptions): Reach[];
}
