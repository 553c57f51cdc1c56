import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { attempt, hearth, root, scratch } from "../support/world.ts";

const read = (name) => readFileSync(scratch(name), "utf8");
const small = "trial --home studio --novelty 204 --difficulty hard --trials 1 --days 4 --training-days 2".split(" ");

test("shards merge into exactly the unsharded results", () => {
  const grid = "trial --novelty 200,204 --difficulty hard --trials 2 --days 8 --training-days 14".split(" ");
  hearth(...grid, "--out", "whole");
  for (const shard of ["1/3", "2/3", "3/3"]) hearth(...grid, "--out", "parts", "--shard", shard);
  assert.equal(hearth("report", "parts", "--out", "merged"), hearth("report", "whole"));
  assert.equal(read("merged/results-hearth.csv"), read("whole/results-hearth.csv"));
  assert.match(read("merged/cdt-simulated-hearth.svg"), /204 hard/);
});

test("the Python example plays a trial", () => {
  hearth(
    ...small,
    "--agents",
    "blind-majority",
    "--agent-cmd",
    `python3 '${root}/examples/agent.py'`,
    "--out",
    "python",
  );
  const [blind, example] = JSON.parse(hearth("report", "python", "--json")).sort((a, b) =>
    a.agent.localeCompare(b.agent),
  );
  assert.ok(example.overall.accuracy.mean > blind.overall.accuracy.mean + 0.2 && example.overall.amoc.mean > 0);
});

test("a crashed, stalled or babbling agent fails only its own trial", () => {
  for (const [command, message] of [
    ["false", /exited before answering/],
    ["sleep 600", /no answer within/],
    ["yes hello", /wrote "hello" where/],
    ["no-such-program", /cannot be started/],
  ]) {
    const { status, stderr } = attempt([
      ...small,
      "--agents",
      "blind-majority",
      "--agent-cmd",
      command,
      "--agent-timeout",
      "0.3",
      "--out",
      "bad",
      "--overwrite",
    ]);
    assert.deepEqual([status, read("bad/results-blind-majority.csv").split("\n").length], [1, 6]);
    assert.match(stderr, message);
  }
});

test("a WSU experiment replays, with one model per testbed", () => {
  const table = (path, statements) => {
    const database = new DatabaseSync(scratch(path));
    database.exec(statements);
    database.close();
  };
  const name = "experiment_trial_trial_episode.db";
  // The same sensor id means different things in the two homes.
  for (const [folder, testbed, activity] of [
    ["71", "aa", "cook"],
    ["72", "bb", "sleep"],
  ]) {
    mkdirSync(scratch(`wsu/${folder}`), { recursive: true });
    writeFileSync(
      scratch(`wsu/smartenv-${testbed}-data.csv`),
      `datetime,sensor,value,activity\n2011-07-09 17:16:25,M1,1.0,${activity}\n`,
    );
    const reading = "'time_stamp': 1597953858.2, 'motion_sensors': [{'id': 'M1', 'value': 1.0}]";
    const vector = `[{'action': '${activity}'}, {'image': None, 'testbed_id': '${testbed}', ${reading}}]`;
    for (const episode of [0, 1]) writeFileSync(scratch(`wsu/${folder}/ep_${episode}.csv`), `header\n${vector}\n`);
    table(
      `${folder}.db`,
      "create table trial_episode (episode_index, novelty_initiated); insert into trial_episode values (1, 1), (0, 0)",
    );
    writeFileSync(scratch(`wsu/${folder}/${name}.gz`), gzipSync(readFileSync(scratch(`${folder}.db`))));
  }
  table(
    `wsu/${name}`,
    `create table experiment_trial (trial, experiment_trial_id, novelty, novelty_visibility, difficulty);
    insert into experiment_trial values (0, 71, 204, 1, 'easy'), (1, 72, 201, 0, 'hard')`,
  );
  hearth("trial", "--experiment", "wsu", "--out", "replayed");
  const rows = read("replayed/results-hearth.csv").replaceAll(/-[0-9a-f]{8},/g, ",");
  assert.deepEqual(rows.trim().split("\n").slice(1), [
    "0,0-hearth,204,easy,1,0,1.000000,False,0,0.5",
    "0,0-hearth,204,easy,1,1,1.000000,True,1,0.5",
    "0,1-hearth,201,hard,0,0,1.000000,False,0,0.5",
    "0,1-hearth,201,hard,0,1,1.000000,True,0,0.5",
  ]);
});

test("an agent with the habits of WSU's plays under their protocol, and only under it", () => {
  // Eating has no label here, so some answers are not scored.
  writeFileSync(scratch("gaps.csv"), hearth("simulate", "--days", "8").replaceAll(/,eat$/gm, ","));
  const trial = "trial --log gaps.csv --novelty 204 --difficulty hard --trials 1 --known --agents blind-majority".split(
    " ",
  );
  trial.push("--agent-cmd", `theirs=python3 '${root}/tests/fixtures/wsu_agent.py'`);
  assert.equal(attempt([...trial, "--out", "ours"]).status, 1);

  const { status, stderr } = attempt([...trial, "--protocol", "wsu", "--out", "theirs"]);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /Episode over/);
  const [{ overall }] = JSON.parse(hearth("report", "theirs", "--json"));
  assert.deepEqual([overall.cdt.mean, overall.level_right.mean], [1, 1]);
});

test("every code has every difficulty, and trials are numbered within their cell", () => {
  hearth(
    ..."trial --novelty 200,204 --trials 2 --days 4 --training-days 2 --agents blind-majority --out cells".split(" "),
  );
  const rows = read("cells/results-blind-majority.csv").trim().split("\n").slice(1);
  const firstDays = rows.map((row) => row.split(",")).filter((row) => row[5] === "0");
  const cells = ["200", "204"].flatMap((code) => ["easy", "medium", "hard"].map((size) => `${code} ${size}`));
  assert.deepEqual(
    firstDays.map(([index, , code, size]) => `${index}: ${code} ${size}`),
    [0, 1].flatMap((index) => cells.map((cell) => `${index}: ${cell}`)),
  );
  assert.equal(new Set(firstDays.map(([, id]) => id)).size, 12);
});
