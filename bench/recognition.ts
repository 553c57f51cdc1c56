import { hearth, scratch } from "../tests/support/world.ts";
import { clean, HOMES, mean, measure, percent, table } from "./report.ts";

interface Scores {
  accuracy: number;
  macro_f1: number;
}

interface Evaluation extends Scores {
  baselines: Record<string, Scores>;
  review: Scores;
  other: { f1: number };
  unscored_share: number;
  expected_calibration_error: number;
}

const evaluate = (...args: string[]): Evaluation => JSON.parse(hearth("eval", "--json", ...args));

const figures = HOMES.map((home) => {
  const own = evaluate(clean(home));
  const beside = ["window_forest", "last_sensor", "majority"].map((name) => own.baselines[name].macro_f1);
  return [
    own.macro_f1,
    ...beside,
    own.accuracy,
    own.expected_calibration_error,
    own.review.macro_f1,
    own.other.f1,
    own.unscored_share,
  ];
});
figures.push(figures[0].map((_, column) => mean(figures.map((row) => row[column]))));
table(
  [
    "Home",
    "Macro-F1",
    "Window forest",
    "Last sensor",
    "Majority",
    "Accuracy",
    "Calibration error",
    "Review macro-F1",
    '"Other" F1',
    "Unscored share",
  ],
  figures.map((row, index) => [HOMES[index] ?? "mean", ...row.map((value) => value.toFixed(3))]),
);

const simulated = ["studio", "flat", "house"].map((home) => {
  hearth("simulate", "--home", home, "--days", "60", "-o", `${home}.csv`);
  return [`simulated ${home}`, scratch(`${home}.csv`)];
});
table(
  [
    "Home",
    "Events a day",
    "Gap: median, 90%, 99% (s)",
    "Sleep",
    "Hygiene",
    "Cook",
    "Eat",
    "Relax",
    "Work",
    "Window forest macro-F1",
  ],
  [...HOMES.slice(0, 3).map((home) => [home, clean(home)]), ...simulated].map(([name, path]) => {
    const habits = measure<{ events_a_day: number; gaps: number[]; minutes: (number | null)[] }>("habits", path);
    const gaps = habits.gaps.map((gap) => gap.toFixed(gap < 10 ? 1 : 0)).join(", ");
    const forest = evaluate(path).baselines.window_forest.macro_f1.toFixed(2);
    return [name, habits.events_a_day, gaps, ...habits.minutes.map((length) => length?.toFixed(0) ?? "-"), forest];
  }),
);
table(
  ["Simulated home", "With room names", "From firings alone", "By chance"],
  measure<{ home: string; with_rooms: number; from_firings: number; chance: number }[]>("plans").map((plan) => [
    plan.home,
    ...[plan.with_rooms, plan.from_firings, plan.chance].map((share) => percent(share)),
  ]),
);
