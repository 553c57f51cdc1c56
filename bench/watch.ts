/** `hearth watch` on the recorded homes: untouched, and with changes in how people live. */

import { readFileSync, writeFileSync } from "node:fs";
import { hearth, scratch } from "../tests/support/world.ts";
import { asCsv, OPEN, readDays, SEALED, withChange } from "./changes.ts";
import { clean, HOMES, percent, quantile, table } from "./report.ts";

interface Line {
  date: string;
  novelty_probability: number;
  novelty_threshold: number;
  evidence: string[];
}

function train(csv: string): void {
  writeFileSync(scratch("normal.csv"), csv);
  hearth("train", "normal.csv", "-o", "normal.hearth");
}

function firstAlarm(csv: string): Line | undefined {
  writeFileSync(scratch("later.csv"), csv);
  const lines = hearth("watch", "normal.hearth", "later.csv").trim().split("\n");
  return lines.map((line): Line => JSON.parse(line)).find((day) => day.novelty_probability >= day.novelty_threshold);
}

/** Learns from each span of a home's days, and watches up to 30 more. A span needs a week of days after it. */
function untouched(home: string, span: (weeks: number) => [number, number]): (string | number)[][] {
  // Labels play no part, and training a recogniser on them is slow.
  const lines = readFileSync(clean(home), "utf8").trim().split("\n");
  const [header, ...rows] = lines.map((line) => line.split(",", 3).join(","));
  const days = [...Map.groupBy(rows, (row) => row.slice(0, 10)).values()];
  const csv = (from: number, to: number) => [header, ...days.slice(from, to).flat()].join("\n");
  const seen = [];
  let runs = 0;
  for (; span(runs)[1] + 7 <= days.length; runs++) {
    const [from, to] = span(runs);
    train(csv(from, to));
    const alarm = firstAlarm(csv(to, to + 30));
    if (alarm) seen.push(`Days ${from + 1} to ${to}: ${alarm.evidence[1]}`);
  }
  return runs > 0 ? [[home, runs, seen.length, seen.join(" ") || "-"]] : [];
}

table(
  ["Untouched home", "Runs", "Alarms", "What they saw"],
  HOMES.flatMap((home) => untouched(home, (weeks) => [0, 14 + 7 * weeks])),
);
table(
  ["Untouched home, from seven days", "Runs", "Alarms", "What they saw"],
  HOMES.flatMap((home) => untouched(home, (weeks) => [7 * weeks, 7 * weeks + 7])),
);

/** How far through the watched days each change begins. */
const ONSETS = [0.1, 0.25, 0.4];
const CHANGES = { ...OPEN, ...SEALED };

/** By change: for each run, the recorded days to the alarm, or `undefined` for none or an early one. */
function delaysIn(home: string): Map<string, (number | undefined)[]> {
  const days = readDays(clean(home));
  const normal = Math.floor(days.length / 2);
  train(asCsv(days.slice(0, normal)));
  const onsets = ONSETS.map((share) => normal + Math.round(share * (days.length - normal)));
  return new Map(
    Object.entries(CHANGES).map(([name, change]) => [
      name,
      onsets.flatMap((onset) => {
        const changed = withChange(days, change, onset);
        if (!changed) return [];
        const alarm = firstAlarm(asCsv(changed.slice(normal)));
        const delay = days.findIndex((day) => day.date === alarm?.date) - onset;
        return [delay >= 0 ? delay : undefined];
      }),
    ]),
  );
}

const homes = HOMES.map(delaysIn);
function row(title: string, names: string[]): (string | number)[] {
  const byHome = homes.map((home) => names.flatMap((name) => home.get(name) ?? []));
  const found = (delays: (number | undefined)[]) => delays.filter((delay) => delay !== undefined);
  const all = byHome.flat();
  return [
    title,
    ...byHome.map((delays) => (delays.length > 0 ? `${found(delays).length}/${delays.length}` : "x")),
    percent(found(all).length / all.length),
    quantile(found(all), 0.5) ?? "-",
  ];
}
for (const [title, changes] of Object.entries({ "Open change": OPEN, "Sealed change": SEALED })) {
  const names = Object.keys(changes);
  table([title, ...HOMES, "Found", "Median days"], [...names.map((name) => row(name, [name])), row("All", names)]);
}
