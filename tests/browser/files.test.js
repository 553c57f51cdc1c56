/** A log's files: every known layout, folders, files added twice, and files that the lab cannot take. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, statSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { button, download, file, go, idle, labTest, pick, read, saved, see, upload } from "../support/lab.js";
import { onPath, root, scratch } from "../support/world.ts";

const layouts = join(root, "crates/core/tests/fixtures/layouts");
const RECORDER = "ha-recorder.sql";
/** Samples that are no log of their own, and what the refusal must say. */
const REFUSED = { "lone-ActData.txt": /sensor file/ };

const report = async (page) => JSON.parse(read(await download(page, button(page, "Full report"))));
const paths = (page) => page.getByRole("table", { name: "Files" }).getByRole("rowheader").allTextContents();
const add = (page, ...files) => page.getByLabel("Add files").setInputFiles(files);
const events = (page, count) =>
  page.locator(".stat", { hasText: new RegExp(`^Events${count}\\d+ labelled`) }).waitFor();

function nested(path, content) {
  mkdirSync(dirname(scratch(path)), { recursive: true });
  return file(path, content);
}

const rows = (day) => `time,sensor,value\n2024-07-${day} 08:00:00,M1,ON\n2024-07-${day} 08:01:00,M1,OFF\n`;

async function openFolder(page, folder) {
  await go(page, "Library");
  await page.getByLabel("Open a folder").setInputFiles(folder);
}

const samples = read(join(layouts, "expected.jsonl")).trim().split("\n").map(JSON.parse);
for (const { path, note, ...expected } of samples.filter(({ path }) => path !== RECORDER)) {
  labTest(`the layout ${path}`, { at: "#/library", timezoneId: "UTC" }, async (page) => {
    const sample = join(layouts, path);
    await (statSync(sample).isDirectory() ? openFolder(page, sample) : pick(page, sample));
    const refusal = page.getByRole("alert");
    await refusal.or(button(page, "Full report")).waitFor();
    const [cause] = await refusal.allTextContents();
    if (expected.events === 0) return assert.match(cause, REFUSED[path]);
    assert.equal(cause, undefined);
    const found = await report(page);
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, found[key]])), expected, note);
  });
}

labTest("a database is not copied, and the lab says how to convert it", { skip: !onPath("sqlite3") }, async (page) => {
  const database = scratch("home-assistant_v2.db");
  execFileSync("sqlite3", [database], { input: read(join(layouts, RECORDER)) });
  // A sparse file, which takes no room on disk.
  truncateSync(database, 8 * 2 ** 30);
  await idle(page);
  await pick(page, database);
  await page.locator("[role=alert] code", { hasText: /^hearth convert .* --to csv/ }).waitFor();
  await go(page, "Library");
  await see(page, "Nothing is kept yet");

  await upload(page, database, file("beside.csv", rows(13)));
  await see(page, "home-assistant_v2.db: ");
  await button(page, "Change").waitFor();
  assert.deepEqual(await paths(page), ["beside.csv"]);
});

labTest("a file is added once, two of one name are both kept, and any but the last can go", {}, async (page) => {
  await upload(page, nested("june/history.csv", rows(13)));
  await add(page, file("copy.csv", rows(13)));
  await see(page, "copy.csv is already in this log as history.csv");
  assert.ok(await button(page, "Undo").isDisabled());

  await add(page, nested("july/history.csv", rows(14)));
  await events(page, 4);
  assert.deepEqual(await paths(page), ["history (2).csv", "history.csv"]);
  await button(page, "Remove history.csv").click();
  await events(page, 2);
  assert.equal(await page.getByRole("button", { name: /^Remove/ }).count(), 0);
  await button(page, "Undo").click();
  await saved(page);
  await page.reload();
  await events(page, 4);
});

labTest("rows that two exports share count once, and are reported as one reason", {}, async (page) => {
  const minutes = (from, to) =>
    Array.from({ length: to - from }, (_, index) => from + index).map((minute) => {
      const time = new Date(Date.UTC(2024, 6, 13, 0, minute)).toISOString();
      return `${time},M1,${minute % 2 ? "OFF" : "ON"}\n`;
    });
  const log = (name, from, to) => file(name, `time,sensor,value\n${minutes(from, to).join("")}`);
  await upload(page, log("early.csv", 0, 400), log("late.csv", 100, 500));
  await events(page, 500);
  const reasons = page.getByRole("table", { name: "Skipped and repaired lines" }).locator("tbody tr");
  assert.match(await reasons.innerText(), /^Skipped\t.*\t300$/);
});

labTest("a folder's paths outlast the project's zip, and adding it again adds nothing", {}, async (page) => {
  const expected = ["flat/DAY_1/Contact/c2.log", "flat/DAY_2/Contact/c2.log", "flat/README"];
  for (const [index, content] of [rows(13), rows(14), "Our flat"].entries()) nested(expected[index], content);
  await openFolder(page, scratch("flat"));
  await page.getByLabel("Add a folder").setInputFiles(scratch("flat"));
  await see(page, "3 files are already in this log");
  await go(page, "Library");
  await upload(page, await download(page, page.getByRole("button", { name: /^Download everything/ })));
  await button(page, "Change").waitFor();
  assert.deepEqual(await paths(page), expected);
  await events(page, 4);
});

labTest("any file can be picked, and a stray one among logs is a warning", {}, async (page) => {
  assert.ok(!(await page.locator("header input").getAttribute("accept")));
  await upload(page, file("events.data", rows(13)), file("NOTES", "Our flat"));
  await see(page, "NOTES was left out");
  assert.ok(!(await page.getByLabel("Add files").getAttribute("accept")));
});

labTest("ARAS opens at full size", { at: "#/library" }, async (page) => {
  const [DAYS, SECONDS, SENSORS, SECONDS_PER_CHANGE] = [30, 86_400, 20, 600];
  const line = (second) => {
    const on = Math.floor(second / SECONDS_PER_CHANGE) % SENSORS;
    const states = Array.from({ length: SENSORS }, (_, sensor) => Number(sensor === on));
    return `${states.join(" ")} ${second < SECONDS / 3 ? 11 : 4} 2\n`;
  };
  const day = Array.from({ length: SECONDS }, (_, second) => line(second)).join("");
  for (let number = 1; number <= DAYS; number++) nested(`House A/DAY_${number}.txt`, day);
  copyFileSync(join(layouts, "aras/README"), scratch("House A/README"));
  await openFolder(page, scratch("House A"));
  const found = await report(page);
  // At each change one sensor goes off and one on, except at the first.
  const changes = (DAYS * SECONDS) / SECONDS_PER_CHANGE;
  assert.deepEqual([found.days, found.sensors, found.events], [DAYS, SENSORS, 2 * changes - 1]);
});
