import assert from "node:assert/strict";
import axe from "axe-core";
import {
  button,
  diaryArrives,
  file,
  go,
  homeAssistantExport,
  idle,
  labTest,
  see,
  simulated,
  site,
  upload,
} from "../support/lab.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

const scrollsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

async function check(page, screen) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${screen}: ${id}: ${nodes[0].html}`),
    [],
  );
  assert.equal(await scrollsSideways(page), false, `${screen} scrolls sideways`);
}

/** Runs in the page. It lists text that is too small to read, and controls that are too small to tap. */
function tooSmall() {
  const [LEAST_TEXT, LEAST_TARGET, ROUNDING] = [11, 44, 0.05];
  const shown = [...document.body.querySelectorAll("*")].filter((element) => element.checkVisibility());
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeName === "#text" && node.data.trim());
  const textSize = (element) => {
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    return Number.parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
  };
  const targetSize = (element) => {
    const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
    return Math.min(width, height);
  };
  // A link in a sentence takes its size from the sentence.
  const isInSentence = (element) => element.matches("p > a") && hasText(element.parentElement);
  const targets = shown.filter((element) => element.matches("a, button, input, select, summary"));
  return [
    ...shown.filter((element) => hasText(element) && textSize(element) < LEAST_TEXT - ROUNDING),
    ...targets.filter((element) => !isInSentence(element) && targetSize(element) < LEAST_TARGET - ROUNDING),
  ].map((element) => element.outerHTML.slice(0, 160));
}

async function visitLogScreens(page, look) {
  for (const screen of await page.getByRole("navigation").getByRole("link").allTextContents()) {
    await go(page, screen);
    await page.waitForFunction((title) => document.title.startsWith(title), screen);
    await idle(page);
    if (["Today", "Trends"].includes(screen)) await diaryArrives(page);
    if (screen === "Commands") await page.locator(".chip").first().click();
    if (screen === "Plan") await page.getByLabel("Selected", { exact: true }).selectOption({ index: 1 });
    if (screen === "Day") await page.getByLabel("Sensor lanes").check();
    await look(page, screen);
  }
}

async function visitNoveltyViews(page, look) {
  await go(page, "Novelty");
  await button(page, "Has my home changed?").click();
  await page.locator(".evidence").waitFor();
  await look(page, "Watch");
  await page.goto(`${site}#/novelty?days=10&run=1`);
  await page.locator(".strip .alarm").first().click();
  await see(page, "Without the novelty");
  await look(page, "Trial");
  await page.goto(`${site}#/novelty?view=grid&days=10&run=1`);
  await page.locator(".cell").nth(3).waitFor();
  await button(page, "Stop").click();
  await look(page, "Grid");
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
      await visitLogScreens(page, check);
      await visitNoveltyViews(page, check);
    },
  );
}

for (const colorScheme of ["light", "dark"]) {
  labTest(`no serious violation with alerts on show: ${colorScheme}`, { colorScheme, at: "#/today" }, async (page) => {
    await idle(page);
    await diaryArrives(page);
    await page.getByText("Rooms and activities").click();
    await check(page, "Today");
    await button(page, "This was fine").click();
    await diaryArrives(page);
    await check(page, "Today, marked fine");
    await go(page, "Trends");
    await page.locator(".trend").first().waitFor();
    await check(page, "Trends");
  });
}

labTest("on a phone, every screen has readable text, large targets and no sideways scroll", PHONE, async (page) => {
  const faults = [];
  const measure = async (page, screen) => {
    faults.push(...(await page.evaluate(tooSmall)).map((element) => `${screen}: ${element}`));
    if (await scrollsSideways(page)) faults.push(`${screen} scrolls sideways`);
  };
  await idle(page);
  await visitLogScreens(page, measure);
  await upload(page, homeAssistantExport());
  await visitLogScreens(page, measure);
  await upload(page, simulated(16));
  await visitLogScreens(page, measure);
  await visitNoveltyViews(page, measure);
  assert.deepEqual(faults, []);
});

labTest("on a phone, the prediction is in view with the plan", PHONE, async (page) => {
  const assertInView = async () => {
    for (const selector of [".answer", ".plan"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${selector} ends at ${y + height}`);
    }
  };
  await assertInView();
  await upload(page, simulated(3));
  await idle(page);
  await go(page, "Day");
  await assertInView();
});

labTest("the navigation is grouped, stays low, and has room for two more screens", PHONE, async (page) => {
  await upload(page, simulated(3));
  await go(page, "Library");
  await page.reload();
  await page.locator(".kept").waitFor();
  const current = await page.locator("nav [aria-current]").boundingBox();
  assert.ok(current.x + current.width <= PHONE.viewport.width, "the current tab is in view");
  await go(page, "Day");
  await button(page, "Undo").waitFor();
  assert.deepEqual(await page.locator(".group-name").allTextContents(), ["At home", "Study", "Your data"]);
  await page
    .locator("nav [role=group]")
    .first()
    .evaluate((group) => {
      const more = ["Alerts", "Connect"].slice(0, 12 - document.querySelectorAll("nav a").length);
      group.append(...more.map((textContent) => Object.assign(document.createElement("a"), { textContent })));
    });
  assert.ok((await page.locator(".masthead").boundingBox()).height <= 105);
  assert.equal(await scrollsSideways(page), false);
  await page.setViewportSize({ width: 1440, height: 900 });
  assert.ok(await page.locator("nav").evaluate((nav) => nav.scrollWidth <= nav.clientWidth));
});

labTest("a toast leaves the end of the page clear, and Delete asks on its own line", PHONE, async (page) => {
  await upload(page, simulated(3));
  await go(page, "Plan");
  await idle(page);
  await page.getByLabel("Load home file").setInputFiles(file("broken.json", "{"));
  await page.locator(".toast.notice").waitFor();
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const isBelow = async (lower, upper) => {
    const { y, height } = await upper.boundingBox();
    return (await lower.boundingBox()).y >= y + height;
  };
  assert.ok(await isBelow(page.locator(".toasts"), page.locator(".screen")));
  await page.setViewportSize({ width: 1360, height: 900 });
  await go(page, "Library");
  await button(page, "Delete").click();
  assert.ok(await isBelow(page.locator(".kept .banner"), button(page, "Delete")));
});

labTest("a tap tells what a tooltip would", { ...PHONE, at: "#/commands" }, async (page) => {
  await idle(page);
  await page.locator(".chip").first().tap();
  const word = page.locator("mark[title]").first();
  await word.tap();
  await page.locator(".toast.passing", { hasText: await word.getAttribute("title") }).waitFor();
});
