import assert from "node:assert/strict";
import { button, download, file, go, labTest, read, see, simulated, upload } from "../support/lab.js";
import { hearth, scratch } from "../support/world.ts";

labTest(
  "a link reproduces a trial exactly as the command line runs it",
  { at: "#/novelty?home=flat&novelty=204&difficulty=hard&seed=3&days=14&run=1" },
  async (page) => {
    hearth(
      ..."trial --home flat --novelty 204 --difficulty hard --seed 3 --days 14 --trials 1 --agents hearth".split(" "),
    );
    assert.equal(read(await download(page, button(page, "Results CSV"))), read(scratch("trials/results-hearth.csv")));
    await see(page, /bedroom sensors silent since/);
    assert.ok((await page.locator(".sensor.marked").count()) >= 3);
    await go(page, "Day");
    await go(page, "Novelty");
    await button(page, "Results CSV").waitFor();
    await page.locator(".strip .alarm").first().click();
    await see(page, "Without the novelty");
  },
);

labTest("a grid on an uploaded log marks what is impossible, and a cell opens its trials", {}, async (page) => {
  await upload(page, simulated(30));
  await go(page, "Novelty");
  await button(page, "Grid").click();
  await page.getByLabel("Home", { exact: true }).selectOption("log");
  await page.getByLabel("Trials a cell").selectOption("1");
  await button(page, "Run").click();
  await button(page, "Impossible: 202 Time jumps ahead, hard").click();
  await see(page, "no day 260 to 300 days after the onset");
  await button(page, "100%: 208 Fast forward, easy").click();
  await page.getByRole("link", { name: "Seed 1" }).click();
  await see(page, "Time is running fast");
});

labTest("has my home changed? finds a change, and accepts it as the new normal", {}, async (page) => {
  const rows = read(simulated(46))
    .split("\n")
    .filter((row) => row < "2025-03-28" || !/,M00[1-5],/.test(row));
  await upload(page, file("changed.csv", rows.join("\n")));
  await go(page, "Novelty");
  await button(page, "Has my home changed?").click();
  await see(page, /sensors silent since 28 March/);
  await page.getByRole("link", { name: "Accept as the new normal" }).click();
  await see(page, "No change.");
  await page.getByLabel("Normal from").selectOption("35");
  await see(page, "This needs 14 normal days");
});
