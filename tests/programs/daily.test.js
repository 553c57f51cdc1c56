import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { attempt, hearth, root, scratch } from "../support/world.ts";

const [header, ...rows] = hearth("simulate", "--home", "flat", "--days", "10").trim().split("\n");
const days = [...Map.groupBy(rows, (row) => row.slice(0, 10)).values()];
const unlabelled = (row) => row.split(",").slice(0, 3).join(",");
const save = (name, part) => writeFileSync(scratch(name), [header, ...part].map(unlabelled).join("\n"));
const alertsOf = (...args) =>
  hearth("alerts", ...args)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const lastDay = days[9][0].slice(0, 10);
const lastCooking = days[9].findLastIndex((row) => row.endsWith(",cook") && row.slice(11, 13) < "15");
const fell = days[9][lastCooking].slice(0, 19).replace(" ", "T");
save("week.csv", days.slice(0, 7).flat());
save("fall.csv", [...days[7], ...days[8], ...days[9].slice(0, lastCooking + 1)]);
hearth("train", "week.csv", "-o", "week.hearth");

test("seven unlabelled days are enough to find a fall, once the recording is known to have run on", () => {
  const afterFall = (alerts) => alerts.filter((alert) => alert.at > fell);
  assert.deepEqual(afterFall(alertsOf("week.hearth", "fall.csv")), []);
  const [alert, ...others] = afterFall(alertsOf("week.hearth", "fall.csv", "--until", `${lastDay}T23:00`));
  assert.deepEqual([alert.kind, alert.ended, alert.sensors.length, others], ["no_movement", null, 1, []]);
  assert.match(alert.message, /^No movement for /);
  assert.ok(Date.parse(alert.at) - Date.parse(fell) < 4 * 3600e3, alert.at);
});

test("days gives a row for each day, with each marker's usual range", () => {
  const [names, ...table] = hearth("days", "week.hearth", "fall.csv")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = (name) => table.map((row) => row[names.indexOf(name)]);
  assert.deepEqual(column("coverage").slice(1), ["whole", "unfinished"]);
  assert.equal(column("date")[2], lastDay);
  assert.match(column("rising_time")[1], /^0\d:\d\d$/);
  const [low, high] = ["low", "high"].map((end) => Number(column(`hours_in_bed_usual_${end}`)[1]));
  assert.ok(low > 5 && low < high && high < 11, `${low} to ${high}`);
});

test("a version 1 model learns from the log's first week, and says so", () => {
  save("all.csv", rows);
  writeFileSync(scratch("v1.hearth"), readFileSync(`${root}/crates/core/tests/fixtures/model-v1.hearth`));
  const { status, stderr } = attempt(["alerts", "v1.hearth", "all.csv"]);
  assert.equal(status, 0);
  assert.match(stderr, /the log's first 7 are learnt from/);
});

test("a bad --until is refused with the cause", () => {
  for (const [time, cause] of [
    ["teatime", /--until: "teatime" is not a date/],
    ["1999-01-01", /before the log's first event/],
  ]) {
    const { status, stderr } = attempt(["alerts", "week.hearth", "fall.csv", "--until", time]);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});
