/** The lab, connected to a real Home Assistant. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { after, before, describe } from "node:test";
import { eventually, furnish, Hass, noHass, restlessDays } from "../support/hass.ts";
import { button, download, go, idle, labTest, saved, see, site } from "../support/lab.js";
import { Cable } from "../support/live.ts";
import { hearth, root } from "../support/world.ts";

const BLOCKED = /Content Security Policy|WebSocket/;
const live = (page) => page.getByRole("link", { name: "Live", exact: true }).waitFor();

async function allow(page, url) {
  await page.getByLabel("Address").fill(url);
  await button(page, "Allow this address").click();
}

/** Whether a socket to a Home Assistant opens, from the page and from a worker like the lab's. */
function reaches(page, url) {
  const attempt = (address) =>
    new Promise((resolve) => {
      const socket = new WebSocket(address);
      socket.onopen = () => resolve(true);
      socket.onerror = () => resolve(false);
    });
  const code = `(${attempt})("${url.replace("http", "ws")}/api/websocket")`;
  const inWorker = (source) =>
    new Promise((resolve) => {
      const script = new Blob([`${source}.then(postMessage)`], { type: "text/javascript" });
      new Worker(URL.createObjectURL(script)).onmessage = ({ data }) => resolve(data);
    });
  return Promise.all([page.evaluate(code), page.evaluate(inWorker, code)]);
}

labTest(
  "a page that came over https explains why it cannot reach an http address",
  { expectErrors: /https:\/\/127/ },
  async (page) => {
    const secure = site.replace("http:", "https:");
    await page.route(`${secure}**`, async (route) => {
      await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(secure, site) }) });
    });
    await page.goto(`${secure}#/connect`);
    await allow(page, "http://homeassistant.local:8123");
    await see(page, /came over https.*\/local\/hearth/);
    await allow(page, "a.example *");
    await see(page, /not an address of Home Assistant/);
  },
);

describe("the lab and Home Assistant", { skip: noHass }, () => {
  let hass, sensors, events;
  before(async () => {
    hass = await Hass.create();
    sensors = await furnish(hass);
    const history = restlessDays(sensors, 9, Date.now() / 1e3 - 3 * 3_600);
    await hass.backdate(history);
    events = history.length;
  });
  after(() => hass.stop());

  async function logIn(page, token = hass.token) {
    await page.getByLabel("Token").fill(token);
    await button(page, "Connect").click();
  }

  async function connect(page, url) {
    await allow(page, url);
    await logIn(page);
    await button(page, "Follow 4 sensors").click();
    await live(page);
  }

  async function move(...entities) {
    for (const entity of entities) await hass.pulse(entity);
    events += 2 * entities.length;
  }

  const stored = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]));

  labTest(
    "the page reaches the one address that it is given",
    { at: "#/connect", expectErrors: BLOCKED },
    async (page) => {
      const other = await Cable.to(hass.port);
      await idle(page);
      assert.deepEqual(await reaches(page, hass.url), [false, false]);
      await allow(page, hass.url);
      await page.getByLabel("Token").waitFor();
      assert.deepEqual([await reaches(page, hass.url), await reaches(page, other.url)].flat(), [
        true,
        true,
        false,
        false,
      ]);
      await button(page, "Another address").click();
      assert.deepEqual([...(await reaches(page, hass.url)), other.connections], [false, false, 0]);
    },
  );

  labTest("a rejected token is tried once, and not kept", { at: "#/connect" }, async (page) => {
    const cable = await Cable.to(hass.port);
    await allow(page, cable.url);
    await page.getByLabel(/Keep it/).check();
    await logIn(page, "not-the-token");
    await see(page, /rejected the token/);
    assert.deepEqual([cable.connections, (await stored(page)).includes("not-the-token")], [1, false]);
  });

  labTest(
    "the history, the plan and live events arrive, each once",
    { at: "#/connect", expectErrors: BLOCKED },
    async (page) => {
      const cable = await Cable.to(hass.port);
      await connect(page, cable.url);
      await see(page, /Please check: there has been too little movement/);
      await move(...sensors);
      await see(page, /there was movement again/);

      await go(page, "Day");
      await page.getByRole("region", { name: "Floorplan" }).getByText("Bathroom", { exact: true }).waitFor();
      const shown = await page.locator(".clock").textContent();
      await page.waitForTimeout(1_100);
      await move(sensors[1]);
      await page.locator(".clock", { hasNotText: shown }).waitFor();

      cable.cut();
      await see(page, "Connection lost");
      await move(sensors[2]);
      cable.isCut = false;
      await live(page);
      await move(sensors[3]);
      await saved(page);

      // A later visit has no token, and adds to the same log.
      assert.ok(!(await stored(page)).includes(hass.token));
      await page.reload();
      await page.getByRole("link", { name: "Not connected" }).click();
      await logIn(page);
      await see(page, /^Connected to/);
      await saved(page);
      await go(page, "Library");
      const zip = await download(page, page.getByRole("button", { name: /Download/ }));
      execFileSync("python3", ["-m", "zipfile", "-e", zip, `${zip}.d`]);
      assert.equal(JSON.parse(hearth("inspect", `${zip}.d/files`, "--json")).events, events);
      assert.ok(!readFileSync(`${zip}.d/hearth-project.json`, "utf8").includes(hass.token));
    },
  );

  labTest("Commands moves the real devices, and shows their real state", { at: "#/connect" }, async (page) => {
    await connect(page, hass.url);
    await go(page, "Commands");
    await see(page, "Real home: these devices are switched");
    await page.getByLabel("You are in").selectOption("Bedroom");
    await page.getByLabel("Command", { exact: true }).fill("lights on for 3 seconds");
    await button(page, "Send").click();
    await eventually("the light", async () => (await hass.state("light.bed_light")) === "on");
    await see(page, /Done: Bed Light: turn off/);
    await hass.ask("call_service", { domain: "light", service: "turn_off", target: { area_id: "den" } });
    await page.getByRole("listitem").filter({ hasText: "Den Ceiling Lights: off" }).waitFor();
  });

  labTest(
    "a token that is kept connects at each visit, until the user disconnects",
    { at: "#/connect" },
    async (page) => {
      await allow(page, hass.url);
      await page.getByLabel(/Keep it/).check();
      await logIn(page);
      await see(page, /^Connected to/);
      const later = await page.context().newPage();
      await later.goto(`${site}#/connect`);
      await see(later, /The token is kept/);
      await button(later, "Disconnect").click();
      assert.ok(!(await stored(later)).includes(hass.token));
    },
  );

  labTest("Home Assistant can host the lab itself", { expectErrors: /\/local\/hearth\/|^blob:/ }, async (page) => {
    cpSync(`${root}/dist`, `${hass.folder}/config/www/hearth`, { recursive: true });
    await page.goto(`${hass.url}/local/hearth/index.html#/connect`);
    await connect(page, hass.url);
  });
});
