import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { attempt, binary, hearth, root, scratch } from "../support/world.ts";

const log = hearth("simulate", "--home", "studio", "--days", "3");
fs.writeFileSync(scratch("log.csv"), log);

/** Runs a script in which `$0` is the program. */
function shell(script) {
  return spawnSync("bash", ["-c", script, binary], { cwd: scratch(), encoding: "utf8", maxBuffer: 1 << 30 });
}

function text(name) {
  return fs.readFileSync(scratch(name), "utf8");
}

/** Makes a recorder's database in a folder of its own, and leaves it open. */
function recorder(folder) {
  fs.mkdirSync(scratch(folder));
  const database = new DatabaseSync(scratch(`${folder}/home-assistant_v2.db`));
  database.exec(fs.readFileSync(join(root, "crates/core/tests/fixtures/layouts/ha-recorder.sql"), "utf8"));
  return database;
}

function inspect(...paths) {
  return JSON.parse(hearth("inspect", ...paths, "--json", "--time-zone", "UTC"));
}

test("a recorder's database gives its real changes, closed or in use, alone or in a folder", () => {
  recorder("closed").close();
  const writer = recorder("open");
  const everyFile = fs.readdirSync(scratch("open")).map((name) => `open/${name}`);
  for (const paths of [
    ["closed/home-assistant_v2.db"],
    ["closed"],
    ["open/home-assistant_v2.db"],
    ["open"],
    everyFile,
  ]) {
    const { events, days, sensors, warnings } = inspect(...paths);
    assert.deepEqual({ events, days, sensors, warnings }, { events: 28, days: 2, sensors: 5, warnings: [] });
  }
  writer.close();
  assert.deepEqual(fs.readdirSync(scratch("closed")), ["home-assistant_v2.db"]);
});

test("another database, or a damaged one, is refused by name", () => {
  recorder("damaged").close();
  fs.truncateSync(scratch("damaged/home-assistant_v2.db"), 5000);
  assert.match(attempt(["inspect", "damaged"]).stderr, /damaged.home-assistant_v2.db: .* cannot be read: .*malformed/);

  fs.mkdirSync(scratch("mixed"));
  const other = new DatabaseSync(scratch("mixed/zigbee.db"));
  other.exec("create table devices (name)");
  other.close();
  assert.match(attempt(["inspect", "mixed/zigbee.db"]).stderr, /zigbee.db: .* is not Home Assistant's recorder/);
  fs.writeFileSync(scratch("mixed/log.csv"), log);
  const { days, notes, warnings } = inspect("mixed");
  assert.equal(days, 3);
  assert.match([...notes, ...warnings].join(), /zigbee.db/);
});

test("a failed write keeps the older file, and leaves no other", () => {
  fs.mkdirSync(scratch("kept"));
  for (const command of ["train log.csv", "convert log.csv", "simulate --days 2"]) {
    fs.writeFileSync(scratch("kept/old"), "older");
    const { status, stderr } = shell(`ulimit -f 1; "$0" ${command} -o kept/old`);
    assert.deepEqual([status, text("kept/old"), fs.readdirSync(scratch("kept"))], [1, "older", ["old"]]);
    assert.match(stderr, /kept.old: File too large/);
  }
});

test("a new file follows the umask, and a replaced one keeps its permissions and the links to it", () => {
  const mode = () => fs.statSync(scratch("real.csv")).mode & 0o777;
  fs.mkdirSync(scratch("links"));
  fs.symlinkSync("../real.csv", scratch("links/link.csv"));
  shell(`umask 027; "$0" simulate --days 1 -o links/link.csv`);
  assert.equal(mode(), 0o640);
  fs.chmodSync(scratch("real.csv"), 0o604);
  hearth("convert", "log.csv", "-o", "links/link.csv");
  assert.deepEqual([mode(), text("real.csv") === log], [0o604, true]);
  assert.ok(fs.lstatSync(scratch("links/link.csv")).isSymbolicLink());
});

test("pipes, devices and standard output are written directly", () => {
  const convert = `"$0" convert log.csv -o`;
  for (const script of [
    `${convert} /dev/stdout | cat`,
    `${convert} >(cat)`,
    `mkfifo fifo; cat fifo & ${convert} fifo; wait`,
    `touch out; ln out same; ${convert} /dev/stdout > out; cat same`,
    `${convert} /dev/null && cat log.csv`,
  ]) {
    assert.ok(shell(script).stdout === log, script);
  }
});

test("a message never repeats a huge line", () => {
  const huge = "z".repeat(65_000);
  fs.writeFileSync(scratch("wide.csv"), `a,b,${huge}\nM1,01/02/2024 10:00,1\n`);
  fs.writeFileSync(scratch("many.csv"), `a,b,c${",d".repeat(30_000)}\nM1,01/02/2024 10:00,1\n`);
  fs.writeFileSync(scratch("huge.json"), `"${huge}"\n`);
  for (const args of [
    ["inspect", "wide.csv"],
    ["inspect", "many.csv"],
    ["score", "huge.json"],
    ["report", "huge.json"],
    ["ask", "hello", "--home", "huge.json"],
    ["parse", huge],
    ["parse", `turn on the ${"z".repeat(900)}`],
  ]) {
    const { stderr } = attempt(args);
    assert.ok(stderr.length > 0 && stderr.length < 800, `${args[0]} wrote ${stderr.length} characters`);
  }
});
