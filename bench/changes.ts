/**
 * Changes in how people live that SmartEnv does not list, each built from a recorded home's own events.
 * They know the labels, which `watch` never sees. The sealed ones were first run after its design was fixed.
 */

import { readFileSync } from "node:fs";

/** A sensor's going on and off again. Times are seconds from the day's midnight, and `off` may lie past its end. */
interface Pulse {
  sensor: string;
  on: number;
  off: number;
  activity: string;
}

export interface Day {
  date: string;
  pulses: Pulse[];
}

/** Fits a change to a home's days, and gives what it does to one of them. `undefined` if the home cannot show it. */
type Change = (days: Day[]) => ((day: Pulse[], index: number) => Pulse[]) | undefined;

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const midnight = (date: string) => Date.parse(date) / 1e3;

/** Reads a log in WSU's training layout. An on that is never followed by an off lasts a second. */
export function readDays(path: string): Day[] {
  const days: Day[] = [];
  const open = new Map<string, { pulse: Pulse; date: string }>();
  for (const row of readFileSync(path, "utf8").trim().split("\n").slice(1)) {
    const [time, sensor, value, activity] = row.trim().split(",");
    const date = time.slice(0, 10);
    const [hours, minutes, seconds] = time.slice(11).split(":").map(Number);
    const at = hours * HOUR + minutes * MINUTE + seconds;
    if (days.at(-1)?.date !== date) days.push({ date, pulses: [] });
    const started = open.get(sensor);
    open.delete(sensor);
    if (Number(value) > 0) {
      const pulse = { sensor, on: at, off: at + 1, activity };
      days[days.length - 1].pulses.push(pulse);
      open.set(sensor, { pulse, date });
    } else if (started) {
      started.pulse.off = Math.min(at + midnight(date) - midnight(started.date), 2 * DAY - 1);
    }
  }
  return days;
}

/** The days as a log with no labels. */
export function asCsv(days: Day[]): string {
  const events = days.flatMap(({ date, pulses }) =>
    pulses.flatMap(({ sensor, on, off }) => [
      { at: midnight(date) + on, sensor, value: 1 },
      { at: midnight(date) + off, sensor, value: 0 },
    ]),
  );
  const dates = new Set(days.map(({ date }) => date));
  // Where a sensor's pulses have come to overlap, it stays on until the last ends.
  const holders = new Map<string, number>();
  const rows = events
    .sort((a, b) => a.at - b.at)
    .filter(({ sensor, value }) => {
      const count = (holders.get(sensor) ?? 0) + (value ? 1 : -1);
      holders.set(sensor, count);
      return count === value;
    })
    .map(({ at, sensor, value }) => `${new Date(at * 1e3).toISOString().slice(0, -1)},${sensor},${value}`)
    .filter((row) => dates.has(row.slice(0, 10)));
  return ["datetime,sensor,value", ...rows].join("\n");
}

const moved = (pulse: Pulse, by: number): Pulse => ({ ...pulse, on: pulse.on + by, off: pulse.off + by });
const isBetween = (pulse: Pulse, from: number, to: number) => pulse.on >= from && pulse.on < to;
const hasLabel = (days: Day[], name: string) => days.some((day) => day.pulses.some((pulse) => pulse.activity === name));

/** The runs of pulses that carry one label. */
function bouts(day: Pulse[], activity: string): Pulse[][] {
  const runs: Pulse[][] = [];
  for (const [index, pulse] of day.entries()) {
    if (pulse.activity !== activity) continue;
    if (day[index - 1]?.activity !== activity) runs.push([]);
    runs[runs.length - 1].push(pulse);
  }
  return runs;
}

/** Each day gets copies of the home's own short visits to the bathroom, at about these hours. */
function bathroomVisits(hours: number[]): Change {
  return (days) => {
    const all = days.flatMap(({ pulses }) =>
      ["bed_toilet_transition", "personal_hygiene"].flatMap((activity) => bouts(pulses, activity)),
    );
    const visits = all.filter((visit) => visit.length > 1 && visit[visit.length - 1].on - visit[0].on < 10 * MINUTE);
    if (visits.length === 0) return;
    return (day, index) => [
      ...day,
      ...hours.flatMap((hour, nth) => {
        const visit = visits[(index * hours.length + nth) % visits.length];
        const start = hour * HOUR + ((index * 17 + nth * 7) % 40) * MINUTE;
        return visit.map((pulse) => moved(pulse, start - visit[0].on));
      }),
    ];
  };
}

/** Moves the day's times so that each `[hour, new hour]` holds, and those between them stretch evenly. */
function warped(...points: [number, number][]): Change {
  const knots = [[0, 0], ...points, [24, 24], [48, 48]].map((point) => point.map((hour) => hour * HOUR));
  const warp = (at: number) => {
    const next = knots.findIndex(([from]) => from > at);
    const [[from, to], [nextFrom, nextTo]] = [knots[next - 1], knots[next]];
    return to + ((at - from) * (nextTo - to)) / (nextFrom - from);
  };
  // A burst of pulses moves as one, so that nobody walks faster or slower.
  return () => (day) => {
    let shift = 0;
    return day.map((pulse, index) => {
      if (index === 0 || pulse.on - day[index - 1].on > 20) shift = warp(pulse.on) - pulse.on;
      const off = pulse.off - pulse.on > MINUTE ? warp(pulse.off) : pulse.off + shift;
      return { ...pulse, on: pulse.on + shift, off };
    });
  };
}

/** The sensors that fire mostly during `relax` are passed on one occasion in five. */
const sittingRoomAbandoned: Change = (days) => {
  const bySensor = Map.groupBy(
    days.flatMap((day) => day.pulses),
    (pulse) => pulse.sensor,
  );
  const share = (pulses: Pulse[]) => pulses.filter((pulse) => pulse.activity === "relax").length / pulses.length;
  const ranked = [...bySensor].filter(([, pulses]) => pulses.length > 3 * days.length && share(pulses) > 0);
  const room = ranked.sort(([, a], [, b]) => share(b) - share(a)).slice(0, Math.ceil(ranked.length / 6));
  if (room.length === 0) return;
  const isInRoom = (pulse: Pulse) => room.some(([sensor]) => sensor === pulse.sensor);
  return (day) => day.filter((pulse) => !isInRoom(pulse) || Math.floor(pulse.on / (10 * MINUTE)) % 5 === 0);
};

/** Steps from one sensor to another take 40% longer, and the pauses after them make up the time. */
const slowerWalking: Change = () => (day) => {
  let delay = 0;
  return day.map((pulse, index) => {
    const before = day[index - 1] ?? pulse;
    const gap = pulse.on - before.on;
    if (gap > 15) delay = Math.max(0, delay - (gap - 15) / 2);
    else if (before.sensor !== pulse.sensor) delay += 0.4 * gap;
    return moved(pulse, delay);
  });
};

/** Nothing is cooked or eaten from noon on. */
const mealsSkipped: Change = (days) => {
  const isLateMeal = (pulse: Pulse) => pulse.on > 12 * HOUR && ["cook", "eat", "wash_dishes"].includes(pulse.activity);
  return hasLabel(days, "cook") || hasLabel(days, "eat")
    ? (day) => day.filter((pulse) => !isLateMeal(pulse))
    : undefined;
};

/** She no longer goes out: leaving and coming back are cut, and a long absence is filled with her evening. */
const noOutings: Change = (days) => {
  if (!hasLabel(days, "leave_home")) return;
  return (day) => {
    const atHome = day.filter((pulse) => !["leave_home", "enter_home"].includes(pulse.activity));
    const fillings = bouts(day, "leave_home").flatMap((leaving) => {
      const left = leaving[leaving.length - 1].on;
      const back = atHome.find((pulse) => pulse.on > left)?.on ?? left;
      const evening = atHome.filter((pulse) => isBetween(pulse, 19 * HOUR, 19 * HOUR + back - left));
      return back - left > 30 * MINUTE ? evening.map((pulse) => moved(pulse, left - 19 * HOUR)) : [];
    });
    return [...atHome, ...fillings];
  };
};

/** From 13:00 to 16:00 she does what she did from 02:00 to 05:00. */
const afternoonsInBed: Change = () => (day) => [
  ...day.filter((pulse) => !isBetween(pulse, 13 * HOUR, 16 * HOUR)),
  ...day.filter((pulse) => isBetween(pulse, 2 * HOUR, 5 * HOUR)).map((pulse) => moved(pulse, 11 * HOUR)),
];

/** From 02:00 to 03:00 she does what she does in the busiest hour of that day. */
const restlessNights: Change = () => (day) => {
  const hours = [...Map.groupBy(day, (pulse) => Math.floor(pulse.on / HOUR))];
  const [hour, pulses] = hours.sort(([, a], [, b]) => b.length - a.length)[0] ?? [0, []];
  return [...day, ...pulses.map((pulse) => moved(pulse, (2 - hour) * HOUR))];
};

/** Visits to the bathroom that last over five minutes are cut short there. */
const lessWashing: Change = (days) => {
  if (!hasLabel(days, "personal_hygiene")) return;
  return (day) => {
    const late = bouts(day, "personal_hygiene").flatMap((bout) =>
      bout.filter((pulse) => pulse.on > bout[0].on + 5 * MINUTE),
    );
    const cut = new Set(late);
    return day.filter((pulse) => !cut.has(pulse));
  };
};

export const OPEN: Record<string, Change> = {
  "Two more night trips": bathroomVisits([1.5, 3.5]),
  "Rising 90 minutes later": warped([4, 4], [5, 6.5], [10, 11.5], [16, 16]),
  "The sitting room abandoned": sittingRoomAbandoned,
  "Walking 40% slower": slowerWalking,
};

export const SEALED: Record<string, Change> = {
  "No meals from noon on": mealsSkipped,
  "No outings": noOutings,
  "Afternoons in bed": afternoonsInBed,
  "An hour up and about each night": restlessNights,
  "Evenings two hours earlier": warped([14, 14], [20, 18], [23.9, 21.9]),
  "Six more bathroom visits by day": bathroomVisits([9, 11, 14, 17, 19, 21]),
  "Washing cut short": lessWashing,
};

/** The days with a change made from day `onset` on, or `undefined` if the home cannot show it. */
export function withChange(days: Day[], change: Change, onset: number): Day[] | undefined {
  const alter = change(days);
  if (!alter) return;
  return days.map((day, index) => (index < onset ? day : { ...day, pulses: alter(day.pulses, index) }));
}
