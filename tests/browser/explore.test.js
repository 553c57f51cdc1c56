import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, download, idle, labTest, read, see } from "../support/lab.js";

const clock = (page) => page.locator(".clock").textContent();

labTest("from the raster to a day to an event, and back", { at: "#/results" }, async (page) => {
  await button(page, "Errors").click();
  const { width, height } = await page.locator(".days").boundingBox();
  await page.locator(".days").click({ position: { x: width / 2, y: height * 0.62 } });
  await page.locator(".clock", { hasText: /^(11:5|12:0)/ }).waitFor();
  await page.locator(".events button").first().click();
  await page.getByText("SmartEnv vector").click();
  assert.equal(JSON.parse(await page.locator("details pre").textContent()).motion_sensors.length, 24);
  assert.equal(await page.locator(".bars li").count(), 11);
  assert.equal(await page.getByLabel("Day", { exact: true }).inputValue(), "18");

  const time = await clock(page);
  await page.waitForURL((url) => new Date(1000 * url.hash.match(/at=([\d.]+)/)[1]).toISOString().includes(time));
  for (const leave of [
    () => page.reload(),
    () =>
      page
        .goBack()
        .then(() => see(page, "Every day"))
        .then(() => page.goForward()),
  ]) {
    await leave();
    await page.locator(".clock", { hasText: time }).waitFor();
    await page.locator("option:checked", { hasText: "2025-03-21" }).waitFor({ state: "attached" });
  }
});

labTest("the playhead answers to keys, dragging and the wheel", { at: "#/day?at=30000" }, async (page) => {
  await idle(page);
  const after = async (key) => {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return clock(page);
  };
  const [event, activity] = [await after("ArrowRight"), await after("Shift+ArrowRight")];
  assert.ok("08:20:00" <= event && event < activity && (await after("Shift+ArrowLeft")) < activity);
  await after("m");
  await page.locator(".badge.wrong").waitFor();

  const timeline = page.getByRole("slider");
  const { x, y, width } = await timeline.boundingBox();
  await page.mouse.move(x + 200, y + 30);
  await page.mouse.down();
  await page.mouse.move(x + 84 + (width - 84) * 0.76, y + 30);
  await page.mouse.up();
  assert.match(await clock(page), /^18:1/);
  await page.mouse.wheel(0, -1200);
  await timeline.getByText("18:15").waitFor();
  await page.getByLabel("Sensor lanes").check();
  await timeline.locator("text", { hasText: "M001" }).waitFor();
  await page.getByLabel("Heat map").selectOption({ label: "Heat: cook" });
  await page.locator(".heat").first().waitFor();
  await button(page, "Play").click();
  await page.locator(".clock", { hasNotText: "18:1" }).waitFor();
});

labTest("a confusion cell opens its moments, and charts save", { at: "#/results" }, async (page) => {
  assert.match(read(await download(page, button(page, "Save Reliability as SVG"))), /^<svg[\s\S]*Perfectly calibrated/);
  assert.equal(
    readFileSync(await download(page, button(page, "Save Accuracy by day as PNG"))).toString("latin1", 1, 4),
    "PNG",
  );
  await page.locator(".cell.bad").first().click();
  await page.locator(".moments a").first().click();
  await page.locator(".badge.wrong").waitFor();
  await button(page, "Whole day").waitFor();
  await page.goBack();
  await page.locator(".moments a").first().waitFor();
});
