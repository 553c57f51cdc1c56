import assert from "node:assert/strict";
import {
  button,
  file,
  go,
  homeAssistantExport,
  idle,
  labTest,
  pick,
  read,
  saved,
  see,
  simulated,
  upload,
} from "../support/lab.js";
import { hearth } from "../support/world.ts";

const log = simulated(18);
const events = read(log).trim().split("\n").slice(1);

/** A row for each event, with what `answer` makes of its true label. */
function predictions(name, answer, ...moreRows) {
  const rows = events.map((row) => row.split(",")).map(([time, sensor, , label]) => [time, sensor, answer(label)]);
  return file(name, ["datetime,sensor,prediction", ...moreRows, ...rows].join("\n"));
}

const methods = (page) => page.getByRole("region", { name: "Your methods", exact: true });
const cells = (page, name) => methods(page).getByRole("row", { name }).locator("th, td").allTextContents();

labTest("predictions that are dropped on a log are scored as on the command line, and get a lane", {}, async (page) => {
  const mine = predictions("<b>mine.csv", (label) => (label === "eat" ? "cook" : label), "2020-01-01 10:00,M001,cook");
  const { by_event, lead_over_hearth } = JSON.parse(
    hearth("eval", log, "--json", "--predictions", mine),
  ).homes[0].methods.at(-1);
  await upload(page, log);
  await idle(page);
  await pick(page, mine);
  await see(page, "Added as predictions");
  await saved(page);
  await page.reload();

  await go(page, "Results");
  await see(page, "line 2: the log has no event at 2020-01-01 10:00");
  const [name, macroF1, lead] = await cells(page, /mine/);
  assert.deepEqual([name, macroF1], ["<b>mine", by_event.macro_f1.toFixed(3)]);
  assert.equal(Number(lead), Number(lead_over_hearth.macro_f1.toFixed(3)));

  await go(page, "Day");
  await page.getByRole("slider").locator("text", { hasText: "<b>mine" }).waitFor();
  await go(page, "Log");
  await see(page, events.length.toLocaleString("en"));
  const roles = await page.getByLabel("Role of studio-18.csv").locator("option").allTextContents();
  assert.deepEqual(roles, ["Automatic", "Training", "Test"]);
});

labTest("a log and the output of predict, dropped together, are told apart", {}, async (page) => {
  hearth("train", log, "-o", "whole.hearth");
  await upload(page, file("a-copy.csv", hearth("predict", "whole.hearth", log)), log);
  await go(page, "Results");
  await see(page, "Results: studio-18");
  await methods(page)
    .getByRole("row", { name: /a-copy/ })
    .waitFor();
});

labTest("a file that holds no predictions says so, and Undo takes it back", {}, async (page) => {
  await upload(page, log);
  await go(page, "Results");
  await methods(page).locator("input").setInputFiles(file("notes.csv", "when,what\nnoon,lunch\n"));
  await see(page, "notes.csv has no score: line 1: no column is called datetime");
  await button(page, "Undo").click();
  await see(page, "To score a method of your own");
});

labTest("a suggested stretch is marked with a click, and once labelled gives way to another", {}, async (page) => {
  await upload(page, homeAssistantExport());
  await go(page, "Day");
  await button(page, "Suggest what to label").click();
  const suggestions = page.getByRole("list", { name: "Suggestions" }).getByRole("button");
  const first = await suggestions.first().textContent();
  await suggestions.first().click();
  const [, from] = first.match(/, (\d\d:\d\d),/);
  await page.locator(".clock", { hasText: from }).waitFor();
  assert.ok((await page.getByLabel("From").inputValue()).startsWith(from));

  await button(page, "Label and retrain").click();
  await see(page, "Trained on all labels");
  await suggestions.nth(4).waitFor();
  assert.ok(!(await suggestions.allTextContents()).includes(first));
  await button(page, "More suggestions").click();
  await suggestions.nth(9).waitFor();
});
