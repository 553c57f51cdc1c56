import type { NoveltyReport, Prediction, SensorKind } from "./sensors.js";

/** A `Date`, a time on the home's clock such as `2011-07-02T14:41`, or one with an offset such as `2011-07-02T12:41Z`. */
export type Time = Date | string;

export interface SensorEvent {
  time: Time;
  sensor: string;
  /** On or off, or a measurement. */
  value: boolean | number;
  /** Needed only for a sensor that the model was not trained with. */
  kind?: SensorKind;
  room?: string;
}

export type AlertKind =
  "no_movement" | "night_exit" | "missed_habit" | "left_on" | "sensor_silent" | "no_data" | "away";

/** As `hearth alerts` prints it. Its times are on the home's clock. */
export interface Alert {
  at: string;
  kind: AlertKind;
  sensors: string[];
  message: string;
  /** When its cause began. */
  since: string;
  /** `null` while it lasts. */
  ended: string | null;
  is_fine: boolean;
}

export interface Marker {
  /** Its column in `hearth days`, such as `hours_in_bed`. */
  name: string;
  title: string;
  /** A clock time is in hours from the day's midnight, so 23:00 on the evening before is -1. */
  unit: "clock_time" | "hours" | "minutes" | "count";
  /** `null` where the sensors cannot show it. */
  value: number | null;
  usual: [number, number] | null;
}

/** Minutes count from the day's midnight, so those of the day before are negative. */
export interface Stretch {
  from_minute: number;
  to_minute: number;
  whereabouts: "in_bed" | "home" | "out" | "unknown";
  room: string | null;
}

export interface DayReport {
  start: string;
  /** The next midnight, or the present on a day that is not over. */
  end: string;
  coverage: "whole" | "partial" | "away" | "outage" | "silent";
  /** One sentence for a relative. */
  summary: string;
  /** Too few days came before it to know what is usual, so it raised no alerts. */
  is_learning: boolean;
  markers: Marker[];
  /** From noon on the day before. */
  stretches: Stretch[];
  /** The minutes with movement in each half hour, and their mean on the days before. */
  movement: number[];
  usual_movement: number[];
}

/** As `hearth watch` prints it. */
export interface DayVerdict extends NoveltyReport {
  date: string;
  /** The answer in a few words. */
  headline: string;
  day_kind: "ordinary" | "partial" | "away" | "outage" | "stillness";
  /** The model was trained on under two weeks. */
  provisional: boolean;
  /** Flat batteries and renamed sensors, which raise no alarm. */
  notices: string[];
}

/** What an event or a tick brought. */
export interface Update {
  /** `null` after a tick, and from a model that was trained with no labels. */
  activity: Prediction | null;
  raised: Alert[];
  ended: Alert[];
  /** The days that are now over. `verdict` is `null` if the model was trained on too few days. */
  days: { report: DayReport; verdict: DayVerdict | null }[];
}
