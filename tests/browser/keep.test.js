/** The user's work survives reloads, second tabs and leaving, and what is deleted stays deleted. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import {
  button,
  download,
  file,
  go,
  idle,
  inBothBrowsers,
  labTest,
  pick,
  read,
  saved,
  see,
  simulated,
  site,
  upload,
} from "../support/lab.js";
import { hearth, scratch } from "../support/world.ts";

const room = (page, name) => page.locator(".room-name", { hasText: name });
const label = (page, name) => page.getByLabel("Labelling").getByRole("listitem").filter({ hasText: name });
const entries = (page) => page.locator(".kept");

async function addRoom(page) {
  await go(page, "Plan");
  const rooms = page.locator(".plan .wall");
  await page.locator(".plan").first().waitFor();
  const count = await rooms.count();
  await button(page, "Add a room").click();
  await rooms.nth(count).waitFor({ state: "attached" });
  await saved(page);
}

async function addLabel(page, activity) {
  await go(page, "Day");
  await button(page, "Start here").click();
  await page.getByLabel("From", { exact: true }).fill("06:00:00");
  await page.getByLabel("To", { exact: true }).fill("12:00:00");
  await page.getByLabel("Or a new one").fill(activity);
  await page.keyboard.press("Enter");
  await button(page, "Label and retrain").click();
  await label(page, activity).waitFor();
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await idle(other);
  return other;
}

async function deleteFirstLog(page) {
  await go(page, "Library");
  await button(page, "Delete").first().click();
  await button(page, "Delete for good").click();
  await see(page, "Nothing is kept yet");
}

/** Notes every stage that the progress toast names, from the page's start. */
function noteStages() {
  window.stages = new Set();
  const note = () => window.stages.add(document.querySelector(".toast:has(progress) p")?.textContent);
  new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
}

inBothBrowsers("a new log, a sensor's kind and a label each survive a reload during training", {}, async (page) => {
  const reloadWhileBusy = async () => {
    await page.locator(".toast", { hasText: /Training…|Predicting…/ }).waitFor();
    await page.reload();
  };
  await idle(page);
  await pick(page, simulated(150));
  await reloadWhileBusy();
  await page.getByLabel("Kind of M001").selectOption("door");
  await saved(page);
  await reloadWhileBusy();
  assert.equal(await page.getByLabel("Kind of M001").inputValue(), "door");
  await addLabel(page, "knitting");
  await saved(page);
  await reloadWhileBusy();
  await label(page, "knitting").waitFor();
});

inBothBrowsers("a file that changes or goes on disk is still whole in the lab", {}, async (page) => {
  const text = read(simulated(3));
  const path = file("moving.csv", text);
  await upload(page, path);
  appendFileSync(path, "2030-01-01 00:00:00,M001,1,\n");
  await addRoom(page);
  rmSync(path);
  await go(page, "Log");
  await page.getByLabel("Activity for work").selectOption("relax");
  await saved(page);
  await idle(page);
  await page.reload();
  await see(page, "2025-03-03 to 2025-03-05");
});

inBothBrowsers("a deleted log stays deleted, in this tab and in another", {}, async (page) => {
  await upload(page, simulated(3));
  await go(page, "Plan");
  const other = await secondTab(page);
  await page.bringToFront();
  await deleteFirstLog(page);
  await other.bringToFront();
  await see(other, '"studio-3.csv" has been deleted in another tab');
  for (const tab of [other, page]) {
    await tab.bringToFront();
    await addRoom(tab);
  }
  await go(page, "Library");
  await page.reload();
  await entries(page).nth(1).waitFor();
  assert.deepEqual(await entries(page).locator("h2").allTextContents(), ["Simulated flat", "Simulated flat"]);
});

inBothBrowsers("a double click on Delete only asks", {}, async (page) => {
  await upload(page, simulated(3));
  await go(page, "Library");
  await button(page, "Delete").dblclick();
  await button(page, "Keep it").click();
  await page.reload();
  await page.getByRole("heading", { name: "studio-3.csv" }).waitFor();
});

inBothBrowsers("two tabs edit one log, and each sees the other's work", {}, async (page) => {
  await upload(page, simulated(3));
  const other = await secondTab(page);
  await addRoom(other);
  await page.bringToFront();
  await go(page, "Plan");
  await room(page, "Room 1").waitFor();
  await addRoom(page);
  await other.bringToFront();
  await room(other, "Room 2").waitFor();
  await go(other, "Library");
  assert.equal(await entries(other).count(), 1);
});

inBothBrowsers("a plan edit during Predict again stays, and makes no copy", {}, async (page) => {
  await upload(page, simulated(150));
  await go(page, "Plan");
  hearth("simulate", "--home", "studio", "--days", "1", "--layout", "studio.json");
  await page.getByLabel("Load home file").setInputFiles(scratch("studio.json"));
  await see(page, "Old predictions");
  await button(page, "Predict again").click();
  await page.locator(".toast", { hasText: "Training…" }).waitFor();
  await addRoom(page);
  await idle(page);
  assert.equal(await page.getByText("Old predictions").count(), 0);
  await page.reload();
  await room(page, "Room 1").waitFor();
  await room(page, "Bathroom").waitFor();
  await go(page, "Library");
  assert.equal(await entries(page).count(), 1);
});

inBothBrowsers(
  "one zip holds a log of 23 files with its labels, plan and model, and opens as the same project",
  { before: (page) => page.addInitScript(noteStages) },
  async (page) => {
    const [header, ...rows] = read(simulated(23)).trim().split("\n");
    const days = Map.groupBy(rows, (row) => row.slice(0, 10));
    await upload(page, ...[...days].map(([date, own]) => file(`${date}.csv`, [header, ...own].join("\n"))));
    await button(page, "Rename").click();
    await page.getByLabel("Name of the log").fill("Mum <b>");
    await page.keyboard.press("Enter");
    await addRoom(page);
    await addLabel(page, "knitting");
    await go(page, "Log");
    await see(page, "Trained on all labels");
    const outcome = await page.getByLabel("Outcome").textContent();
    await go(page, "Library");
    const zip = await download(page, button(page, "Download everything"));
    const names = execFileSync("python3", ["-m", "zipfile", "-l", zip], { encoding: "utf8" });
    assert.equal(names.match(/files\/2025-/g).length, 23);
    for (const name of ["home.json", "labels.json", "model.hearth"]) assert.ok(names.includes(name), name);

    await deleteFirstLog(page);
    await idle(page);
    await page.evaluate(() => window.stages.clear());
    await upload(page, zip);
    assert.equal(await page.locator("h1").textContent(), "Mum <b>");
    assert.equal(await page.getByLabel("Outcome").textContent(), outcome);
    assert.equal(await page.evaluate(() => window.stages.has("Training…")), false);
    await go(page, "Plan");
    await room(page, "Room 1").waitFor();
  },
);

inBothBrowsers(
  "reopening loads the kept model, and the logo keeps the open log",
  { before: (page) => page.addInitScript(noteStages) },
  async (page) => {
    const log = simulated(12);
    await upload(page, log);
    const outcome = await page.getByLabel("Outcome").textContent();
    await page.getByRole("link", { name: "Hearth" }).click();
    await page.getByLabel("Timeline").first().waitFor();
    assert.equal(await page.locator("h1").textContent(), "studio-12.csv");
    await go(page, "Library");
    assert.match(hearth("predict", await download(page, button(page, "Download model")), log), /,sleep,/);
    await go(page, "Log");
    await page.reload();
    assert.equal(await page.getByLabel("Outcome").textContent(), outcome);
    const stages = await page.evaluate(() => [...window.stages]);
    assert.ok(stages.includes("Predicting…") && !stages.includes("Training…"), String(stages));
  },
);

labTest("a folder gives its name, and a change that cannot be read has a way out after a reload", {}, async (page) => {
  mkdirSync(scratch("Gran"));
  file("Gran/a.csv", read(simulated(3)));
  await go(page, "Library");
  await page.getByLabel("Open a folder").setInputFiles(scratch("Gran"));
  await page.locator("h1", { hasText: /^Gran$/ }).waitFor();
  await page.getByLabel("Add files").setInputFiles(file("bad.hearth", "HEARTHMODEL\u0009"));
  await see(page, "bad.hearth: this model has version 9");
  await see(page, "Old results");
  await page.reload();
  await button(page, "Remove bad.hearth").click();
  await page.getByLabel("Outcome").waitFor();
});

labTest("a change on the Log screen outlasts leaving it, and Undo and Redo work anywhere", {}, async (page) => {
  await upload(page, simulated(3));
  await page.getByLabel("Kind of M001").selectOption("out");
  await go(page, "Results");
  await page.keyboard.press("Control+z");
  await see(page, "Undid leaving a sensor out");
  await go(page, "Log");
  assert.equal(await page.getByLabel("Kind of M001").inputValue(), "motion");
  await button(page, "Redo").click();
  await saved(page);
  await page.reload();
  assert.equal(await page.getByLabel("Kind of M001").inputValue(), "out");
});

labTest("a question about an import comes into view", { at: "#/results" }, async (page) => {
  await idle(page);
  await page.locator("footer").scrollIntoViewIfNeeded();
  await pick(page, file("dates.csv", "time,sensor,value\n01/02/2024 10:00,M1,1\n01/02/2024 10:01,M1,0\n"));
  await button(page, "Day first").waitFor();
  assert.ok((await button(page, "Day first").boundingBox()).y > 0);
  await button(page, "Never mind").click();
  await go(page, "Library");
  await see(page, "Nothing is kept yet");
});

labTest("a crashed worker restarts with a message", { expectErrors: /staged crash/ }, async (page) => {
  await idle(page);
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("staged crash"))));
  await see(page, "has been restarted");
  await idle(page);
  await button(page, "Later").click();
  await page.locator("option:checked", { hasText: "2025-03-18" }).waitFor({ state: "attached" });
});

labTest("cancelling training keeps the log, and says that it has no predictions", {}, async (page) => {
  await idle(page);
  await pick(page, simulated(600));
  await see(page, /Training…|Predicting…/);
  await button(page, "Cancel").click();
  await see(page, "Training was stopped");
  assert.match(read(await download(page, button(page, "Log as CASAS text"))), /^2025-03-03 /);
  await button(page, "Predict again").click();
  await page.getByLabel("Progress").waitFor();
});

labTest("a worker that crashes twice is not started a third time", { expectErrors: /staged crash/ }, async (page) => {
  for (const message of ["has been restarted", "has crashed twice"]) {
    await see(page, "right on test days");
    await idle(page);
    await page
      .workers()
      .at(-1)
      .evaluate(() => void setTimeout(() => reportError(new Error("staged crash"))));
    await see(page, message);
  }
  assert.equal(await page.getByLabel("Progress").count(), 0);
});

labTest("predictions by another log's model go when that log is deleted", {}, async (page) => {
  const labelled = simulated(4);
  await upload(page, labelled);
  await upload(page, file("bare.csv", read(labelled).replace(/,[a-z_]*$/gm, "")));
  await see(page, 'Predicted by the model of "studio-4.csv"');
  await go(page, "Library");
  await button(page.getByLabel("studio-4.csv"), "Delete").click();
  await button(page, "Delete for good").click();
  await go(page, "Log");
  await see(page, "No model fits these sensors");
});

labTest("an edited demonstration outlasts Back, and a new visit offers it", {}, async (page) => {
  await addRoom(page);
  await page.goBack();
  await go(page, "Plan");
  await room(page, "Room 1").waitFor();
  const visit = await page.context().newPage();
  await visit.goto(site);
  await visit.getByRole("link", { name: "Go on with Simulated flat" }).click();
  await go(visit, "Plan");
  await room(visit, "Room 1").waitFor();
});

labTest("a name that is still being typed holds up a reload, and is saved", {}, async (page) => {
  await addRoom(page);
  await page.getByLabel("Name", { exact: true }).pressSequentially("Big ");
  const [dialog] = await Promise.all([
    page.waitForEvent("dialog"),
    page.evaluate(() => void setTimeout(() => location.reload())),
  ]);
  await dialog.dismiss();
  await room(page, "Big").waitFor();
  await saved(page);
});
