import assert from "node:assert/strict";
import { codeBlocks } from "../support/docs.js";
import { button, download, file, go, idle, labTest, read, simulated, upload } from "../support/lab.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const saved = async (page) => JSON.parse(read(await download(page, button(page, "Save home file"))));
const field = (page, name) => page.getByLabel(name, { exact: true });
const choose = (page, label) => field(page, "Selected").selectOption({ label });
const roomName = (page, hasText) => page.locator(".room-name", { hasText });
const sensor = (page, name) => page.locator(`.plan .sensor:has(title:text-is("${name}")) .mark`);
const named = (list, wanted) => list.find(({ name }) => name === wanted);
const near = (a, b, within) => assert.ok(Math.abs(a - b) <= within, `${a} is not within ${within} of ${b}`);

async function view(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const [x, y, width] = (await page.locator(".plan").getAttribute("viewBox")).split(" ").map(Number);
  return { x, y, width };
}

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, from, across, down) {
  const { x, y } = await middle(from);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 3 });
  await page.mouse.up();
}

/** Each finger is where it starts, and how far it goes across and down. */
async function swipe(page, ...fingers) {
  const STEPS = 6;
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (share) =>
    fingers.map(([{ x, y }, across, down], id) => ({ id, x: x + across * share, y: y + down * share }));
  await send("touchStart", at(0));
  for (let step = 1; step <= STEPS; step++) await send("touchMove", at(step / STEPS));
  await send("touchEnd", []);
}

async function type(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press("Tab");
}

async function openPlanOf(page, log) {
  await upload(page, log);
  await go(page, "Plan");
  await idle(page);
}

labTest("the editor moves, draws, names, traces, undoes, saves and loads", { at: "#/plan" }, async (page) => {
  await idle(page);
  const original = await saved(page);
  await drag(page, page.locator(".plan .sensor .mark").first(), 60, 0);
  await page.keyboard.press("ArrowDown");
  const { at } = (await saved(page)).sensors[0];
  assert.ok(at.x > original.sensors[0].at.x + 0.5 && at.y > original.sensors[0].at.y);
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  assert.deepEqual(await saved(page), original);
  await button(page, "Redo").click();

  await button(page, "Draw a room").click();
  await drag(page, page.locator(".canvas"), 90, 90);
  await page.getByLabel("Name", { exact: true }).fill("Snuggery");
  await page.keyboard.press("Tab");
  const width = (await saved(page)).rooms.at(-1).area.width;
  await drag(page, page.locator(".handle"), 60, 0);
  assert.ok((await saved(page)).rooms.at(-1).area.width > width + 0.5);
  await button(page, "Add Light").click();
  await page.getByLabel("From left (m)").fill("20");
  await page.keyboard.press("Tab");
  assert.ok((await saved(page)).devices.at(-1).at.x > 20);
  await page
    .getByLabel("Trace a picture")
    .setInputFiles({ name: "plan.png", mimeType: "image/png", buffer: await page.screenshot() });
  await page.locator(".backdrop").waitFor();
  assert.equal((await saved(page)).devices.at(-1).room, "Snuggery");
  await go(page, "Commands");
  await page.getByRole("textbox").fill("snuggery lights on");
  await page.keyboard.press("Enter");
  await page.getByRole("listitem").getByText("Snuggery Light: on").waitFor();

  await go(page, "Plan");
  await page.getByLabel("Load home file").setInputFiles("crates/core/tests/fixtures/home-v1.json");
  await page.locator(".room-name", { hasText: "Crow's Nest" }).waitFor();

  const everyKind = "crates/core/tests/fixtures/home-v2.json";
  await page.getByLabel("Load home file").setInputFiles(everyKind);
  await page.locator(".device.on", { hasText: "Kitchen Radio: playing" }).waitFor();
  const unplaced = ({ devices }) => devices.map(({ at, ...device }) => device);
  assert.deepEqual(unplaced(await saved(page)), unplaced(JSON.parse(read(everyKind))));
});

for (const screen of ["day", "plan", "commands"]) {
  labTest(`the plan zooms and pans by button, wheel, drag and key: ${screen}`, { at: `#/${screen}` }, async (page) => {
    await idle(page);
    const [whole, frame] = [await view(page), page.locator(".plan-frame")];
    await button(page, "Enlarge the plan").click();
    assert.ok((await view(page)).width < whole.width);
    await button(page, "Shrink the plan").click();
    assert.deepEqual(await view(page), whole);

    await frame.hover();
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -100);
    await page.keyboard.up("Control");
    await page.locator(".zoomed").waitFor();
    await frame.press("+");
    const zoomed = await view(page);
    await frame.press("ArrowRight");
    assert.ok((await view(page)).x > zoomed.x);
    await frame.press("ArrowLeft");
    const { x, y } = await frame.boundingBox();
    await page.mouse.move(x + 4, y + 4);
    await page.mouse.down();
    await page.mouse.move(x + 4, y + 60, { steps: 3 });
    await page.mouse.up();
    assert.ok((await view(page)).y < zoomed.y);
    await button(page, "Whole plan").click();
    assert.deepEqual(await view(page), whole);
    assert.equal(await button(page, "Undo").count(), 0, "looking is not editing");
    assert.equal(await button(page, "Whole day").count(), 0, "the timeline keeps its zoom");
  });
}

labTest("a swipe over the plan scrolls the page until a pinch zooms in", { ...PHONE, at: "#/plan" }, async (page) => {
  await idle(page);
  const frame = page.locator(".plan-frame");
  const { x, y } = await middle(frame);
  const whole = await view(page);
  await swipe(page, [{ x: x - 20, y }, -60, 0], [{ x: x + 20, y }, 60, 0]);
  const zoomed = await view(page);
  near(whole.width / zoomed.width, 4, 0.5);
  await swipe(page, [{ x, y }, 0, -80]);
  assert.ok((await view(page)).y > zoomed.y);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await frame.press("0");
  await swipe(page, [await middle(frame), 0, -120]);
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await button(page, "Undo").count(), 0, "nothing was moved");
});

labTest("a finger selects and moves a sensor on a zoomed plan", { ...PHONE, at: "#/plan" }, async (page) => {
  await idle(page);
  const [{ name, at }] = (await saved(page)).sensors;
  for (let step = 0; step < 3; step++) await button(page, "Enlarge the plan").tap();
  await choose(page, `Sensor: ${name}`);
  await field(page, "Selected").selectOption("");
  await page.evaluate(() => scrollTo(0, 0));
  const start = await middle(sensor(page, name));
  await page.touchscreen.tap(start.x + 8, start.y);
  await page.locator(".plan-bar", { hasText: name }).waitFor();
  const pixelsPerMetre = await page.locator(".plan").evaluate((plan) => plan.getScreenCTM().a);
  await swipe(page, [start, 30, 60]);
  const moved = named((await saved(page)).sensors, name).at;
  near(moved.x, at.x + 30 / pixelsPerMetre, 0.05);
  near(moved.y, at.y + 60 / pixelsPerMetre, 0.05);
});

labTest("a tap names a sensor or a device, and the legend has the devices", PHONE, async (page) => {
  await idle(page);
  for (const [screen, selector] of [
    ["Day", ".plan .sensor"],
    ["Commands", ".plan .device"],
  ]) {
    await go(page, screen);
    const mark = page.locator(selector).first();
    await page.locator(".plan-frame").scrollIntoViewIfNeeded();
    const { x, y } = await middle(mark);
    await page.touchscreen.tap(x, y);
    await page.locator(".plan-bar", { hasText: await mark.locator("title").textContent() }).waitFor();
  }
  assert.match(await page.locator(".floorplan .legend").textContent(), /Light.*AC.*Curtain/);
});

labTest("names on the plan never cover each other, and zooming in shows more", PHONE, async (page) => {
  const boxes = () =>
    page.locator(".plan text").evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  await openPlanOf(page, simulated(3, "house"));
  const counts = [];
  for (let step = 0; step < 4; step++) {
    const all = await boxes();
    assert.deepEqual(
      all.filter((a) => all.some((b) => a !== b && overlap(a, b))),
      [],
    );
    counts.push(all.length);
    await button(page, "Enlarge the plan").tap();
  }
  assert.ok(counts[0] > 0 && counts.at(-1) > counts[0], String(counts));
});

labTest("what is typed for a room stays with it when another is clicked", { at: "#/plan" }, async (page) => {
  await idle(page);
  const before = await saved(page);
  const clickKitchen = async () => {
    const { x, y, width, height } = await page.locator(".floor").nth(before.rooms.indexOf(kitchen)).boundingBox();
    await page.mouse.click(x + width - 12, y + height - 12);
  };
  const kitchen = named(before.rooms, "Kitchen");
  await choose(page, "Room: Bedroom");
  await field(page, "Name").fill("Den");
  await clickKitchen();
  await choose(page, "Room: Den");
  await field(page, "Width (m)").fill("2.5");
  await clickKitchen();
  assert.equal(await field(page, "Name").inputValue(), "Kitchen");
  const { rooms } = await saved(page);
  assert.deepEqual(named(rooms, "Kitchen"), kitchen);
  assert.equal(named(rooms, "Den").area.width, 2.5);
});

labTest("a new room lands in free space, has a floor, and carries nothing off", { at: "#/plan" }, async (page) => {
  await idle(page);
  const before = await saved(page);
  await button(page, "Add a room").click();
  const { area: own, floor } = (await saved(page)).rooms.at(-1);
  const shared = (area, start, size) =>
    Math.min(own[start] + own[size], area[start] + area[size]) - Math.max(own[start], area[start]) > 0.01;
  assert.deepEqual(
    before.rooms.filter(({ area }) => shared(area, "x", "width") && shared(area, "y", "height")),
    [],
  );
  assert.equal(floor, before.rooms[0].floor);
  assert.equal(await page.locator(".plan .floor").count(), before.rooms.length + 1);
  for (const place of ["0", "20"]) {
    await type(page, "From left (m)", place);
    await type(page, "From top (m)", place);
  }
  const after = await saved(page);
  assert.equal(after.rooms.at(-1).area.x, 20);
  assert.deepEqual({ ...after, rooms: after.rooms.slice(0, -1) }, before);
});

labTest("names stay unique, and new devices do not pile up", { at: "#/plan" }, async (page) => {
  await idle(page);
  await button(page, "Add a room").click();
  await type(page, "Name", "kitchen");
  await page.locator(".toast.notice", { hasText: /kitchen/i }).waitFor();
  assert.equal(await field(page, "Name").inputValue(), "Room 1");
  for (let count = 0; count < 3; count++) await button(page, "Add Light").click();
  const lights = (await saved(page)).devices.filter(({ room }) => room === "Room 1");
  assert.deepEqual(
    lights.map(({ name }) => name),
    ["Light", "Light 2", "Light 3"],
  );
  const gap = (a, b) => Math.hypot(a.at.x - b.at.x, a.at.y - b.at.y);
  assert.ok(lights.every((a) => lights.every((b) => a === b || gap(a, b) > 0.5)));
});

labTest("an edited plan follows new sensors, changed kinds and left-out sensors", {}, async (page) => {
  const log = simulated(3);
  await openPlanOf(page, log);
  await button(page, "Add a room").click();
  const [changed, leftOut] = (await saved(page)).sensors.filter(({ kind }) => kind === "motion");
  await go(page, "Log");
  await field(page, `Kind of ${changed.name}`).selectOption("door");
  await field(page, `Kind of ${leftOut.name}`).selectOption("out");
  const more = read(log).replaceAll(`,${leftOut.name},`, ",M099,").replaceAll("2025-", "2026-");
  await page.getByLabel("Add files").setInputFiles(file("more.csv", more));
  await field(page, "Kind of M099").waitFor();
  await go(page, "Plan");
  await idle(page);
  const { rooms, sensors } = await saved(page);
  assert.ok(named(rooms, "Room 1") && named(sensors, "M099"));
  assert.deepEqual(named(sensors, changed.name), { ...changed, kind: "door" });
  assert.equal(named(sensors, leftOut.name), undefined);
});

labTest("moving a sensor to another room changes the Log, and offers to predict again", {}, async (page) => {
  await openPlanOf(page, simulated(3));
  await button(page, "Add a room").click();
  const { rooms, sensors } = await saved(page);
  await choose(page, `Sensor: ${sensors[0].name}`);
  await type(page, "From left (m)", String(rooms.at(-1).area.x + 1));
  await type(page, "From top (m)", String(rooms.at(-1).area.y + 1));
  await go(page, "Log");
  await page.locator("tr", { has: field(page, `Kind of ${sensors[0].name}`), hasText: "Room 1" }).waitFor();
  await page.locator(".toast.old").getByRole("button", { name: "Predict again" }).click();
  await page.locator(".toast.old").waitFor({ state: "detached" });
});

labTest("the manual's home file keeps the sensors, and the inferred plan comes back", {}, async (page) => {
  await openPlanOf(page, simulated(3));
  const inferred = await saved(page);
  const sample = codeBlocks("docs/lab.md", "json").find((block) => block.includes("hearth_home"));
  await page.getByLabel("Load home file").setInputFiles(file("home.json", sample));
  await page.locator(".plan .device").waitFor();
  const names = ({ sensors }) => sensors.map(({ name }) => name).sort();
  assert.deepEqual(names(await saved(page)), names(inferred));
  await button(page, "Back to the inferred plan").click();
  assert.deepEqual(await saved(page), inferred);
});

labTest("Undo in one log leaves its plan alone after another's was edited", {}, async (page) => {
  await openPlanOf(page, simulated(3));
  const [address, first] = [page.url(), await saved(page)];
  await openPlanOf(page, simulated(3, "flat"));
  await button(page, "Add a room").click();
  await roomName(page, "Room 1").waitFor();
  while (page.url() !== address) await page.goBack();
  await roomName(page, "Room 1").waitFor({ state: "detached" });
  await idle(page);
  assert.ok(await button(page, "Undo").isDisabled());
  await page.keyboard.press("Control+z");
  assert.deepEqual(await saved(page), first);
});
