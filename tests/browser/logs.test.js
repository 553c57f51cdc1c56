import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import {
  button,
  download,
  file,
  go,
  homeAssistantExport,
  idle,
  inBothBrowsers,
  labTest,
  pick,
  read,
  saved,
  see,
  simulated,
  upload,
} from "../support/lab.js";
import { data, hearth, noData, scratch } from "../support/world.ts";

inBothBrowsers("it opens on a simulated day that is already playing", {}, async (page) => {
  const first = await page.locator(".clock").textContent();
  await see(page, /% confident|is likeliest/);
  await page.locator(".clock", { hasNotText: first }).waitFor();
  await page.locator(".sensor.on").first().waitFor();
  await see(page, "Simulated");
});

for (const [name, skip, log] of [
  ["a simulated home", false, () => simulated(6)],
  ["a real CASAS home", noData, () => `${data}/homes/casas-kyoto/data.txt`],
]) {
  inBothBrowsers(`${name} gets the same scores and predictions as the command line`, { skip }, async (page) => {
    const path = log();
    const expected = JSON.parse(hearth("eval", path, "--json"));
    await upload(page, path);
    const predictions = read(await download(page, button(page, "Predictions")))
      .trim()
      .split("\n")
      .slice(1);
    const rows = hearth("convert", path).trim().split("\n");
    const cut = rows.length - predictions.length;
    hearth("train", file("earlier.csv", rows.slice(0, cut).join("\n")), "-o", "earlier.hearth");
    assert.deepEqual(predictions, hearth("predict", "earlier.hearth", path).trim().split("\n").slice(cut));

    await go(page, "Results");
    for (const [method, scores] of [
      ["Hearth", expected],
      ["Window forest", expected.baselines.window_forest],
    ]) {
      const shown = await page.getByRole("row", { name: method }).innerText();
      assert.ok(shown.includes(`${(100 * scores.accuracy).toFixed(1)}%\t${scores.macro_f1.toFixed(3)}`), shown);
    }
  });
}

labTest(
  "the samples: a lone episode, then a training file with it, then its own trial",
  { at: "#/log" },
  async (page) => {
    await idle(page);
    const training = await download(page, button(page, "Sample training log"));
    const episode = await download(page, button(page, "Sample episode"));
    await upload(page, episode);
    await see(page, 'Predicted by the model of "Simulated flat"');
    await upload(page, episode, training);
    await see(page, "Trained on 20 days, and tested on the 1 after");
    await go(page, "Novelty");
    await page.getByLabel("Home", { exact: true }).selectOption("log");
    await see(page, "On which episode does the novelty begin?");
    await button(page, "Run").click();
    await see(page, "Missed");
  },
);

labTest("a lone episode that no model fits plays with its labels, and says what to add", {}, async (page) => {
  const line = (second) => {
    const sensors = `'motion_sensors': [{'id': 'Z1', 'value': ${second % 2}.0}]`;
    return `[{'action': 'cook'}, {'image': None, 'time_stamp': ${1597953858 + second}, ${sensors}}]`;
  };
  await upload(page, file("ep_0.csv", ["header", ...[0, 1, 2, 3].map(line)].join("\n")));
  await go(page, "Day");
  await see(page, "add a labelled training log");
  await page.locator(".truth", { hasText: "Cook" }).waitFor();
});

labTest("files can be given roles, and sensors and labels changed", {}, async (page) => {
  const [header, ...rows] = read(simulated(4)).trim().split("\n");
  const days = (name, keep) => file(name, [header, ...rows.filter(keep)].join("\n"));
  await upload(
    page,
    days("a.csv", (row) => row < "2025-03-04"),
    days("b.csv", (row) => row > "2025-03-04"),
  );
  await page.getByLabel("Role of b.csv").selectOption("Test");
  await page.getByLabel("Kind of M001").selectOption("out");
  await page.getByLabel("Activity for work").selectOption("");
  await see(page, "Trained on 1 day, and tested on the 3 after");
  await saved(page);
  await idle(page);
  assert.doesNotMatch(read(await download(page, button(page, "Log as WSU CSV"))), /M001|work/);
  assert.match(read(await download(page, button(page, "Activity intervals"))), /^start,end,activity,events\n.*,sleep,/);
});

labTest("a dropped folder opens, and a forgotten diary can be added to it", {}, async (page) => {
  mkdirSync(scratch("home/inner"), { recursive: true });
  file("home/README", "Our flat");
  file("home/inner/events.txt", "2024-07-13 08:10:00 M1 ON\n2024-07-13 08:11:00 M1 OFF\n");
  await idle(page);
  const devTools = await page.context().newCDPSession(page);
  const dragged = { items: [], files: [scratch("home")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data: dragged });
  }
  await see(page, "home/README was left out");
  await see(page, "0 labelled");
  await idle(page);
  await pick(page, file("diary.csv", "start,end,activity\n2024-07-13 08:00,2024-07-13 08:30,Cook\n"));
  await page.getByRole("button", { name: /^Add to home/ }).click();
  await see(page, "2 labelled");
});

labTest("an empty file and a picture are refused, and a cut log opens with its line reported", {}, async (page) => {
  const whole = read(simulated(3));
  const cut = whole.slice(0, whole.lastIndexOf("\n", whole.length - 2) + 15);
  await upload(page, file("cut.csv", cut));
  await page.getByRole("row", { name: new RegExp(`Skipped cut.csv ${cut.split("\n").length} .*cut off`) }).waitFor();
  for (const [bad, message] of [
    [file("empty.csv", ""), "empty.csv: the file is empty"],
    [file("cat.png", await page.screenshot()), "cat.png: this is not text"],
    [file("bad.hearth", "HEARTHMODEL\u0009"), "bad.hearth: this model has version 9"],
  ]) {
    await pick(page, bad);
    await see(page, message);
    assert.equal(await page.locator("h1").textContent(), "cut.csv");
  }
});

labTest("it asks about columns and dates, and names stay text", {}, async (page) => {
  await idle(page);
  await pick(page, file("odd.csv", "a,b,c\n<img src=x>,01/02/2024 10:00,1\n=1+1,01/02/2024 10:01,1\n"));
  await page.getByLabel("Time", { exact: true }).selectOption("2");
  await page.getByLabel("Sensor", { exact: true }).selectOption("1");
  await button(page, "Open with these columns").click();
  await button(page, "Month first").click();
  await see(page, "2024-01-02 to 2024-01-02");
  await page.getByRole("rowheader", { name: "<img src=x>" }).waitFor();
  assert.match(read(await download(page, button(page, "Log as WSU CSV"))), /,'=1\+1,/);
});

labTest(
  "a Home Assistant export goes from a first guess to a model of the user's own labels",
  { timezoneId: "Europe/Amsterdam" },
  async (page) => {
    await upload(page, homeAssistantExport());
    await see(page, "2025-03-26 to 2025-04-04");
    await see(page, "A rough guess");
    const guesses = read(await download(page, button(page, "Predictions")))
      .split("\n")
      .filter((row) => / 0[1-4]:/.test(row));
    assert.ok(guesses.filter((row) => /,(sleep|bed_toilet_transition),/.test(row)).length > 0.7 * guesses.length);

    await go(page, "Day");
    await see(page, "Inferred plan");
    for (const day of [0, 1, 2]) {
      await page.getByLabel("Day", { exact: true }).selectOption(String(day));
      await button(page, "Start here").click();
      await page.getByLabel("From").fill(day < 2 ? "00:00:00" : "23:30:00");
      await page.getByLabel("To", { exact: true }).fill("05:00:00");
      await page.getByLabel("Or a new one").fill("<b>dozing");
      await page.keyboard.press("Tab");
      await button(page, "Label and retrain").click();
      await see(page, day < 2 ? `so far: ${day + 1}` : "label two activities or more");
    }
    await page.getByLabel("Day", { exact: true }).selectOption("3");
    await button(page, "Start here").click();
    await page.getByLabel("From").fill("20:00:00");
    await page.getByLabel("To", { exact: true }).fill("21:00:00");
    await page.getByLabel("Activity", { exact: true }).selectOption("relax");
    await button(page, "Label and retrain").click();
    await see(page, "Scores come from a second model");
    await go(page, "Results");
    await page.locator(".chart", { hasText: "<b>dozing" }).filter({ hasText: "Cook" }).waitFor();
    await go(page, "Log");
    assert.match(read(await download(page, button(page, "Log as CASAS text"))), / ON <b>dozing\n/);
  },
);
