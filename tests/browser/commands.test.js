import assert from "node:assert/strict";
import { button, download, file, idle, labTest, read, see } from "../support/lab.js";
import { data, noData } from "../support/world.ts";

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

labTest(
  "the benchmark scores a file, shows misses, and compares other results",
  { at: "#/benchmark" },
  async (page) => {
    const pickFile = (path) => page.getByLabel("Pick a benchmark file").setInputFiles(path);
    await pickFile(file("broken.jsonl", "\n{"));
    await see(page, "broken.jsonl, line 2");
    const miss = { category: "mine", query: "lamp on", output: "turnOn|Lamp|*|*|*|Den|*" };
    await pickFile(file("cases.jsonl", `${read("crates/core/tests/fixtures/cases.jsonl")}${JSON.stringify(miss)}`));
    await see(page, "Misses: 1");
    assert.deepEqual(await page.locator(".miss :is(del, ins)").allTextContents(), ["*", "Den"]);
    assert.equal(await page.getByText("published").count(), 0);
    assert.equal(JSON.parse(read(await download(page, button(page, "eval_summary.json")))).overall.total, 35);
    const results = read(await download(page, button(page, "eval_results.jsonl")));
    await pickFile(
      file("theirs.jsonl", results.replace('"model_output":"turnOff|Lamp', '"model_output":"turnOn|Lamp')),
    );
    await see(page, "Their accuracy");
    await see(page, "Misses: 2");
  },
);

labTest(
  "the Domux set stands beside the published figures, with the caveat",
  { at: "#/benchmark", skip: noData },
  async (page) => {
    await page.getByLabel("Pick a benchmark file").setInputFiles(`${data}/commands/domux-dev.jsonl`);
    await see(page, "98.30%");
    await see(page, "developed on half of this benchmark");
  },
);
