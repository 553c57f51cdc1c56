/** The release build in Chromium: size, start-up, and a log of two million events. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Locator } from "playwright-core";
import { hearth, launch, root, scratch, serve } from "../tests/support/world.ts";
import { quantile, table } from "./report.ts";

const siteBytes = readdirSync(`${root}/dist`).reduce(
  (sum, name) => sum + gzipSync(readFileSync(`${root}/dist/${name}`)).length,
  0,
);
hearth("simulate", "--days", "610", "-o", "large.csv");
const [browser, site] = [await launch(), await serve()];
const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
page.setDefaultTimeout(120_000);
const tab = (name: string) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();

async function until(start: () => Promise<unknown>, awaited: Locator): Promise<string> {
  const started = performance.now();
  await start();
  await awaited.first().waitFor();
  return `${((performance.now() - started) / 1e3).toFixed(2)} s`;
}

/** By the page's own clock, which starts with its navigation. */
async function sinceLoad(selector: string): Promise<string> {
  const found = await page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector);
  return `${(Number(await found.jsonValue()) / 1e3).toFixed(2)} s`;
}

await page.goto(site, { waitUntil: "commit" });
const [playing, predicted] = await Promise.all([sinceLoad(".clock"), sinceLoad(".confidence")]);
await page.screenshot({ path: `${root}/out/screenshot.png` });

const tasks = await page.evaluateHandle(() => {
  const lengths: number[] = [];
  new PerformanceObserver((list) => lengths.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  return lengths;
});
const upload = () => page.locator("header input").setInputFiles(scratch("large.csv"));
const opened = await until(upload, page.getByLabel("Outcome").getByText("Trained on"));
await tab("Results");
await page.getByRole("rowheader", { name: "Window forest" }).waitFor();
await tab("Day");
await page.getByRole("button", { name: "Pause" }).click();
await page.getByLabel("Sensor lanes").check();

await page.getByRole("slider").hover();
await page.mouse.down();
const frames = await page.getByRole("slider").evaluate(async (timeline) => {
  const lengths: number[] = [];
  for (let clientX = 200; clientX < 1200; clientX += 4) {
    const started = performance.now();
    timeline.dispatchEvent(new PointerEvent("pointermove", { clientX, buttons: 1, bubbles: true, pointerId: 1 }));
    await new Promise(requestAnimationFrame);
    lengths.push(performance.now() - started);
  }
  return lengths;
});
await page.mouse.up();

const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
const renderers = processInfo.filter((each) => each.type === "renderer").map((each) => String(each.id));
const kilobytes = Math.max(
  ...execFileSync("ps", ["-o", "rss=", "-p", renderers.join(",")], { encoding: "utf8" })
    .trim()
    .split(/\s+/)
    .map(Number),
);
const longest = Math.max(0, ...(await tasks.jsonValue()));

await upload();
await page.getByText(/Training…|Predicting…/).waitFor();
const cancel = () => page.getByRole("button", { name: "Cancel" }).click();
const cancelled = await until(cancel, page.getByText("Training was stopped"));
const startTrial = () => page.goto(`${site}#/novelty?days=200&run=1`);
const trial = await until(startTrial, page.locator(".heading:has(+ .strip) button"));
await browser.close();

table(
  ["In Chromium", "Measured"],
  [
    ["The whole site, gzipped", `${(siteBytes / 1e6).toFixed(2)} MB`],
    ["The demonstration is playing after", playing],
    ["Its predictions show after", predicted],
    ["Two million events: read, trained and scored in", opened],
    ["Longest main-thread task", longest > 0 ? `${longest.toFixed(0)} ms` : "under 50 ms"],
    ["Scrubbing, 95th percentile of a frame", `${quantile(frames, 0.95).toFixed(0)} ms`],
    ["Memory of the tab and its workers", `${(kilobytes / 1024).toFixed(0)} MB`],
    ["Cancel takes", cancelled],
    ["A 200-day trial, with the frozen baseline beside it", trial],
  ],
);
