/** `hearth ask --hass`, in a real Home Assistant. */

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { furnish, Hass, noHass } from "../support/hass.ts";
import { Cable } from "../support/live.ts";
import { binary } from "../support/world.ts";

describe("hearth ask --hass", { skip: noHass }, () => {
  let hass;
  before(async () => {
    hass = await Hass.create();
    await furnish(hass);
  });
  after(() => hass.stop());

  const ask = (text, { flags = [], token = hass.token, url = hass.url } = {}) =>
    new Promise((resolve) => {
      const env = { ...process.env, HASS_TOKEN: token };
      execFile(binary, ["ask", text, "--hass", url, ...flags], { env }, (fault, stdout, stderr) =>
        resolve({ status: fault?.code ?? 0, stdout, stderr }),
      );
    });
  const bedLight = () => hass.state("light.bed_light");

  test("a dry run moves nothing, and the same sentence then does", async () => {
    const dry = await ask("turn on old faithful", { flags: ["--dry-run"] });
    assert.match(dry.stdout, /^Dry run.*\n {2}light.turn_on light.bed_light/);
    assert.equal(await bedLight(), "off");
    assert.equal((await ask("turn on old faithful")).status, 0);
    assert.equal(await bedLight(), "on");
  });

  test("the aliases of floors and rooms, and the speaker's room, choose the device", async () => {
    await ask("turn off the lights in the gallery");
    assert.deepEqual([await bedLight(), await hass.state("light.ceiling_lights")], ["off", "on"]);
    await ask("lights off", { flags: ["--from", "snug"] });
    assert.equal(await hass.state("light.ceiling_lights"), "off");
  });

  test("a sentence with a part that cannot be done moves nothing", async () => {
    assert.equal((await ask("turn on the bed light and the piano")).status, 1);
    assert.equal(await bedLight(), "off");
  });

  test("only what is exposed to Assist is reached", async () => {
    assert.equal((await ask("unlock the front door")).status, 1);
    assert.equal(await hass.state("lock.front_door"), "locked");
    const exposing = { assistants: ["conversation"], entity_ids: ["lock.front_door"], should_expose: true };
    await hass.ask("homeassistant/expose_entity", exposing);
    assert.match((await ask("unlock the front door", { flags: ["--dry-run"] })).stdout, /lock.unlock lock.front_door/);
  });

  test("a token that cannot list what is exposed is told so, and opens no way in", async () => {
    const token = await hass.guestToken();
    for (const text of ["unlock the front door", "open the garage door", "open the front gate"]) {
      const { status, stdout } = await ask(text, { token });
      assert.deepEqual([status, /locks, garage doors and gates are left out/.test(stdout)], [1, true], text);
    }
    assert.equal((await ask("turn off the bed light", { token })).status, 0);
  });

  test("when a later call fails, the reply says what was done and what was not", async () => {
    const { attributes } = await hass.rest("/api/states/climate.heatpump");
    // Home Assistant goes by the device's own range, and Hearth by what its state claims.
    await hass.set("climate.heatpump", "heat", { ...attributes, min_temp: 1 });
    const { status, stdout } = await ask("turn on the bed light and set the heatpump to 5 degrees");
    assert.match(stdout, /^Done: Bed Light: turn on\. Not done: HeatPump: set temperature.*refused/);
    assert.deepEqual([status, await bedLight()], [1, "on"]);
  });

  test("it stays for a call that waits", async () => {
    const { status, stderr } = await ask("turn off the bed light in 2 seconds");
    assert.deepEqual([status, await bedLight()], [0, "off"]);
    assert.match(stderr, /Done: Bed Light: turn off/);
  });

  test("a rejected token is tried once, and is in no message", async () => {
    const cable = await Cable.to(hass.port);
    const { status, stderr } = await ask("lights on", { token: "not-the-token", url: cable.url });
    assert.deepEqual([status, cable.connections, stderr.includes("not-the-token")], [3, 1, false]);
    assert.match(stderr, /rejected the token/);
  });
});
