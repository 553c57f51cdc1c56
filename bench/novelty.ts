/** Unknown novelty and no hints, on seeds that were not used for tuning. `--full` runs the manual's grids. */

import { execFileSync } from "node:child_process";
import { binary, hearth, scratch } from "../tests/support/world.ts";
import { clean, HOMES, mean, percent, seconds, table } from "./report.ts";

type Metrics = Record<string, { mean: number; trials: number } | null> & { median_days_to_alarm: number | null };

interface Group {
  homes: string;
  agent: string;
  mean_cell_cdt: number;
  overall: Metrics;
  cells: { novelty: number; difficulty: string; trials: number; metrics: Metrics }[];
}

const full = process.argv.includes("--full");
const real = HOMES.slice(0, 3).flatMap((home) => ["--log", clean(home)]);
let runs = 0;

function grid(trials: number, flags: string, homes: string[] = []): Group[] {
  const out = `grid-${runs++}`;
  hearth("trial", "--out", out, "--trials", String(trials), ...flags.split(" "), ...homes);
  return JSON.parse(hearth("report", out, "--json"));
}

const figure = (metrics: Metrics, name: string) => metrics[name]?.mean.toFixed(3) ?? "-";

// Until its first alarm our agent has only the sensors, so the quick watch agent raises the same alarms.
const detection = [...grid(full ? 3 : 1, "--agents watch"), ...grid(full ? 10 : 1, "--agents watch", real)];
table(
  ["Homes", "Trials", "Impossible cells", "CDT", "False alarm", "Median days", "Level right"],
  detection.map(({ homes, overall, mean_cell_cdt, cells }) => [
    homes,
    overall.false_alarm?.trials ?? 0,
    cells.filter((cell) => cell.trials === 0).length,
    percent(mean_cell_cdt, 1),
    percent(overall.false_alarm?.mean, 1),
    overall.median_days_to_alarm ?? "-",
    percent(overall.level_right?.mean, 1),
  ]),
);
const PEOPLE = [103, 105, 107, 203, 205, 207];
const meanCdt = (groups: Group[], isOfPeople: boolean) => {
  const cells = groups.flatMap((group) => group.cells).filter((cell) => PEOPLE.includes(cell.novelty) === isOfPeople);
  return percent(mean(cells.flatMap((cell) => cell.metrics.cdt?.mean ?? [])));
};
table(
  ["Mean CDT of the cells", ...detection.map((group) => group.homes), "All real cells"],
  [true, false].map((isOfPeople) => [
    isOfPeople ? "People" : "Sensors and time",
    ...detection.map((group) => meanCdt([group], isOfPeople)),
    meanCdt(detection.slice(1), isOfPeople),
  ]),
);
const codes = [...new Set(detection[0].cells.map((cell) => cell.novelty))].filter((code) => code !== 200);
const shares = (group: Group, code: number) =>
  group.cells
    .filter((cell) => cell.novelty === code)
    .map((cell) => (cell.metrics.cdt ? Math.round(100 * cell.metrics.cdt.mean) : "x"));
table(
  ["Code", ...detection.map((group) => group.homes)],
  codes.map((code) => [code, ...detection.map((group) => shares(group, code).join(" / "))]),
);

await import("./watch.ts");

const [trials, size] = full ? [3, ""] : [1, " --novelty 201,204,205 --difficulty medium"];
const rivals = `--agents watch,ddm,ks --labels none${size}`;
const adapting = `--agents hearth,frozen,blind-majority${size}`;
const compared = [...grid(1, rivals), ...grid(1, rivals, real)];
const recovered = [...grid(trials, adapting), ...grid(trials, adapting, real)];
table(
  ["Homes", "CDT: ours", "DDM", "KS", "NRP, last m: ours", "Frozen", "Blind"],
  detection.map(({ homes }) => [
    homes,
    ...compared.filter((group) => group.homes === homes).map((group) => percent(group.mean_cell_cdt)),
    ...recovered.filter((group) => group.homes === homes).map((group) => figure(group.overall, "nrp_last")),
  ]),
);

const feedback = {
  Neither: "--labels none",
  "Labels, budget 0.5": "--labels always",
  Performance: "--labels none --performance",
};
table(
  ["Feedback on casas-b2", "Accuracy: ours", "Blind", "Macro-F1: ours", "Blind"],
  Object.entries(feedback).map(([name, flags]) => {
    const groups = grid(
      1,
      `--novelty 201,203,204,205 --difficulty medium --agents hearth,blind-feedback ${flags}`,
      real.slice(0, 2),
    );
    return [
      name,
      ...["accuracy", "macro_f1"].flatMap((metric) => groups.map((group) => figure(group.overall, metric))),
    ];
  }),
);

table(
  ["Days in a simulated trial", "Seconds on one core", "Peak memory"],
  [200, 800].map((days) => {
    const trial = "trial --home flat --novelty 204 --difficulty medium --trials 1 --agents hearth";
    const flags = `${trial} --days ${days} --out ${scratch(`timed-${days}`)}`;
    const peak = [
      "import resource, subprocess, sys",
      "subprocess.run(sys.argv[1:], capture_output=True, check=True)",
      "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)",
    ].join("; ");
    let kilobytes = 0;
    const time = seconds(() => {
      kilobytes = Number(
        execFileSync("python3", ["-c", peak, binary, ...flags.split(" ")], {
          env: { ...process.env, RAYON_NUM_THREADS: "1" },
        }),
      );
    });
    return [days, time.toFixed(1), `${(kilobytes / 1024).toFixed(0)} MB`];
  }),
);
