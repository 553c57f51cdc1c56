export interface LogFile {
  name: string;
  content: Uint8Array | string;
}

export type SensorKind = "motion" | "motion_area" | "door" | "light_switch" | "item" | "numeric";

export interface ReadOptions {
  /** For times in UTC; the system's by default. */
  time_zone?: string;
  date_order?: "day_first" | "month_first" | "year_first";
  /** By header name, or by number from "1". */
  columns?: { time: string; sensor: string; value: string; activity?: string };
  left_out?: string[];
  kinds?: Record<string, SensorKind>;
  label_map?: Record<string, string | null>;
  keep_labels?: boolean;
}

export interface LineNote {
  file: string;
  line: number;
  reason: string;
}

/** As `hearth inspect --json` prints it. */
export interface Report {
  events: number;
  days: number;
  sensors: number;
  labels: Record<string, number>;
  unscored: number;
  skipped: LineNote[];
  repaired: LineNote[];
  unlisted: number;
  formats: string[];
  first: string;
  last: string;
  time_zone: string | null;
  intervals: number;
  episodes: number;
  sensor_list: { name: string; kind: SensorKind; room: string | null; events: number; left_out: boolean }[];
  label_mapping: { label: string; activity: string | null; events: number }[];
  gaps: { after: string; days: number }[];
  notes: string[];
  warnings: string[];
}

export interface Reading {
  id: string;
  value: number;
}

/** A SmartEnv feature vector: the whole home at one moment. */
export interface Vector {
  /** Seconds since 1970. */
  time_stamp: number;
  motion_sensors?: Reading[];
  motion_area_sensors?: Reading[];
  door_sensors?: Reading[];
  light_switch_sensors?: Reading[];
  light_level_sensors?: Reading[];
}

export interface Prediction {
  activity: string;
  confidence: number;
}

export interface NoveltyReport {
  novelty_probability: number;
  /** An alarm is a probability at or above this. */
  novelty_threshold: number;
  novelty_level: number;
  novelty_characterization: {
    level: { level_number: number; probability: number }[];
    entity: string | null;
    attribute: string | null;
    change: string | null;
  };
  evidence: string[];
  sensors: string[];
}
