import assert from "node:assert/strict";
import { button, go, idle, labTest, see } from "../support/lab.js";

/** At two in the morning the resident is in the bedroom. */
const AT_NIGHT = { at: "#/commands?at=7200" };

const field = (page) => page.getByRole("textbox", { name: "Command" });
const states = (page) => page.getByRole("list", { name: "Devices" }).getByRole("listitem");
const state = (page, hasText) => states(page).filter({ hasText }).waitFor();
const lit = async (page) => (await states(page).allTextContents()).filter((line) => /(Light|Lamp): on/.test(line));

/** Gives the reply. */
async function say(page, sentence) {
  await field(page).fill(sentence);
  const turns = await page.locator(".said").count();
  await page.keyboard.press("Enter");
  await page.locator(".said").nth(turns).waitFor();
  return page.locator(".reply").last().textContent();
}

labTest(
  "a command is parsed as it is typed, and its link reproduces it",
  { at: "#/commands", permissions: ["clipboard-read", "clipboard-write"] },
  async (page) => {
    const lines = "set|AC|mode|Cool|*|*|*\nadjustUp|AC|temperature|*|*|*|*";
    await page.getByRole("textbox").pressSequentially("set the ac to cool mode and turn it up a bit");
    assert.equal(await page.locator(".lines").textContent(), lines);
    await page.getByRole("cell", { name: "Cool" }).hover();
    assert.equal(await page.locator(".sentence .hovered").textContent(), "cool");
    await button(page, "Copy lines").click();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), lines);
    await page.reload();
    assert.equal(await page.locator(".lines").textContent(), lines);

    await page.getByRole("textbox").fill("please don't <b>dim</b> the lights");
    await see(page, "this says what not to do");
    assert.deepEqual(await page.locator(".sentence :is(.ignored, .refused)").allTextContents(), ["please", "don't"]);
  },
);

labTest("Enter carries a command out on the plan", AT_NIGHT, async (page) => {
  await idle(page);
  await see(page, "Simulated: no real device is switched");
  await say(page, "close the study curtain");
  await say(page, "set it to 30%");
  await state(page, "Study Curtain: open, 30%");
  await say(page, "make the lights red");
  assert.equal(await page.locator('.device.on:has([fill="red"])').count(), 2);
  await say(page, "unlock the front door");
  await page.locator(".device.on", { hasText: "Front Door: unlocked" }).waitFor();
  await say(page, "add <b>eggs</b> to the shopping list");
  assert.equal(await page.locator("main b").count(), 0);
  assert.match(await say(page, "is the bedroom window open?"), /^Yes/);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  assert.equal(await field(page).inputValue(), "add <b>eggs</b> to the shopping list");
});

labTest("all the lights are those of every room, and them is every device just named", AT_NIGHT, async (page) => {
  await say(page, "turn on the kitchen light and the hall light");
  assert.equal((await lit(page)).length, 2);
  await say(page, "turn them off");
  assert.deepEqual(await lit(page), []);
  await say(page, "turn on the kitchen and bedroom lights");
  assert.equal((await lit(page)).length, 3);
  await say(page, "turn off all the lights");
  assert.deepEqual(await lit(page), []);
});

for (const sentence of ["turn off movie mode", "dim the hall light"]) {
  labTest(`no light comes on: ${sentence}`, AT_NIGHT, async (page) => {
    await say(page, sentence);
    assert.deepEqual(await lit(page), []);
  });
}

labTest("lounge and hallway find the living room and the hall", AT_NIGHT, async (page) => {
  await say(page, "turn on the lounge lights");
  await say(page, "turn on the hallway light");
  const rooms = (await lit(page)).map((line) => line.split(" ")[0]);
  assert.deepEqual(rooms, ["Hall", "Living", "Living"]);
});

labTest("after Enter the table shows what ran", AT_NIGHT, async (page) => {
  await say(page, "turn on the study light");
  // Parsed again afterwards, "it" would be the curtain.
  const sentence = "turn it off and close the bedroom curtain";
  await field(page).fill(sentence);
  await see(page, "As you type");
  const lines = await page.locator(".lines").textContent();
  await say(page, sentence);
  await see(page, "What ran");
  assert.match(lines, /^turnOff\|Light.*Study/);
  assert.equal(await page.locator(".lines").textContent(), lines);
});

labTest("Enter runs the whole sentence, however fast it was typed", AT_NIGHT, async (page) => {
  await field(page).fill("turn on the lights");
  // The page gets no turn between the last letters and Enter.
  await field(page).evaluate((input) => {
    input.value += " in the kitchen";
    input.dispatchEvent(new InputEvent("input", { bubbles: true }));
    input.form.requestSubmit();
  });
  await state(page, "Kitchen Ceiling Light: on");
  await page.keyboard.type("turn on the hall light\nturn off the kitchen light\n");
  await state(page, "Kitchen Ceiling Light: off");
  assert.deepEqual(await page.locator(".said").allTextContents(), [
    "turn on the lights in the kitchen",
    "turn on the hall light",
    "turn off the kitchen light",
  ]);
});

labTest("a reply never claims what did not happen", AT_NIGHT, async (page) => {
  assert.match(await say(page, "turn off the kitchen light"), /already/);
  assert.ok(await button(page, "Undo last command").isDisabled());
  await say(page, "turn on the kitchen light");
  await say(page, "don't turn on the hall light");
  assert.match(await page.locator(".reply").last().getAttribute("class"), /refusal/);
  await see(page, "Not carried out");
  assert.doesNotMatch(await page.locator("main").textContent(), /Done/);
  assert.equal((await lit(page)).length, 1);
});

labTest("a follow-up question is answered by a button, and the command can be undone", AT_NIGHT, async (page) => {
  await idle(page);
  const before = await states(page).allTextContents();
  // The bedroom has no plug, and the home has two.
  await say(page, "toggle the plug");
  await page
    .getByRole("log")
    .getByRole("button", { name: /coffee/i })
    .click();
  await state(page, "Coffee Maker: on");
  assert.equal(await page.getByRole("log").getByRole("button").count(), 0);
  await button(page, "Undo last command").click();
  await see(page, "Undid");
  assert.deepEqual(await states(page).allTextContents(), before);
});

labTest("a waiting command counts down, also on another screen, or is cancelled", AT_NIGHT, async (page) => {
  await idle(page);
  await page.clock.install();
  await say(page, "turn on the hall light in 10 minutes");
  await say(page, "turn on the kitchen light in 20 minutes");
  await page.clock.fastForward("05:00");
  await page.getByRole("timer").filter({ hasText: /^4:/ }).waitFor();
  assert.deepEqual(await lit(page), []);
  await button(page, "Cancel").last().click();
  await go(page, "Results");
  await page.clock.fastForward("30:00");
  await go(page, "Commands");
  await see(page, "Time is up");
  assert.match((await lit(page)).join(), /^Hall Ceiling Light: on[^A-Z]*$/);
  assert.equal(await page.getByRole("timer").count(), 0);
});

labTest("a device of any kind can be added and commanded, and keeps its state when edited", AT_NIGHT, async (page) => {
  const choose = (label) => page.getByLabel("Selected", { exact: true }).selectOption({ label });
  await idle(page);
  await go(page, "Plan");
  await choose("Room: Study");
  await page.getByText("More devices").click();
  await button(page, "Add Lock").click();
  await go(page, "Commands");
  await say(page, "unlock the study lock");
  await go(page, "Plan");
  await choose("Device: Study Lock");
  await page.getByLabel("Name", { exact: true }).fill("Safe");
  await page.keyboard.press("Enter");
  await choose("Device: Bedroom Ceiling Light");
  await button(page, "Remove").click();
  await go(page, "Commands");
  await state(page, "Study Safe: unlocked");
  await see(page, "unlock the study lock");
});
