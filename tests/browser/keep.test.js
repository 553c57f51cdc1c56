import assert from "node:assert/strict";
import { button, download, go, idle, labTest, pick, read, see, simulated, site, upload } from "../support/lab.js";
import { hearth } from "../support/world.ts";

async function addRoom(page) {
  await go(page, "Plan");
  await button(page, "Add a room").click();
}

labTest("logs, layouts and models survive a reload, and can be downloaded and deleted", {}, async (page) => {
  const log = simulated(3);
  await upload(page, log);
  await addRoom(page);
  await go(page, "Library");
  await button(page, "Download plan").waitFor();
  await page.reload();
  assert.equal(read(await download(page, button(page, "Download files"))), read(log));
  assert.match(hearth("predict", await download(page, button(page, "Download model")), log), /,sleep,/);
  await go(page, "Plan");
  await page.locator(".room-name", { hasText: "Room 1" }).waitFor();
  await go(page, "Library");
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await see(page, "Nothing is kept yet");
});

labTest("a version 1 store opens whole", { at: "#/library" }, async (page) => {
  await idle(page);
  const fixtures = "crates/core/tests/fixtures";
  await page.evaluate(
    async ([record, log]) => {
      const request = indexedDB.open("hearth");
      await new Promise((done) => request.addEventListener("success", done));
      const transaction = request.result.transaction("projects", "readwrite");
      transaction
        .objectStore("projects")
        .put({ ...record, project: JSON.stringify(record.project), files: [new File([log], "old.csv")] });
      await new Promise((done) => transaction.addEventListener("complete", done));
    },
    [JSON.parse(read("tests/fixtures/store-v1.json")), read(`${fixtures}/model-v1-log.csv`)],
  );
  await page.goto(`${site}#/log?log=v1`);
  await see(page, "Trained on all labels");
  const exported = read(await download(page, button(page, "Log as WSU CSV")));
  assert.match(exported, /2024-01-01 02:01:00.000000,M001,1.0,reading\n/);
  assert.match(exported, /M002,1.0,eat\n/);
  assert.doesNotMatch(exported, /M003/);
  await go(page, "Plan");
  await page.locator(".room-name", { hasText: "Cellar" }).waitFor();
});

labTest("two tabs do not overwrite each other", {}, async (page) => {
  await upload(page, simulated(3));
  await go(page, "Library");
  await button(page, "Download model").waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await go(other, "Plan");
  await idle(other);
  await addRoom(page);
  await go(page, "Library");
  await button(page, "Download plan").waitFor();
  await addRoom(other);
  await see(other, "saved as a copy");
  await go(other, "Library");
  await other.locator(".kept").nth(1).waitFor();
});

for (const [fault, breakStorage] of [
  [
    "blocked",
    () =>
      Object.assign(IDBFactory.prototype, {
        open: () => {
          throw new DOMException("denied", "SecurityError");
        },
      }),
  ],
  [
    "full",
    () =>
      Object.assign(IDBObjectStore.prototype, {
        put: () => {
          throw new DOMException("full", "QuotaExceededError");
        },
      }),
  ],
]) {
  labTest(
    `${fault} storage gives a message, and the work stays`,
    { before: (page) => page.addInitScript(breakStorage) },
    async (page) => {
      await upload(page, simulated(3));
      await see(page, "could not be saved in the browser");
      await go(page, "Results");
      await see(page, "Macro-F1");
    },
  );
}

labTest("a crashed worker restarts with a message", { expectErrors: /staged crash/ }, async (page) => {
  await idle(page);
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("staged crash"))));
  await see(page, "has been restarted");
  await idle(page);
  await button(page, "Later").click();
  await page.locator("option:checked", { hasText: "2025-03-12" }).waitFor({ state: "attached" });
});

labTest("cancelling goes back to what was open", {}, async (page) => {
  await idle(page);
  await pick(page, simulated(600));
  await see(page, /Training…|Predicting…/);
  await button(page, "Cancel").click();
  await page.locator("h1", { hasText: "Simulated flat" }).waitFor();
  assert.doesNotMatch(page.url(), /log=/);
});
