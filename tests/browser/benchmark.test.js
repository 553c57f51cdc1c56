import assert from "node:assert/strict";
import { button, download, file, go, labTest, read, see } from "../support/lab.js";
import { data, noData } from "../support/world.ts";

const LAMP = { category: "mine", query: "lamp on", output: "turnOn|Lamp|*|*|*|*|*" };
const at = "#/benchmark";
const jsonLines = (name, rows) => file(name, rows.map((row) => JSON.stringify(row)).join("\n"));
const pickFile = (page, path) => page.getByLabel("Pick a benchmark file").setInputFiles(path);
const cellsOf = (row) => row.locator("th, td").allInnerTexts();

async function dropOnHeading(page, path) {
  const { x, y } = await page.locator("h1").boundingBox();
  const devTools = await page.context().newCDPSession(page);
  const dragged = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data: dragged });
  }
}

labTest("the benchmark scores a file, shows misses, and compares other results", { at }, async (page) => {
  await pickFile(page, file("broken.jsonl", "\n{"));
  await see(page, "broken.jsonl, line 2");
  const miss = { category: "mine", query: "lamp on", output: "turnOn|Lamp|*|*|*|Den|*" };
  await pickFile(page, file("cases.jsonl", `${read("crates/core/tests/fixtures/cases.jsonl")}${JSON.stringify(miss)}`));
  await see(page, "Misses: 1");
  assert.deepEqual(await page.locator(".miss :is(del, ins)").allTextContents(), ["*", "Den"]);
  assert.equal(await page.getByText("published").count(), 0);
  assert.equal(JSON.parse(read(await download(page, button(page, "eval_summary.json")))).overall.total, 43);
  const results = read(await download(page, button(page, "eval_results.jsonl")));
  await pickFile(
    page,
    file("theirs.jsonl", results.replace('"model_output":"turnOff|Lamp', '"model_output":"turnOn|Lamp')),
  );
  await see(page, "Their accuracy");
  await see(page, "Misses: 2");
});

labTest("the Domux set stands beside the published figures, with the caveat", { at, skip: noData }, async (page) => {
  await pickFile(page, `${data}/commands/domux-dev.jsonl`);
  await see(page, "98.30%");
  await see(page, "developed on half of this benchmark");
});

labTest("a drop outside the box is scored, and the result survives leaving the screen", { at }, async (page) => {
  await dropOnHeading(page, jsonLines("lamp.jsonl", [LAMP]));
  await see(page, "Misses: 0");
  await go(page, "Library");
  await see(page, "Nothing is kept yet");
  await page.goBack();
  await page.getByRole("heading", { name: "lamp.jsonl" }).waitFor();
});

labTest("scoring shows its progress, and the latest drop wins", { at }, async (page) => {
  await page.evaluate(() => {
    const { readAsText } = FileReader.prototype;
    FileReader.prototype.readAsText = function (blob) {
      if (blob.name !== "slow.jsonl") return readAsText.call(this, blob);
      window.finishSlowRead = () =>
        new Promise((done) => {
          this.addEventListener("loadend", () => setTimeout(() => setTimeout(done)));
          readAsText.call(this, blob);
        });
    };
  });
  await dropOnHeading(page, jsonLines("slow.jsonl", [LAMP]));
  await see(page, "Scoring slow.jsonl");
  await page.getByLabel("Rows scored").waitFor();
  await dropOnHeading(page, jsonLines("later.jsonl", [LAMP]));
  await see(page, "Misses: 0");
  await page.evaluate(() => window.finishSlowRead());
  assert.equal(await page.locator("h2").first().innerText(), "later.jsonl");
});

labTest("a model that timed out or answered in prose is shown as such", { at }, async (page) => {
  const asked = { category: "mine", query: LAMP.query, gold: LAMP.output };
  const answers = [
    { model_output: null, error: "timed out" },
    { model_output: "Sure, <b>done</b>!" },
    { model_output: "" },
  ];
  await pickFile(
    page,
    jsonLines(
      "theirs.jsonl",
      answers.map((answer) => ({ ...asked, ...answer })),
    ),
  );
  await see(page, "Misses: 3");
  const rowsOf = (who) => page.locator(".miss tr", { has: page.getByRole("rowheader", { name: who }) });
  assert.deepEqual(await rowsOf("Theirs").locator("td").allInnerTexts(), [
    "Failed: timed out",
    "Not in the format: Sure, <b>done</b>!",
    "Declined, with no output",
  ]);
  assert.equal(await rowsOf("Expected").count(), 3);
});

labTest("a file of correct declines shows dashes with their reasons, and no 0.00%", { at }, async (page) => {
  await pickFile(page, jsonLines("declines.jsonl", [{ category: "mine", query: "tell me a joke", output: "" }]));
  await see(page, "no line was expected and none was given");
  await see(page, "every command was rightly declined");
  const overall = await cellsOf(page.getByRole("row", { name: "Overall" }));
  assert.deepEqual(overall, ["Overall", "1", "–", "100.00%", "–", "–", "–"]);
  assert.equal(JSON.parse(read(await download(page, button(page, "eval_summary.json")))).overall.slot_f1, 0);
});
