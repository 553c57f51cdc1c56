/** `hearth live` beside a real Home Assistant, and the faults that it must survive. Each test builds on the last. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { after, before, describe, test } from "node:test";
import { eventually, freePort, furnish, Hass, noHass, restlessDays } from "../support/hass.ts";
import { Cable, Live } from "../support/live.ts";
import { hearth, onPath, scratch } from "../support/world.ts";

const HOUR = 3_600;

describe("hearth live", { skip: noHass }, () => {
  let hass, cable, live, sensors, assistPort, silentSince;
  /** How many events the sensors have had. */
  let events;

  const started = [];
  function start(folder = scratch("live"), ...flags) {
    started.push(new Live(cable.url, hass.token, folder, ...flags));
    return started.at(-1).connected();
  }

  const startWithAssist = () => start(scratch("live"), "--assist-port", String(assistPort));
  const logged = () => live.rows().filter(([, sensor]) => sensor !== "hearth.feed");
  const shows = (name, state) =>
    eventually(`${name} is ${state}`, async () => (await hass.state(`sensor.hearth_${name}`)) === state);
  const notified = (pattern) =>
    eventually(String(pattern), async () => (await hass.notifications()).some((text) => pattern.test(text)));
  const falls = () => hass.alerts.filter((alert) => alert.kind === "no_movement").length;

  async function move(...entities) {
    for (const entity of entities) await hass.pulse(entity);
    events += 2 * entities.length;
  }

  /** One more event shows that all before it have arrived. */
  async function assertEachEventIsLoggedOnce() {
    const before = Date.now();
    await move(sensors[0]);
    const isNew = ([time, , value]) => Date.parse(time) >= before && value === "0";
    await eventually("the last event", () => logged().some(isNew));
    assert.equal(logged().length, events);
  }

  function editState(folder, change) {
    const state = JSON.parse(readFileSync(`${folder}/state.json`, "utf8"));
    change(state);
    writeFileSync(`${folder}/state.json`, JSON.stringify(state));
  }

  async function say(text, fields = {}) {
    const answer = await hass.ask("conversation/process", { text, agent_id: "conversation.hearth", ...fields });
    return { ...answer, speech: answer.response.speech.plain.speech };
  }

  before(async () => {
    hass = await Hass.create();
    sensors = await furnish(hass);
    silentSince = Date.now() / 1e3 - 3 * HOUR;
    const history = restlessDays(sensors, 9, silentSince);
    await hass.backdate(history);
    [events, cable, assistPort] = [history.length, await Cable.to(hass.port), await freePort()];
  });
  after(async () => {
    for (const each of started) await each.end();
    await hass.stop();
  });

  test("it learns from the history, publishes, and sends an alert as a notification and an event", async () => {
    live = await startWithAssist();
    await shows("wellbeing", "alert");
    await notified(/^Hearth: No movement: At \d\d:\d\d: No movement for/);
    assert.deepEqual([falls(), logged().length], [1, events]);
    await eventually("a marker", () => hass.state("sensor.hearth_movement"));
    assert.notEqual(await hass.state("sensor.hearth_activity"), "unknown");
    assert.equal(JSON.parse(hearth("inspect", "live/log", "--json")).events, events);
  });

  test("a second service is kept out of the folder", async () => {
    await assert.rejects(start(), /another `hearth live` is using this folder/);
  });

  test("the same silence, while it was cut off, is an outage and no fall", async () => {
    const folder = scratch("cut-off");
    mkdirSync(folder);
    writeFileSync(`${folder}/state.json`, readFileSync(scratch("live/state.json")));
    await live.end();
    const heard_until = Math.round(silentSince * 1e6);
    editState(folder, (state) => Object.assign(state, { heard_until, alerts_from: "2000-01-01T00:00", sent: [] }));
    await hass.rest("/api/states/sensor.hearth_wellbeing", undefined, "DELETE");
    live = await start(folder);
    await shows("wellbeing", "normal");
    assert.deepEqual([falls(), hass.alerts.at(-1).kind], [1, "no_data"]);
    // Its log says so too, to whatever reads it later.
    hearth("train", "live/log", "-o", "live.hearth");
    assert.match(hearth("alerts", "live.hearth", "cut-off/log"), /^\{[^\n]*"kind":"no_data"[^\n]*\n$/);
  });

  test("after kill -9 and a torn line, no event is lost or doubled, and no alert repeats", async () => {
    await live.end();
    appendFileSync(`${scratch("live/log")}/${readdirSync(scratch("live/log")).sort().at(-1)}`, "2026-01-0");
    live = await startWithAssist();
    await shows("wellbeing", "alert");
    await live.end();
    await move(...sensors);
    live = await startWithAssist();
    await assertEachEventIsLoggedOnce();
    await shows("wellbeing", "normal");
    await shows("presence", "home");
    assert.equal(falls(), 1);
  });

  test("what happens while the connection is down is fetched when it is back", async () => {
    cable.cut();
    await move(...sensors);
    cable.isCut = false;
    await live.connected(2);
    await assertEachEventIsLoggedOnce();
  });

  test("an hour's absence is told, even if the history fills it", async () => {
    await live.end();
    editState(scratch("live"), (state) => Object.assign(state, { heard_until: (Date.now() - HOUR * 1e3) * 1e3 }));
    live = await startWithAssist();
    await notified(/cut off from Home Assistant/);
    await assertEachEventIsLoggedOnce();
    assert.equal(falls(), 1);
  });

  test("after Home Assistant restarts, the sensors return and its restated states are no events", async () => {
    await hass.stop();
    await hass.start();
    await shows("wellbeing", "normal");
    await assertEachEventIsLoggedOnce();
    assert.doesNotMatch((await hass.notifications()).join(), /Hearth/);
  });

  test("a renamed sensor keeps its name in the log, whether or not Hearth was running", async () => {
    const first = sensors[0];
    for (const [name, isRunning] of Object.entries({ cooking: true, galley: false })) {
      if (!isRunning) await live.end();
      await hass.update(sensors[0], { new_entity_id: `binary_sensor.${name}` });
      sensors[0] = `binary_sensor.${name}`;
      await eventually("the new name", () => hass.state(sensors[0]));
      if (!isRunning) live = await startWithAssist();
      await assertEachEventIsLoggedOnce();
      assert.equal(logged().at(-1)[1], first);
    }
  });

  test("when the sensor that saw her last is unavailable or removed, there is no data until she is seen", async () => {
    await hass.set(sensors[0], "unavailable");
    await shows("wellbeing", "no_data");
    await move(sensors[3]);
    await shows("wellbeing", "normal");
    await hass.rest(`/api/states/${sensors[3]}`, undefined, "DELETE");
    await shows("wellbeing", "no_data");
    await assertEachEventIsLoggedOnce();
    await shows("wellbeing", "normal");
  });

  test("a full disk is told once, and the log catches up", { skip: !onPath("prlimit") && "no prlimit" }, async () => {
    const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${live.process.pid}`, `--fsize=${bytes}:`]);
    limitFiles(10);
    await move(sensors[1], sensors[2]);
    await notified(/disk cannot be written/);
    assert.ok(logged().length < events);
    limitFiles("unlimited");
    await assertEachEventIsLoggedOnce();
    assert.equal(live.stderr.match(/kept in memory/g).length, 1);
  });

  test("when the home's clock is moved by hours, no event is lost and nothing is raised", async () => {
    const alerts = hass.alerts.length;
    await live.end();
    await hass.ask("config/core/update", { time_zone: "Atlantic/Cape_Verde" });
    await move(sensors[1]);
    live = await startWithAssist();
    await assertEachEventIsLoggedOnce();
    assert.match(logged().at(-1)[0], /-01:00$/);
    assert.equal(hass.alerts.length, alerts);
  });

  test("as Assist's agent it knows the speaker's room, asks which, and declines", async () => {
    await hass.integrate("wyoming", { host: "127.0.0.1", port: assistPort });
    await eventually("the agent", () => hass.state("conversation.hearth"));
    const device_id = await hass.place("switch.ac", "bedroom");
    await say("lights on", { device_id });
    assert.equal(await hass.state("light.bed_light"), "on");

    const question = await say("turn off the light");
    assert.equal(question.continue_conversation, true);
    await say("the bed light", { conversation_id: question.conversation_id });
    assert.equal(await hass.state("light.bed_light"), "off");
    assert.equal((await say("don't turn on the bed light")).response.response_type, "error");
    assert.equal(await hass.state("light.bed_light"), "off");
  });

  test("a waiting command outlasts a crash, and one that would be late is told and not run", async () => {
    await say("turn on the bed light in 5 seconds");
    await say("turn off the ceiling lights in 10 minutes");
    await live.end();
    editState(scratch("live"), ({ waiting }) =>
      Object.assign(waiting[1], { due_seconds: waiting[1].due_seconds - HOUR }),
    );
    live = await startWithAssist();
    await eventually("the light", async () => (await hass.state("light.bed_light")) === "on");
    await notified(/not done: Ceiling Lights: turn off/);
    assert.equal(await hass.state("light.ceiling_lights"), "on");
  });

  test("a stopped service leaves no sensor saying that all is well", async () => {
    await live.end("SIGTERM");
    assert.deepEqual([live.process.exitCode, await hass.state("sensor.hearth_wellbeing")], [0, "unavailable"]);
    assert.ok(live.rows().every(([, sensor]) => !sensor.startsWith("sensor.hearth_")));
  });

  test("on another address, the Assist port hears only Home Assistant's, and drops a silent caller", async () => {
    live = await start(scratch("live"), "--assist-port", String(assistPort), "--assist-host", "127.0.0.2");
    async function answerTo(localAddress, message) {
      const socket = connect({ host: "127.0.0.2", port: assistPort, localAddress });
      let answer = "";
      socket.on("data", (text) => (answer += text)).on("error", () => {});
      socket.write(message);
      await new Promise((resolve) => socket.on("close", resolve));
      return answer;
    }
    const asking = '{"type":"describe"}\n';
    const answers = await Promise.all([
      answerTo("127.0.0.1", asking),
      answerTo("127.0.0.3", asking),
      answerTo("127.0.0.1", "{"),
    ]);
    assert.deepEqual(
      answers.map((answer) => answer.includes('"hearth"')),
      [true, false, false],
    );
    await live.end();
  });

  test("a rejected token ends the service at once", async () => {
    const direct = await Cable.to(hass.port);
    live = new Live(direct.url, "not-the-token", scratch("rejected"));
    await once(live.process, "close");
    assert.deepEqual([live.process.exitCode, direct.connections], [3, 1]);
    assert.match(live.stderr, /rejected the token/);
  });
});
