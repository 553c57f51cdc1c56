/** Drives the release build of the lab, served as static files under a sub-path. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { hearth, launch, launchFirefox, noFirefox, scratch, serve } from "./world.ts";

export const site = await serve();
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

async function started(launcher) {
  if (!browsers.has(launcher)) browsers.set(launcher, await launcher());
  return browsers.get(launcher);
}

/** The same test in Chromium and in Firefox. */
export function inBothBrowsers(name, options, body) {
  labTest(name, options, body);
  labTest(`${name}, in Firefox`, { ...options, skip: options.skip || noFirefox, launcher: launchFirefox }, body);
}

/** A test in a fresh profile, which also fails on a console error or a request to another origin. */
export function labTest(name, { skip, at = "", before, expectErrors, launcher = launch, ...options }, body) {
  test(name, { skip }, async () => {
    const browser = await started(launcher);
    const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, ...options });
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(new URL(site).origin) || faults.push(request.url()),
    );
    try {
      const page = await context.newPage();
      await before?.(page);
      await page.goto(site + at);
      await body(page);
      assert.deepEqual(
        faults.filter((fault) => !expectErrors?.test(fault)),
        [],
      );
    } finally {
      await context.close();
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const see = (page, text) => page.getByText(text).first().waitFor();
export const go = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
export const pick = (page, ...files) => page.locator("header input").setInputFiles(files);

export const saved = (page) => page.locator(".keeping", { hasText: /^Saved$/ }).waitFor();

export async function idle(page) {
  await page.locator("h1").waitFor();
  await page.getByLabel("Progress").waitFor({ state: "detached" });
}

/** Waits until Today or Trends shows the log as it now stands. */
export const diaryArrives = (page) => page.locator(".updating", { hasText: /^$/ }).waitFor({ state: "attached" });

export async function upload(page, ...files) {
  await idle(page);
  const before = page.url().match(/log=\w+/)?.[0];
  await pick(page, ...files);
  await page.waitForURL((url) => url.hash.startsWith("#/log?") && url.hash.match(/log=\w+/)?.[0] !== before);
  await page.getByLabel("Outcome").waitFor();
}

/** Clicks, and gives the path of what was downloaded. */
export async function download(page, locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  const path = scratch(`downloads/${file.suggestedFilename()}`);
  await file.saveAs(path);
  return path;
}

export const read = (path) => readFileSync(path, "utf8");

export function file(name, content) {
  writeFileSync(scratch(name), content);
  return scratch(name);
}

export function simulated(days, home = "studio") {
  return file(`${home}-${days}.csv`, hearth("simulate", "--home", home, "--days", String(days), "--seed", "5"));
}

/** Ten days as Home Assistant exports them: by entity, in UTC, with restarts, a clock change and no labels. */
export function homeAssistantExport() {
  const rows = hearth("simulate", "--days", "33", "--layout", "flat.json").trim().split("\n").slice(1);
  const { rooms, sensors } = JSON.parse(read(scratch("flat.json")));
  const utc = (wall) =>
    new Date(`${wall.replace(" ", "T")}${wall < "2025-03-30 02" ? "+01:00" : "+02:00"}`).toISOString();
  const [start, restart] = ["2025-03-26 00:00:00", "2025-03-28 03:00:00"];
  const entities = sensors.flatMap(({ name, kind, at: { x, y } }) => {
    const room = rooms.find(
      ({ area }) => x >= area.x && x <= area.x + area.width && y >= area.y && y <= area.y + area.height,
    );
    const slug = `${room.name.toLowerCase().replaceAll(" ", "_")}_${name.replace(/\D/g, "")}`;
    const id =
      kind === "light_switch" ? `light.${slug}` : `binary_sensor.${slug}_${kind === "door" ? "contact" : "motion"}`;
    const own = rows.map((row) => row.split(",")).filter(([time, sensor]) => sensor === name && time > start);
    const states = [[start, "off"], ...own.map(([time, , value]) => [time, value > 0 ? "on" : "off"])];
    const held = states.findLast(([time]) => time < restart)[1];
    states.push([restart, "unavailable"], [`${restart}.001`, held]);
    return states.sort().map(([time, state]) => `${id},${state},${utc(time)}`);
  });
  const meter = Array.from(
    { length: 9 },
    (_, hour) => `sensor.hall_temperature,${20 + hour / 4},${utc(`2025-03-27 0${hour}:00:00`)}`,
  );
  return file("history.csv", ["entity_id,state,last_changed", ...entities, ...meter].join("\n"));
}
