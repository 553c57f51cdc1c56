import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { eventually } from "../support/hass.ts";
import { attempt, binary, hearth, root, scratch } from "../support/world.ts";

const read = (name) => readFileSync(scratch(name), "utf8");
const words = (text) => text.split(" ");
const GRID = words(
  "trial --home studio --novelty 200,204 --trials 1 --days 4 --training-days 2 --agents blind-majority,blind-feedback",
);
const ONE = words("trial --home studio --novelty 204 --difficulty hard --trials 1 --days 4 --training-days 1");

/** A process that was ended may linger as a zombie, where nothing collects orphans. */
function isRunning(pid) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());
}

const until = (isTrue) => eventually(String(isTrue), isTrue, 20);

/** Never answers, and starts a child whose id it leaves in a file. */
const hungAgent = (file) => `sh -c 'sleep 600 & echo $! > ${scratch(file)}; wait'`;

test("a run that was cut short in mid-line is reported with a warning, and resumes to the same results", () => {
  const tables = hearth(...GRID, "--out", "whole");
  mkdirSync(scratch("cut"));
  copyFileSync(scratch("whole/grid.json"), scratch("cut/grid.json"));
  const lines = read("whole/trials.jsonl").split("\n");
  // Two whole trials, and a third with only one agent and a half.
  writeFileSync(scratch("cut/trials.jsonl"), [...lines.slice(0, 5), lines[5].slice(0, 90)].join("\n"));

  const report = attempt(["report", "cut"]);
  assert.equal(report.status, 0);
  assert.match(report.stderr, /warning: cut.trials.jsonl, line 6: the last record is cut short/);

  const resumed = attempt([...GRID, "--out", "cut"]);
  assert.match(resumed.stderr, /2 of 6 trials are already in cut/);
  assert.equal(resumed.stdout, tables);
  for (const file of ["trials.jsonl", "results-blind-feedback.csv"])
    assert.equal(read(`cut/${file}`), read(`whole/${file}`));
});

test("a damaged line that is not the last is an error", () => {
  writeFileSync(scratch("damaged.jsonl"), '{"trial":\n{}\n');
  assert.match(attempt(["report", "damaged.jsonl"]).stderr, /error: damaged.jsonl, line 1: not a trial record/);
});

test("another grid is refused, unless it is to overwrite", () => {
  hearth(...ONE, "--agents", "blind-feedback", "--out", "used");
  const before = read("used/trials.jsonl");
  const other = [...ONE, ...words("--agents blind-majority --seed 2 --out used")];
  const refused = attempt(other);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /another grid, which differs in agents, seed; .*--overwrite/);
  assert.equal(read("used/trials.jsonl"), before);

  rmSync(scratch("used/grid.json"));
  assert.match(attempt(other).stderr, /no grid.json/);
  writeFileSync(scratch("used/results-2023.csv"), "the user's own");
  hearth(...other, "--overwrite");
  assert.equal(read("used/results-2023.csv"), "the user's own");
  assert.equal(JSON.parse(read("used/trials.jsonl")).agent, "blind-majority");
  assert.ok(!existsSync(scratch("used/results-blind-feedback.csv")));
});

test("overwriting a shard keeps its fellows, and overwriting the whole grid does not", () => {
  const run = (flags) => hearth(...GRID, ...words(`--out shards ${flags}`));
  for (const flags of ["--shard 1/2", "--shard 2/2 --overwrite"]) run(flags);
  assert.ok(existsSync(scratch("shards/trials-1-of-2.jsonl")));
  run("--overwrite");
  assert.ok(!existsSync(scratch("shards/trials-1-of-2.jsonl")));
});

test("a log with other events under the same name is another grid", () => {
  const run = words(
    "trial --log home.csv --novelty 200 --difficulty easy --trials 1 --agents blind-feedback --out logged",
  );
  hearth(...words("simulate --days 8 --seed 1 -o home.csv"));
  hearth(...run);
  assert.match(attempt(run).stderr, /1 of 1 trials are already/);
  hearth(...words("simulate --days 8 --seed 2 -o home.csv"));
  assert.match(attempt(run).stderr, /differs in log;/);
});

test("a grid.json of version 1 is resumed", () => {
  const run = [...ONE, ...words("--agents blind-feedback --out stored")];
  hearth(...run);
  copyFileSync(`${root}/tests/fixtures/grid-v1.json`, scratch("stored/grid.json"));
  assert.match(attempt(run).stderr, /1 of 1 trials are already/);
});

test("several agents play under their own names, and one that failed plays again", () => {
  const example = `python3 '${root}/examples/agent.py'`;
  const agents = ["--agent-cmd", `first=${example}`, "--agent-cmd", "my_other=sh later.sh"];
  const run = [...ONE, ...words("--agents blind-feedback --out several"), ...agents];
  assert.equal(attempt(run).status, 1);
  assert.match(attempt(["report", "several"]).stderr, /my_other failed in 1 trial/);
  writeFileSync(scratch("later.sh"), example);
  hearth(...run);
  const groups = JSON.parse(hearth("report", "several", "--json"));
  assert.deepEqual(
    groups.map((group) => `${group.agent} ${group.failures}`),
    ["first 0", "my_other 0", "blind-feedback 0"],
  );
  assert.equal(read("several/results-my_other.csv").split("\n").length, 6);

  assert.match(attempt([...ONE, "--agent-cmd", "a", "--agent-cmd", "b"]).stderr, /two agents are called external/);
  assert.match(attempt([...ONE, "--agent-cmd", "frozen=a"]).stderr, /name of a built-in agent/);
});

test("a hung agent's children end with it", async () => {
  const flags = words("--agents blind-feedback --agent-timeout 0.2 --out hung");
  assert.match(attempt([...ONE, ...flags, "--agent-cmd", hungAgent("hung.pid")]).stderr, /no answer within/);
  await until(() => !isRunning(read("hung.pid").trim()));
});

test("Ctrl-C ends the agents and their children too", async () => {
  const flags = [
    "--agents",
    "blind-feedback",
    "--out",
    scratch("interrupted"),
    "--agent-cmd",
    hungAgent("interrupted.pid"),
  ];
  const run = spawn(binary, [...ONE, ...flags], { stdio: "ignore" });
  await until(() => existsSync(scratch("interrupted.pid")) && read("interrupted.pid").endsWith("\n"));
  const child = read("interrupted.pid").trim();
  assert.ok(isRunning(child));
  run.kill("SIGINT");
  assert.deepEqual(await once(run, "exit"), [null, "SIGINT"]);
  await until(() => !isRunning(child));
});
