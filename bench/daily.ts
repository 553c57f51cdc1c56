/** Alerts and markers on the real homes, from seven unlabelled days. */

import { join } from "node:path";
import { binary } from "../tests/support/world.ts";
import { alone, clean, HOMES, mean, percent, quantile, table } from "./report.ts";

const TRAINING_DAYS = 7;

interface Scores {
  days: number;
  false_alerts: Record<string, number>;
  gap_alerts: number;
  fall_hours: number[];
  hour_rule_fall_hours: number[];
  night_exits: boolean[];
  missed_habits: boolean[];
  bed_errors: number[];
  out_errors: number[];
}

const program = join(binary, "../examples/care");
const homes = HOMES.map((home) => ({ home, ...alone<Scores>(program, clean(home), String(TRAINING_DAYS)) }));

const median = (values: number[], places: number) => quantile(values, 0.5)?.toFixed(places) ?? "-";
const found = (trials: boolean[]) =>
  trials.length > 0 ? `${percent(mean(trials.map(Number)))} of ${trials.length}` : "-";
const falls = (hours: number[]) => `${median(hours, 1)} h; ${percent(mean(hours.map((each) => Number(each <= 12))))}`;
const minutesOff = (errors: number[]) => (errors.length > 0 ? `${median(errors, 0)}, on ${errors.length} days` : "-");
const total = (counts: Record<string, number>) => Object.values(counts).reduce((sum, count) => sum + count, 0);

table(
  ["Home", "Falls", "Ours", "Hour-of-day rule", "Night exits", "Missed habits"],
  homes.map((each) => [
    each.home,
    each.fall_hours.length,
    falls(each.fall_hours),
    falls(each.hour_rule_fall_hours),
    found(each.night_exits),
    found(each.missed_habits),
  ]),
);
table(
  ["Home", "Days", "False alerts a day", "No movement", "Missed habit", "Other kinds", "In gaps"],
  homes.map(({ home, days, false_alerts, gap_alerts }) => {
    const { no_movement = 0, missed_habit = 0, ...others } = false_alerts;
    return [home, days, (total(false_alerts) / days).toFixed(2), no_movement, missed_habit, total(others), gap_alerts];
  }),
);
table(
  ["Home", "Hours in bed: minutes off", "Hours out: minutes off"],
  homes.map((each) => [each.home, minutesOff(each.bed_errors), minutesOff(each.out_errors)]),
);
