import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { attempt, binary, hearth, scratch } from "../support/world.ts";

const log = hearth("simulate", "--home", "studio", "--days", "16");
writeFileSync(scratch("log.csv"), log);
writeFileSync(scratch("bare.csv"), log.replace(/,[a-z_]*$/gm, ""));
hearth("train", "log.csv", "-o", "model");

test("predict gives a row per step, with or without labels", () => {
  const rows = hearth("predict", "model", "bare.csv");
  assert.match(rows, /^datetime,sensor,value,activity,confidence/);
  assert.equal(rows.split("\n").length, log.split("\n").length);
  assert.equal(rows, hearth("predict", "model", "log.csv"));
});

test("the model does not depend on the number of threads", () => {
  execFileSync(binary, ["train", "log.csv", "-o", "alone"], { cwd: scratch(), env: { RAYON_NUM_THREADS: "1" } });
  assert.ok(readFileSync(scratch("alone")).equals(readFileSync(scratch("model"))));
});

test("with no labels, a model watches but does not predict", () => {
  hearth("train", "bare.csv", "-o", "profile");
  const day = JSON.parse(hearth("watch", "profile", "bare.csv").split("\n")[0]);
  assert.deepEqual([day.date, day.novelty_probability < day.novelty_threshold], ["2025-03-03", true]);
  assert.match(day.evidence[0], /^Checked 27 sensors/);
  assert.match(attempt(["predict", "profile", "bare.csv"]).stderr, /profile: this model was trained with no labels/);
});

test("errors name the file and the flag that helps", () => {
  writeFileSync(scratch("odd.csv"), "a,b,c\nM1,01/02/2024 10:00,1\n");
  for (const [args, message] of [
    [["inspect", "missing.csv"], /missing.csv: No such file/],
    [["inspect", "odd.csv"], /odd.csv: .*--columns/],
    [["inspect", "odd.csv", "--columns", "b,a,c"], /odd.csv, line 2: .*--date-order/],
    [["predict", "log.csv", "log.csv"], /log.csv: this is not a Hearth model/],
    [["guess", "bare.csv"], /bare.csv: too few sensors have a known room/],
  ]) {
    const { status, stdout, stderr } = attempt(args);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
  }
});

test("another home's log gives a warning, and still an answer", () => {
  writeFileSync(scratch("other.txt"), "2011-06-15 10:00:00 Sofa ON\n");
  const { status, stderr } = attempt(["predict", "model", "other.txt"]);
  assert.deepEqual([status, /another home/.test(stderr)], [0, true]);
});

test("a closed pipe is not an error", () => {
  for (const command of ["predict model log.csv", "convert log.csv --to jsonl", "simulate"]) {
    const { status, stderr } = spawnSync("bash", ["-o", "pipefail", "-c", `"$0" ${command} | head -1`, binary], {
      cwd: scratch(),
      encoding: "utf8",
    });
    assert.deepEqual([status, stderr], [0, ""]);
  }
});

/** Writes the log with only the labels that `keep` accepts, by their day of March and their activity. */
function withDiary(name, keep) {
  const label = (row, before, day, activity) => (keep(Number(day), activity) ? row : before);
  writeFileSync(scratch(name), log.replace(/^(2025-03-(\d\d).*,)([a-z_]+)$/gm, label));
}

test("eval divides the labelled days when the diary starts late and stops early", () => {
  withDiary("short.csv", (day) => day >= 5 && day <= 7);
  const plain = hearth("eval", "short.csv");
  assert.match(plain, /labels cover 3 of the 16 days, so the score is from the last 1 of those \(2025-03-07\)/);
  assert.match(plain, /macro-F1/);
  withDiary("one-day.csv", (day) => day === 5);
  assert.match(attempt(["eval", "one-day.csv"]).stderr, /one-day.csv: only one day has labels/);
});

test("eval says that one activity gives no score", () => {
  withDiary("sleep.csv", (day, activity) => day <= 5 && activity === "sleep");
  const plain = hearth("eval", "sleep.csv");
  assert.match(plain, /No score: the test days hold only one activity, sleep/);
  assert.doesNotMatch(plain, /1\.000/);
  const { accuracy, warning } = JSON.parse(hearth("eval", "sleep.csv", "--json"));
  assert.deepEqual([accuracy, /only one activity/.test(warning)], [1, true]);
});

test("inspect groups skipped lines by reason, and its JSON lists each", () => {
  const bad = Array.from({ length: 500 }, (_, row) => `never${row},M1,1.0,\n`);
  writeFileSync(scratch("torn.csv"), log + bad.join(""));
  const plain = hearth("inspect", "torn.csv");
  assert.match(plain, /^skipped: 500 lines: .*\n( {2}torn.csv, line \d+.*\n){3} {2}and 497 more/m);
  assert.equal(JSON.parse(hearth("inspect", "torn.csv", "--json")).skipped.length, 500);
});
