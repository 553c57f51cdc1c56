/** The browser's store: its older versions, its damaged records, and the ways in which it fails. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  button,
  download,
  go,
  idle,
  inBothBrowsers,
  read,
  saved,
  see,
  simulated,
  site,
  upload,
} from "../support/lab.js";

const FIXTURES = "crates/core/tests/fixtures";
const log = read(`${FIXTURES}/model-v1-log.csv`);
const model = [...readFileSync(`${FIXTURES}/model-v1.hearth`)];
const version1 = JSON.parse(read("tests/fixtures/store-v1.json"));
const version2 = JSON.parse(read("tests/fixtures/store-v2.json"));

/** Fills the store as a release with that version did, from a page that is not the lab. It keeps the connection. */
async function fillStore(page, version, recordsByShelf) {
  await page.route(`${site}blank.html`, (route) =>
    route.fulfill({ contentType: "text/html", body: "<link rel=icon href=icon.svg>" }),
  );
  await page.goto(`${site}blank.html`);
  await page.evaluate(
    async ([version, recordsByShelf, log, model]) => {
      const bytes = {
        "the bytes of model-v1-log.csv": new File([log], "old.csv"),
        "the bytes of model-v1.hearth": new File([new Uint8Array(model)], "model"),
      };
      const request = indexedDB.open("hearth", version);
      request.onupgradeneeded = () => {
        for (const [name, json] of Object.entries(recordsByShelf)) {
          const shelf = request.result.createObjectStore(name, { keyPath: "id" });
          const withBytes = (_, value) => (typeof value === "string" && bytes[value]) || value;
          for (const record of JSON.parse(json, withBytes)) shelf.put(record);
        }
      };
      await new Promise((done) => request.addEventListener("success", done));
      window.connection = request.result;
    },
    [
      version,
      Object.fromEntries(Object.entries(recordsByShelf).map(([name, all]) => [name, JSON.stringify(all)])),
      log,
      model,
    ],
  );
}

const oldRecord = {
  ...version1,
  project: JSON.stringify(version1.project),
  files: ["the bytes of model-v1-log.csv"],
  model: "the bytes of model-v1.hearth",
};
const fillVersion1 = (page) => fillStore(page, 1, { projects: [oldRecord] });
const fillVersion2 = (page, ...others) =>
  fillStore(page, 2, {
    projects: [],
    documents: [{ ...version2.documents, document: JSON.stringify(version2.documents.document) }, ...others],
    files: [version2.files],
    models: [version2.models],
  });

async function assertWhole(page) {
  await go(page, "Log");
  await see(page, "Trained on all labels");
  const exported = read(await download(page, button(page, "Log as WSU CSV")));
  assert.match(exported, /2024-01-01 02:01:00.000000,M001,1.0,reading\n/);
  assert.match(exported, /M002,1.0,eat\n/);
  assert.doesNotMatch(exported, /M003/);
  await go(page, "Plan");
  await page.locator(".room-name", { hasText: "Cellar" }).waitFor();
}

for (const [version, before] of [
  [1, fillVersion1],
  [2, fillVersion2],
]) {
  inBothBrowsers(
    `a version ${version} store opens whole, before and after an edit`,
    { before, at: "#/library" },
    async (page) => {
      assert.deepEqual([...readFileSync(await download(page, button(page, "Download earlier model")))], model);
      await page.getByRole("link", { name: "Open", exact: true }).click();
      await assertWhole(page);
      await button(page, "Add a room").click();
      await saved(page);
      await page.reload();
      await assertWhole(page);
      await page.locator(".room-name", { hasText: "Room 1" }).waitFor();
    },
  );
}

inBothBrowsers(
  "a newer record and a damaged one hide no other, and can be deleted",
  {
    before: (page) => fillVersion2(page, { id: "newer", version: 3 }, { id: "torn", version: 2, document: "{" }),
    at: "#/library",
  },
  async (page) => {
    await see(page, "Mum's flat");
    await see(page, "saved by a newer Hearth");
    const damaged = page.locator(".kept", { hasText: "its record is damaged" });
    await button(damaged, "Delete").click();
    await button(damaged, "Delete for good").click();
    await damaged.waitFor({ state: "detached" });
    await see(page, "saved by a newer Hearth");
  },
);

inBothBrowsers("an open tab does not block a later upgrade, and then says why it cannot save", {}, async (page) => {
  await upload(page, simulated(3));
  const upgrade = () =>
    new Promise((done) => {
      const request = indexedDB.open("hearth", 3);
      request.onsuccess = () => done(request.result.version);
    });
  assert.equal(await page.evaluate(upgrade), 3);
  await page.getByLabel("Kind of M001").selectOption("door");
  await see(page, "a newer Hearth has taken over this browser's store");
});

async function openOlderTab(page) {
  await fillVersion1(await page.context().newPage());
  await page.bringToFront();
}

inBothBrowsers(
  "a tab of the older release is waited for, with a message",
  { before: openOlderTab, at: "#/library" },
  async (page) => {
    const [, old] = page.context().pages();
    await see(page, "An older Hearth is open in another tab");
    await old.close();
    await see(page, "old.csv");
  },
);

inBothBrowsers(
  "the Library promises only what the browser has, and asks it",
  {
    before: (page) =>
      page.addInitScript(() => {
        if (!window.isSecureContext) return;
        let asked = 0;
        StorageManager.prototype.persist = async () => ++asked > 1;
        StorageManager.prototype.persisted = async () => asked > 1;
      }),
  },
  async (page) => {
    await upload(page, simulated(3));
    await go(page, "Library");
    await see(page, "has not promised to keep them");
    await button(page, "Ask it to keep them").click();
    await see(page, "until you delete them");
  },
);

function breakStorage([owner, method, name]) {
  const working = window[owner].prototype[method];
  window[owner].prototype[method] = function (...values) {
    if (!window.isMended) throw new DOMException("staged", name);
    return working.apply(this, values);
  };
}

for (const [cause, fault] of [
  ["does not let this site store anything", ["IDBFactory", "open", "SecurityError"]],
  ["storage is full", ["IDBObjectStore", "put", "QuotaExceededError"]],
]) {
  inBothBrowsers(
    `a failed save says that the browser's ${fault[2]} is why, and the work stays to be saved later`,
    { before: (page) => page.addInitScript(breakStorage, fault) },
    async (page) => {
      await upload(page, simulated(3));
      await see(page, cause);
      await see(page, "Not saved");
      await page.evaluate(() => Object.assign(window, { isMended: true }) && null);
      await button(page, "Try again").click();
      await saved(page);
      await idle(page);
      assert.equal(await page.getByText(cause).count(), 0);
    },
  );
}
