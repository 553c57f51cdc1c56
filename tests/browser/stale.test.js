/** What Day and Results show belongs together: one model, one day, and the latest of each. */

import assert from "node:assert/strict";
import { button, go, homeAssistantExport, idle, labTest, see, simulated, upload } from "../support/lab.js";

const dayList = (page) => page.getByLabel("Day", { exact: true });
const answer = (page) => page.getByLabel("Answer", { exact: true });
const labels = (page) => page.getByLabel("Labelling").getByRole("listitem");

async function dayArrives(page, day) {
  await page.waitForURL(new RegExp(`(?=.*at=).*day=${day}(&|$)`));
  assert.equal(await dayList(page).inputValue(), String(day));
}

async function seek(page, seconds) {
  await page.evaluate((at) => {
    location.hash = location.hash.replace(/at=[\d.]+/, `at=${at}`);
  }, seconds);
  await page.locator(".clock", { hasText: new Date(1000 * seconds).toISOString().slice(11, 19) }).waitFor();
}

async function label(page, from, to, activity) {
  await button(page, "Start here").click();
  await page.getByLabel("From").fill(from);
  await page.getByLabel("To", { exact: true }).fill(to);
  await page.getByLabel("Or a new one").fill(activity);
  await page.keyboard.press("Tab");
  await button(page, "Label and retrain").click();
}

/** Training can be held just before its results reach the page, with `holdResults()`, until `releaseResults()`. */
const withHeldResults = (page) =>
  page.addInitScript(() => {
    const ANALYSED = 2;
    let held = null;
    window.holdResults = () => {
      held = [];
    };
    window.releaseResults = () => {
      const waiting = held;
      held = null;
      for (const [worker, data] of waiting) worker.dispatchEvent(new MessageEvent("message", { data }));
    };
    window.Worker = class extends Worker {
      constructor(...parameters) {
        super(...parameters);
        this.addEventListener("message", (event) => {
          // A reply is its request's number, then its kind.
          if (held && event.data[0] === 1 && event.data[1] === ANALYSED) {
            held.push([this, event.data]);
            event.stopImmediatePropagation();
          }
        });
      }
    };
  });

labTest(
  "retraining shows nothing old meanwhile, and the new model's reasons at once",
  { at: "#/day?day=20&at=30000", before: withHeldResults },
  async (page) => {
    await idle(page);
    await page.locator(".bars").waitFor();
    const day = Number(await dayList(page).inputValue());
    await page.evaluate("holdResults()");
    await label(page, "08:00:00", "09:00:00", "Piano");
    await see(page, "The recogniser is training");
    assert.equal(await page.locator(".bars, .signals").count(), 0);
    await button(page, "Earlier").click();
    await dayArrives(page, day - 1);
    await button(page, "Later").click();
    await dayArrives(page, day);
    await page.evaluate("releaseResults()");
    await page.locator(".bars li", { hasText: "Piano" }).waitFor();
    assert.equal(await page.locator(".clock").textContent(), "08:20:00");

    await page.getByLabel("Heat map").selectOption({ label: "Heat: piano" });
    await page.locator(".heat").first().waitFor();
    await page.evaluate("holdResults()");
    await button(page, "Remove").click();
    await page.locator(".heat").first().waitFor({ state: "detached" });
    await button(page, "Cancel").click();
    await answer(page).getByText("Training was stopped").waitFor();
    await go(page, "Results");
    await see(page, "Training was stopped, so nothing is scored.");
  },
);

labTest("the day list follows a pick, Later, Earlier and quick presses", { at: "#/day?at=30000" }, async (page) => {
  await idle(page);
  await dayList(page).selectOption("3");
  await dayArrives(page, 3);
  await button(page, "Later").click();
  await dayArrives(page, 4);
  await button(page, "Earlier").click();
  await dayArrives(page, 3);
  await button(page, "Later").evaluate((later) => [1, 2, 3].map(() => later.click()));
  await dayArrives(page, 6);
});

labTest("with own labels, Results opens the scoring model's mistakes", { at: "#/day?day=2&at=30000" }, async (page) => {
  await idle(page);
  await label(page, "08:00:00", "09:00:00", "Piano");
  await see(page, "Scores come from a second model");
  await go(page, "Results");
  await see(page, "real homes usually score lower");
  for (const place of [0, 1, 2]) {
    const cell = page.locator(".cell.bad").nth(place);
    const [, truth, predicted] = (await cell.getAttribute("aria-label")).match(/: (.*) predicted as (.*)/);
    await cell.click();
    await see(page, `${truth} predicted as ${predicted}: the longest runs`);
    await page.locator(".moments a").last().click();
    await see(page, "These are the scoring model's answers");
    await page.locator(".truth", { hasText: `${truth}Mistake` }).waitFor();
    await page.locator(".answer, .confidence", { hasText: predicted }).first().waitFor();
    await page.goBack();
  }

  await button(page, "Errors").click();
  await page.locator(".days").scrollIntoViewIfNeeded();
  const red = page.locator(".days .mistakes").first();
  const { x, y } = await red.evaluate((path) => {
    const corner = path.getPointAtLength(0);
    return new DOMPoint(corner.x + 0.5, corner.y + 0.45).matrixTransform(path.getScreenCTM()).toJSON();
  });
  await page.mouse.click(x, y);
  await page.locator(".badge.wrong").waitFor();
  await button(page, "Show the main model").click();
  await button(page, "Show the scoring model").waitFor();

  await go(page, "Results");
  await page.locator(".cell.bad").first().click();
  await page.locator(".moments a").first().waitFor();
  await button(page, "Undo").click();
  await see(page, "Each answer uses earlier events only");
  await page.getByRole("row", { name: "Window forest" }).waitFor();
  await page.locator(".cell.bad").first().click();
  await page.locator(".moments a:not([href*=scoring])").first().waitFor();
});

labTest("one test day gives no interval, and says why", {}, async (page) => {
  await upload(page, simulated(3));
  await go(page, "Results");
  await see(page, "No interval from one test day");
  await see(page, "they need two labelled test days");
  assert.equal(await page.getByText("(95%)").count(), 0);
});

labTest("a night is marked across two days, and listed on both", { at: "#/day?day=3&at=82800" }, async (page) => {
  await idle(page);
  await button(page, "Start here").click();
  await button(page, "Later").click();
  await dayArrives(page, 4);
  await see(page, "It starts at 23:00:00 on 6 March.");
  await seek(page, 25200);
  await button(page, "End here").click();
  await page.getByLabel("Or a new one").fill("SLEEP");
  await page.keyboard.press("Tab");
  await button(page, "Label and retrain").click();
  await labels(page).getByText("23:00:00 on 6 March to 07:00:00").waitFor();
  await button(page, "Earlier").click();
  await labels(page).getByText("23:00:00 to 07:00:00 on 7 March").waitFor();
  await see(page, "Scores come from a second model");
  assert.equal(await page.locator(".legend .tag", { hasText: /sleep/i }).count(), 1);
});

labTest("Next mistake goes on to a later day, or says there is none", { at: "#/day?day=0&at=86399" }, async (page) => {
  await idle(page);
  await page.keyboard.press("ArrowRight");
  await see(page, "There is no later event on this day.");
  await page.keyboard.press("m");
  await see(page, "The next mistake is on");
  await page.locator(".badge.wrong").waitFor();
  const last = (await dayList(page).locator("option").count()) - 1;
  await dayList(page).selectOption(String(last));
  await dayArrives(page, last);
  await seek(page, 86399);
  await button(page, "Next mistake").click();
  await see(page, "There is no later mistake in this log.");
});

labTest("sensors have readable names, and their ids can be found", { at: "#/day?at=30000" }, async (page) => {
  const coded = /^[A-Z][a-z ]+ motion \(M\d+\)/;
  await page.locator(".events td", { hasText: coded }).first().waitFor();
  await page.locator(".signals li", { hasText: coded }).first().waitFor();
  await upload(page, homeAssistantExport());
  await go(page, "Day");
  await page.getByLabel("Sensor lanes").check();
  await page
    .locator(".lane text", { hasText: /^Kitchen \d+ motion$/ })
    .first()
    .waitFor();
  await see(page, /In the log, [A-Z][\w ]+ is (binary_sensor|light)\./);
});

labTest("the house and its history outlast a visit to another screen", { at: "#/commands" }, async (page) => {
  await page.getByRole("textbox").fill("kitchen lights on");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox").fill("");
  await go(page, "Results");
  await go(page, "Commands");
  await page.getByRole("log").getByText("kitchen lights on").waitFor();
  await page.getByRole("listitem").getByText("Kitchen Ceiling Light: on").waitFor();
  await page.getByRole("textbox").press("ArrowUp");
  await page.waitForURL(/q=kitchen%20lights%20on/);
});
