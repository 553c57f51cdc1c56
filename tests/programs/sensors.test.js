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
  assert.deepEqual([day.date, day.novelty_probability < day.novelty_threshold, day.evidence], ["2025-03-03", true, []]);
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
