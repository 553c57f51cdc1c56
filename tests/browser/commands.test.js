import assert from "node:assert/strict";
import { button, idle, labTest, see } from "../support/lab.js";

async function run(page, command) {
  await page.getByRole("textbox").fill(command);
  await page.keyboard.press("Enter");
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

labTest("Enter carries a command out on the plan", { at: "#/commands?at=7200" }, async (page) => {
  await idle(page);
  const device = (state) => page.locator(".device title", { hasText: state }).waitFor({ state: "attached" });
  await run(page, "open the study curtain");
  await run(page, "set it to 30%");
  await device("Study Curtain: 30% open");
  await run(page, "make the lights red");
  await see(page, "goes to the Bedroom, where the resident is");
  assert.equal(await page.locator('.device.on:has([fill="#ff0000"])').count(), 2);
  await run(page, "living room ac to 19 degrees");
  await device("Living Room AC: 19°");
  await run(page, "turn off the lights in the kitchenette");
  await see(page, 'The nearest is "Kitchen". Nothing was changed');
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.getByRole("textbox").inputValue(), "living room ac to 19 degrees");
});
