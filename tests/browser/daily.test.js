/** The Today and Trends screens. */

import assert from "node:assert/strict";
import {
  button,
  diaryArrives,
  file,
  go,
  idle,
  labTest,
  pick,
  read,
  saved,
  see,
  simulated,
  upload,
} from "../support/lab.js";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const summary = (page, hasText) => region(page, "Summary").filter({ hasText }).waitFor();
const dateList = (page) => page.getByLabel("Date", { exact: true });
const raster = (page) => region(page, "Days and nights").getByRole("button");
const datesWithAlerts = async (page) =>
  (await dateList(page).locator("option", { hasText: "alert" }).allTextContents()).map((text) => text.slice(4, 14));

async function dayOpens(page, date, time) {
  await page.locator(".clock", { hasText: time }).waitFor();
  await page
    .getByLabel("Day", { exact: true })
    .locator("option:checked", { hasText: date })
    .waitFor({ state: "attached" });
}

async function openOnToday(page, log) {
  await upload(page, log);
  await idle(page);
  await go(page, "Today");
  await diaryArrives(page);
}

/** A simulated log with no labels, less the rows whose times `isCut` picks. */
function unlabelled(days, isCut = () => false, name = "home.csv") {
  const rows = read(simulated(days, "flat")).trim().split("\n").slice(1);
  const kept = rows.filter((row) => !isCut(row)).map((row) => row.split(",").slice(0, 3).join(","));
  return file(name, ["time,sensor,value", ...kept].join("\n"));
}

const pagesIn = (pdf) => pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;

labTest(
  "the demonstration's incidents are found, and Back and reload keep the day",
  { at: "#/today" },
  async (page) => {
    await summary(page, /Sunday 23 March 2025, up to .*unusually quiet/);
    await page.locator(".badge", { hasText: "Simulated" }).waitFor();
    assert.match(await region(page, "Alerts").innerText(), /No movement\s+Raised at \d\d:\d\d, ended at \d\d:\d\d/);
    assert.equal(await page.getByText("not a medical or emergency device").filter({ visible: true }).count(), 1);
    const dates = await datesWithAlerts(page);
    for (const day of [18, 21, 23]) assert.ok(dates.includes(`2025-03-${day}`), `${day} March is not among ${dates}`);
    assert.match(
      await page.locator(".tile", { hasText: "Rising time" }).innerText(),
      /0\d:\d\d[\s\S]*Usually 0\d:\d\d to/,
    );

    await page.getByRole("link", { name: "Fri 21 Mar: Out at night" }).click();
    await summary(page, /02:40.*03:3\d/);
    await region(page, "Alerts").getByText("Front door").waitFor();
    await button(page, "Earlier").evaluate((earlier) => [1, 2, 3].map(() => earlier.click()));
    await summary(page, /Tuesday 18 March.*Medicine cabinet/);
    await page.reload();
    await summary(page, "Tuesday 18 March");
    await page.goBack();
    await summary(page, "Wednesday 19 March");
    await dateList(page).selectOption({ label: "Fri 2025-03-21 · 1 alert" });
    await page.getByRole("link", { name: "See that moment" }).click();
    await dayOpens(page, "2025-03-21", /^02:40/);
  },
);

labTest("an alert marked fine is learnt from, saved and undone, with no training", {}, async (page) => {
  const isStill = (row) => /^2025-03-(14|17) 1[0-4]/.test(row);
  const rows = read(unlabelled(16, isStill)).split("\n");
  // Both silences follow the same sensor, so the first is a precedent for the second.
  const lastSigns = ["14", "17"].flatMap((day) => [`2025-03-${day} 10:05:00,M003,1`, `2025-03-${day} 10:05:03,M003,0`]);
  await openOnToday(page, file("still.csv", [rows[0], ...[...rows.slice(1), ...lastSigns].sort()].join("\n")));
  const stillDays = async () => {
    await diaryArrives(page);
    return (await datesWithAlerts(page)).filter((date) => /-(14|17)$/.test(date));
  };
  assert.deepEqual(await stillDays(), ["2025-03-14", "2025-03-17"]);
  let workers = 0;
  page.on("worker", () => workers++);

  await page.getByRole("link", { name: "Fri 14 Mar" }).click();
  await summary(page, "Friday 14 March");
  await button(page, "This was fine").click();
  await summary(page, "All seems well");
  assert.deepEqual(await stillDays(), ["2025-03-14"]);
  await button(page, "Undo").click();
  await summary(page, "unusually quiet");
  assert.deepEqual(await stillDays(), ["2025-03-14", "2025-03-17"]);
  await button(page, "Redo").click();
  await summary(page, "All seems well");
  await saved(page);
  assert.equal(workers, 0);

  await page.reload();
  await summary(page, "All seems well");
  await button(page, "Unmark").click();
  await summary(page, "unusually quiet");
});

labTest("a click or the keys on Trends open that moment on Day", { at: "#/trends" }, async (page) => {
  await idle(page);
  await diaryArrives(page);
  assert.equal(await raster(page).locator(".alert-mark").count(), await page.locator(".alert").count());
  const { width, height } = await raster(page).boundingBox();
  // There are 22 rows from noon on 2 March. Five eighths across is 03:00 on the morning after.
  await raster(page).click({ position: { x: width * 0.626, y: (height * 18.5) / 22 } });
  await dayOpens(page, "2025-03-21", /^03:0/);

  await page.goBack();
  await raster(page).focus();
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await page.getByRole("button", { name: "Open Fri 21 Mar at 23:00" }).press("Enter");
  await dayOpens(page, "2025-03-21", /^23:00/);

  await page.goBack();
  await page.getByRole("button", { name: /^Bedtime, Sun 23 Mar/ }).press("ArrowLeft");
  const chart = page.getByRole("button", { name: /^Bedtime, Sat 22 Mar: .*usually/ });
  const [bedtime] = (await chart.getAttribute("aria-label")).match(/\d\d:\d\d/);
  await chart.press("Enter");
  await dayOpens(page, "2025-03-21", bedtime);
});

labTest("Trends steps a week at a time, and keeps its place", { at: "#/trends" }, async (page) => {
  await button(page, "1 week").click();
  await see(page, "17 March 2025 to 23 March 2025");
  await region(page, "Alerts").getByText("Out at night").waitFor();
  await button(page, "Earlier").click();
  await region(page, "Alerts").getByText("Out at night").waitFor({ state: "detached" });
  await page.reload();
  await see(page, "10 March 2025 to 16 March 2025");
  await page.evaluate(() => {
    location.hash = "#/trends?weeks=1&date=2025-03-04";
  });
  await see(page, "3 March 2025 to 9 March 2025");
  await button(page, "Later").click();
  await see(page, "10 March 2025 to 16 March 2025");
});

labTest("a week prints on one page, from either screen", { at: "#/today", colorScheme: "dark" }, async (page) => {
  for (const screen of ["Today", "Trends"]) {
    await go(page, screen);
    await page.waitForFunction((title) => document.title.startsWith(title), screen);
    await diaryArrives(page);
    for (const format of ["A4", "Letter"]) assert.equal(pagesIn(await page.pdf({ format })), 1, `${screen}, ${format}`);
  }
  await page.evaluate(() => {
    window.print = () => document.body.setAttribute("data-printed", "");
  });
  await button(page, "Print the week").click();
  await page.locator("body[data-printed]").waitFor();
  await page.emulateMedia({ media: "print" });
  const paper = await page.locator("body").innerText();
  assert.match(paper, /^Simulated flat \(simulated\)\s+17 March to 23 March 2025/);
  assert.match(paper, /Hours in bed(\s+\d+\sh(\s\d\d)?){7}[\s\S]*Fri 21 Mar: Out at night[\s\S]*not a medical/);
});

labTest("a week with more alerts than a page holds still prints on one, and says so", {}, async (page) => {
  // In the last week, the log is cut to a few hours of each day.
  const isCut = (row) => row > "2025-03-17" && !/ (0[0-6]|07:0|14:0|2[23])/.test(row);
  await openOnToday(page, unlabelled(21, isCut, `${"a long name ".repeat(12)}.csv`));
  for (const format of ["A4", "Letter"]) assert.equal(pagesIn(await page.pdf({ format })), 1, format);
  assert.match(await page.locator(".sheet").textContent(), /And \d+ more/);
});

labTest("three days show their movement and markers while Hearth learns", {}, async (page) => {
  await openOnToday(page, unlabelled(3, undefined, "<b>mum<b>.csv"));
  await summary(page, /still learning.*seen 7 days. So far it has 3/);
  assert.equal(await page.locator("h1").innerText(), "<b>mum<b>.csv");
  assert.match(await region(page, "Movement").getByRole("img").getAttribute("aria-label"), /^[1-9]\d+ minutes/);
  assert.match(await page.locator(".tile", { hasText: "Minutes of movement" }).innerText(), /\d[\s\S]*No usual range/);
  await go(page, "Trends");
  await see(page, "It needs 7 days for alerts");
  await page.getByRole("button", { name: /^Minutes of movement/ }).waitFor();
});

labTest("days with no events are shown, and a date that the log lacks is said to be so", {}, async (page) => {
  await openOnToday(
    page,
    unlabelled(14, (row) => /^2025-03-1[34]/.test(row)),
  );
  assert.equal(await dateList(page).locator("option").count(), 14);
  await go(page, "Trends");
  const { width, height } = await raster(page).boundingBox();
  await raster(page).click({ position: { x: width / 4, y: (height * 12.5) / 15 } });
  await summary(page, "Friday 14 March");
  await region(page, "Alerts")
    .getByText(/Raised at .* on Thu 13 Mar, ended at .* on Sat 15 Mar/)
    .first()
    .waitFor();
  await page.goto(page.url().replace("2025-03-14", "1999-01-01"));
  await see(page, "This log has no day 1999-01-01");
  await summary(page, "Sunday 16 March");
});

labTest("Today says so when no sensor shows movement", {}, async (page) => {
  const rows = [1, 2, 3].map((hour) => `sensor.hall_temperature,2${hour}.5,2025-03-03T0${hour}:00:00Z`);
  await upload(page, file("meter.csv", ["entity_id,state,last_changed", ...rows].join("\n")));
  await go(page, "Today");
  await see(page, "no sensor that shows movement");
});

labTest("Today needs no recogniser, so it outlasts a cancelled training", { at: "#/today" }, async (page) => {
  await idle(page);
  await pick(page, simulated(300));
  await see(page, /Training…|Predicting…/);
  await button(page, "Cancel").click();
  await see(page, "Training was stopped");
  await go(page, "Today");
  await summary(page, "Saturday 27 December 2025");
});

labTest("a log that ends in a fall says where it ends, and can count the silence since", {}, async (page) => {
  const rows = read(simulated(10)).trim().split("\n");
  const fall = rows.findLastIndex((row) => row.endsWith(",cook"));
  await page.clock.setFixedTime(new Date("2025-03-13T12:00"));
  await upload(page, file("fall.csv", rows.slice(0, fall).join("\n")));
  await go(page, "Today");
  await summary(page, /The log ends at/);
  await page.getByRole("link", { name: "It was recording until now" }).click();
  await summary(page, /Thursday 13 March.*Please check/);
});
