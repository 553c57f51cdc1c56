import assert from "node:assert/strict";
import axe from "axe-core";
import { button, go, idle, labTest, see, simulated, site, upload } from "../support/lab.js";

async function check(page, screen) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${screen}: ${id}: ${nodes[0].html}`),
    [],
  );
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    `${screen} scrolls sideways`,
  );
}

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 390],
]) {
  labTest(
    `no serious violation on any screen: ${colorScheme}, ${width} px`,
    { colorScheme, viewport: { width, height: 900 } },
    async (page) => {
      await idle(page);
      await check(page, "Demo");
      await upload(page, simulated(16));
      for (const screen of ["Log", "Results", "Day", "Plan", "Benchmark", "Library", "Commands"]) {
        await go(page, screen);
        await page.waitForFunction((title) => document.title.startsWith(title), screen);
        if (screen === "Commands") await page.locator(".chip").first().click();
        await check(page, screen);
      }
      await go(page, "Novelty");
      await button(page, "Has my home changed?").click();
      await page.locator(".evidence").waitFor();
      await check(page, "Watch");
      await page.goto(`${site}#/novelty?days=10&run=1`);
      await page.locator(".strip .alarm").first().click();
      await see(page, "Without the novelty");
      await check(page, "Trial");
      await page.goto(`${site}#/novelty?view=grid&days=10&run=1`);
      await page.locator(".cell").nth(3).waitFor();
      await button(page, "Stop").click();
      await check(page, "Grid");
    },
  );
}
