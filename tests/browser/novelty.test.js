import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { button, download, file, go, idle, labTest, read, see, simulated, upload } from "../support/lab.js";
import { hearth, scratch } from "../support/world.ts";

const SHORT_TRIAL = "#/novelty?home=studio&days=8&run=1";
const field = (page, name) => page.getByRole("main").getByLabel(name, { exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const stat = (page, name) => page.locator(".stat", { has: page.getByText(name, { exact: true }) });
const headline = (page, name) => stat(page, name).locator("strong").innerText();
const finished = (page) => button(page, "Results CSV").waitFor();

/** Counts the workers that start from now on. */
function countWorkers(page) {
  const started = { count: 0 };
  page.on("worker", () => started.count++);
  return started;
}

/** A log in which five sensors fall silent on 28 March, its 26th day. */
async function watchChangedLog(page, days) {
  const rows = read(simulated(days))
    .split("\n")
    .filter((row) => row < "2025-03-28" || !/,M00[1-5],/.test(row));
  await upload(page, file("changed.csv", rows.join("\n")));
  await go(page, "Novelty");
  await button(page, "Has my home changed?").click();
  await see(page, /sensors silent since 28 March/);
  await page
    .locator(".chart text", { hasText: /\d+ (Mar|Apr)/ })
    .first()
    .waitFor();
}

/** WSU's layout: a training CSV, and a folder of episodes as Python literals. Most sensors die on the third. */
function episodeFolder(trainingDays, episodes) {
  const log = simulated(trainingDays + episodes);
  hearth("convert", log, "--to", "jsonl", "-o", scratch("vectors.jsonl"));
  const vectors = read(scratch("vectors.jsonl"));
  const dateOf = (vector) => new Date(vector.time_stamp * 1000).toISOString().slice(0, 10);
  const days = [...Map.groupBy(vectors.trim().split("\n").map(JSON.parse), dateOf)].slice(trainingDays);
  mkdirSync(scratch("wsu/trial"), { recursive: true });
  const [header, ...rows] = read(log).trim().split("\n");
  file("wsu/smartenv-12bc911e4b7e-data.csv", [header, ...rows.filter((row) => row < days[0][0])].join("\n"));
  for (const [index, [, day]] of days.entries()) {
    const lines = day.map(({ action, ...vector }) => {
      if (index >= 2) for (const sensor of vector.motion_sensors) sensor.value = 0;
      const json = JSON.stringify([{ action }, { image: null, testbed_id: "12bc911e4b7e", ...vector }]);
      return json.replaceAll('"', "'").replaceAll("null", "None");
    });
    file(`wsu/trial/ep_${index}.csv`, ["label,features", ...lines].join("\n"));
  }
  return scratch("wsu");
}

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

labTest("WSU's protocol gives the same results as on the command line", {}, async (page) => {
  const flags = "trial --home studio --novelty 204 --difficulty medium --days 8 --trials 1 --agents hearth".split(" ");
  hearth(...flags, "--out", "own-protocol");
  hearth(...flags, "--out", "wsu-protocol", "--protocol", "wsu");
  await go(page, "Novelty");
  await field(page, "Home").selectOption("studio");
  await field(page, "Days").fill("8");
  await field(page, "Protocol").selectOption("wsu");
  await button(page, "Run").click();
  const results = read(await download(page, button(page, "Results CSV")));
  assert.equal(results, read(scratch("wsu-protocol/results-hearth.csv")));
  assert.notEqual(results, read(scratch("own-protocol/results-hearth.csv")));
});

labTest("a grid on an uploaded log marks what is impossible, and a cell opens its trials", {}, async (page) => {
  await upload(page, simulated(30));
  await go(page, "Novelty");
  await button(page, "Grid").click();
  await field(page, "Home").selectOption("log");
  await page.getByLabel("Trials a cell").selectOption("1");
  await button(page, "Run").click();
  await button(page, "Impossible: 202 Time jumps ahead, hard").click();
  await see(page, "no day 260 to 300 days after the onset");
  await button(page, "100%: 208 Fast forward, easy").click();
  await page.getByRole("link", { name: "Seed 1" }).click();
  await see(page, "Time is running fast");
});

labTest("has my home changed? finds a change, and accepts it as the new normal", {}, async (page) => {
  await watchChangedLog(page, 46);
  await page.getByRole("link", { name: "Accept as the new normal" }).click();
  await see(page, "No lasting change (provisional).");
  await page.getByLabel("Normal from").selectOption("30");
  await see(page, "This needs 7 normal days");
});

labTest("the watch has a verdict on days with no events, and says what it checked on the others", {}, async (page) => {
  const rows = read(simulated(20)).split("\n");
  await upload(page, file("gap.csv", rows.filter((row) => !/^2025-03-1[789]/.test(row)).join("\n")));
  await go(page, "Novelty");
  await button(page, "Has my home changed?").click();
  await see(page, /Checked/);
  await page.getByRole("button", { name: /2025-03-18/ }).click();
  await see(page, "Little or no movement, and no sign of leaving");
});

labTest("accepting a recent alarm says how long learning takes, and can be taken back", {}, async (page) => {
  await watchChangedLog(page, 30);
  await page.locator(".strip button").last().click();
  await link(page, "Accept as the new normal").click();
  await see(page, "Accepted as the new normal");
  await see(page, "needs 6 more days, until 7 April, to learn it, and judges nothing until then");
  await link(page, "Go back to the old normal").click();
  await see(page, /sensors silent since 28 March/);
  await page.goBack();
  await page.reload();
  await see(page, "needs 6 more days");
});

labTest("the watch says that it is working, and judges again when the results are replaced", {}, async (page) => {
  await watchChangedLog(page, 30);
  await go(page, "Log");
  await field(page, "Kind of M001").selectOption({ label: "Door" });
  await go(page, "Novelty");
  await idle(page);
  await see(page, /silent since 28 March/);
  // The message can come and go between two looks at the page, so the page itself watches for it.
  await page.evaluate(() => {
    const note = () => {
      window.saidWorking ||= document.body.textContent.includes("Comparing each later day");
    };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true, characterData: true });
  });
  await button(page, "Undo").click();
  await page.waitForFunction(() => window.saidWorking);
  await see(page, /silent since 28 March/);
});

labTest("a finished trial survives leaving, and only a reload runs it again", { at: SHORT_TRIAL }, async (page) => {
  await finished(page);
  await idle(page);
  const results = read(await download(page, button(page, "Results CSV")));
  const workers = countWorkers(page);
  await go(page, "Library");
  await page.goBack();
  await finished(page);
  await field(page, "Difficulty").selectOption("hard");
  await see(page, "The last run had other settings");
  assert.equal(await page.locator(".stat").count(), 0);
  await page.goBack();
  await page.locator(".strip button").first().click();
  await field(page, "Episode").waitFor();
  assert.equal(workers.count, 0);
  await page.reload();
  assert.equal(read(await download(page, button(page, "Results CSV"))), results);
});

labTest("a grid goes on while other screens are shown", { at: `${SHORT_TRIAL}&view=grid&trials=1` }, async (page) => {
  await stat(page, "Grid").waitFor();
  const workers = countWorkers(page);
  await go(page, "Library");
  await page.goBack();
  await finished(page);
  assert.match(await stat(page, "Grid").innerText(), /Finished\s+60 of 60 trials/);
  assert.match(await headline(page, "Correctly detected"), /%$/);
  await go(page, "Library");
  await page.goBack();
  await finished(page);
  assert.equal(workers.count, 0);
});

labTest("the lists show the address's values after Back", { at: "#/novelty" }, async (page) => {
  const lists = { Home: ["flat", "house"], Novelty: ["204", "101"], Difficulty: ["medium", "hard"] };
  for (const [name, [before, picked]] of Object.entries(lists)) {
    const shows = (value) =>
      field(page, name).locator(`option[value="${value}"][selected]:checked`).waitFor({ state: "attached" });
    await field(page, name).selectOption(picked);
    await shows(picked);
    await page.goBack();
    await shows(before);
    assert.equal(await field(page, name).inputValue(), before);
  }
});

labTest(
  "a stopped trial says so, and claims no outcome",
  { at: "#/novelty?home=studio&novelty=200&days=400&run=1" },
  async (page) => {
    await page.locator(".strip button").first().waitFor();
    await button(page, "Stop").click();
    await button(page, "Run").waitFor();
    assert.match(await stat(page, "Outcome").innerText(), /Stopped\s+after \d+ of 400 days/);
    assert.deepEqual([await headline(page, "Onset"), await headline(page, "Recovery (NRP)")], ["–", "–"]);
    assert.equal(await button(page, "Results CSV").count(), 0);
    await page.locator(".strip button").first().click();
    await see(page, "only in a trial that has run to its end");
  },
);

labTest(
  "a trial whose worker crashes says that it failed",
  {
    at: "#/novelty?home=studio&novelty=200&days=400",
    before: (page) =>
      page.addInitScript(() => {
        window.Worker = class extends Worker {
          constructor(...given) {
            super(...given);
            window.lastWorker = this;
          }
        };
      }),
  },
  async (page) => {
    await idle(page);
    await button(page, "Run").click();
    await page.locator(".strip button").first().waitFor();
    await page.evaluate(() => window.lastWorker.dispatchEvent(new Event("error")));
    await see(page, "The run failed. The background worker crashed");
    assert.equal(await headline(page, "Outcome"), "Failed");
  },
);

labTest(
  "a stopped grid says how far it got, and gives no headline",
  { at: `${SHORT_TRIAL}&view=grid&trials=30` },
  async (page) => {
    await page.locator(".heat-map .cell").first().waitFor();
    await button(page, "Stop").click();
    await button(page, "Partial CSV").waitFor();
    assert.match(await stat(page, "Grid").innerText(), /Stopped\s+\d+ of 1,800 trials/);
    assert.doesNotMatch((await page.locator(".stat, .heat-map .cell").allInnerTexts()).join(), /%/);
  },
);

labTest("a setting that makes no sense is refused with the reason", { at: "#/novelty" }, async (page) => {
  await idle(page);
  const workers = countWorkers(page);
  await field(page, "Seed").fill("-5");
  await button(page, "Run").click();
  await see(page, 'Seed cannot be "-5". It must be a whole number from 0');
  assert.equal(await field(page, "Seed").inputValue(), "-5");
  const settings = [
    "days=7",
    "seed=x",
    "novelty=999",
    "difficulty=evil",
    "hint=4",
    "budget=2",
    "home=moon",
    "view=grid&trials=31",
    "view=watch&from=99",
  ];
  for (const setting of settings) {
    await page.goto(page.url().replace(/#.*/, `#/novelty?run=1&${setting}`));
    await see(page, `cannot be "${setting.split("=").at(-1)}"`);
  }
  assert.equal(workers.count, 0);
});

labTest(
  "a trial on a log draws the user's plan, is marked old after an edit, and goes with the log",
  {},
  async (page) => {
    await upload(page, simulated(30));
    await go(page, "Plan");
    await button(page, "Add a room").click();
    await go(page, "Novelty");
    await field(page, "Home").selectOption("log");
    await field(page, "Novelty").selectOption("101");
    await button(page, "Run").click();
    await finished(page);
    const address = page.url();
    await page.locator(".strip button").first().click();
    await field(page, "Affected sensors").locator(".room-name", { hasText: "Room 1" }).waitFor();

    await go(page, "Log");
    await field(page, "Kind of M001").selectOption({ label: "Door" });
    await go(page, "Novelty");
    await see(page, "Old result: the log has changed");

    await go(page, "Library");
    await button(page, "Delete").click();
    await button(page, "Delete for good").click();
    await see(page, "Nothing is kept yet");
    await page.goto(address);
    await see(page, "These settings need a log of your own");
    assert.equal(await page.locator(".stat").count(), 0);
  },
);

labTest(
  "a WSU episode folder opens with its training file, and replays to an outcome",
  { at: "#/library" },
  async (page) => {
    await idle(page);
    await page.getByLabel("Open a folder").setInputFiles(episodeFolder(20, 11));
    await page.getByLabel("Outcome").waitFor();
    await go(page, "Novelty");
    await field(page, "Home").selectOption("log");
    const onset = field(page, "On which episode does the novelty begin?");
    await onset.fill("13");
    await onset.press("Enter");
    await see(page, "It must be from 1 to 11, or 12 if the novelty never begins");
    await onset.fill("3");
    await button(page, "Run").click();
    await finished(page);
    assert.deepEqual([await headline(page, "Outcome"), await headline(page, "Onset")], ["Detected", "Day 3"]);
    assert.equal(await page.locator(".strip button").count(), 11);
  },
);

labTest(
  "charts can be read on a phone, and are saved with their titles",
  { at: SHORT_TRIAL, viewport: { width: 390, height: 800 } },
  async (page) => {
    await finished(page);
    const faults = await page.locator(".chart text").evaluateAll((texts) =>
      texts
        .filter((text) => {
          const pixels = Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
          return (
            pixels < 11 || text.getBoundingClientRect().right > text.closest(".chart").getBoundingClientRect().right
          );
        })
        .map((text) => text.textContent),
    );
    assert.deepEqual(faults, []);
    const svg = read(await download(page, button(page, "Save Daily accuracy as SVG")));
    assert.match(svg, />\s*Daily accuracy\s*<\/text>/);
    const png = readFileSync(await download(page, button(page, "Save Daily accuracy as PNG")));
    const PNG_HEIGHT_OFFSET = 20;
    assert.equal(png.readUInt32BE(PNG_HEIGHT_OFFSET), 2 * svg.match(/height="(\d+)"/)[1]);
  },
);
