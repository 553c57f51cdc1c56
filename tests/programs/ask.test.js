import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { attempt, hearth, scratch } from "../support/world.ts";

const snapshot = JSON.stringify({
  areas: [{ name: "Study", aliases: ["den"] }, { name: "Kitchen" }],
  entities: [
    { entity_id: "light.desk", name: "Desk Lamp", area: "Study", state: "off" },
    { entity_id: "light.counter", name: "Counter Lamp", area: "Kitchen", state: "off" },
  ],
});
writeFileSync(scratch("snapshot.json"), snapshot);

const ask = (args, input) => attempt(["ask", "--home", "snapshot.json", ...args], input);

function converse(...sentences) {
  const { status, stdout } = ask(["--json"], sentences.join("\n"));
  assert.equal(status, 0);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("a request gives its calls, as JSON or readably, and leaves the file alone", () => {
  const { status, reply, calls } = JSON.parse(ask(["set the desk lamp to 30%", "--json"]).stdout);
  assert.equal(status, "done");
  assert.deepEqual(calls, [{ service: "light.turn_on", entity_id: ["light.desk"], data: { brightness_pct: 30 } }]);
  assert.equal(ask(["set the desk lamp to 30%"]).stdout, `${reply}\n  light.turn_on light.desk brightness_pct=30\n`);
  assert.match(ask(["turn on the desk lamp in ten minutes"]).stdout, /light.desk \(after 600 s\)\n$/);
  assert.equal(readFileSync(scratch("snapshot.json"), "utf8"), snapshot);
});

test("declining fails plainly, but not with --json", () => {
  assert.equal(ask(["don't turn on the desk lamp"]).status, 1);
  const { status, stdout } = ask(["don't turn on the desk lamp", "--json"]);
  assert.deepEqual([status, JSON.parse(stdout).status, JSON.parse(stdout).calls], [0, "declined", []]);
});

test("a conversation follows up, and remembers what was done and what waits", () => {
  const answers = converse(
    "turn on the lamp",
    "the desk lamp",
    "turn it off in an hour",
    "is the desk lamp on?",
    "",
    "cancel the timer",
  );
  assert.deepEqual(
    answers.map((answer) => answer.status),
    ["unclear", "done", "done", "answered", "declined", "done"],
  );
  assert.match(answers[3].reply, /^Yes/);
  assert.deepEqual(answers[5].cancelled[0].entity_id, ["light.desk"]);
});

test("--from takes a room's name or alias in any case, and no other word", () => {
  for (const room of ["Study", "STUDY", "Den"]) {
    assert.match(ask(["turn on the light", "--from", room]).stdout, /light.turn_on light.desk\n$/);
  }
  const { status, stderr } = ask(["turn on the light", "--from", "Moon", "--json"]);
  assert.equal(status, 1);
  assert.match(stderr, /snapshot.json: .*no room "Moon".*Kitchen, Study/);
});

test("a bad home is named, with the line and the cause", () => {
  for (const [content, message] of [
    ['{"entities": [\n{"entity_id": "light.a", "state": "on"}]}', /bad.json: .*missing field `name` at line 2/],
    ['{"hearth_home": 1,\n"rooms": [}', /bad.json: .* at line 2/],
  ]) {
    writeFileSync(scratch("bad.json"), content);
    const { status, stderr } = attempt(["ask", "lights on", "--home", "bad.json", "--json"]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test("a version 2 home file serves ask, parse --home and --rooms", () => {
  const home = {
    hearth_home: 2,
    rooms: [{ name: "Porch", area: { x: 0, y: 0, width: 2, height: 2 } }],
    sensors: [{ name: "M1", kind: "motion", at: { x: 1, y: 1 } }],
    devices: [
      { name: "Front Door", kind: "lock", room: "Porch", state: "unlocked" },
      { name: "Light", kind: "light", room: "Porch" },
    ],
  };
  writeFileSync(scratch("v2.json"), JSON.stringify(home));
  writeFileSync(scratch("log.txt"), "2011-06-15 10:00:00 M1 ON");
  const json = (...args) => JSON.parse(hearth(...args, "--json"));
  assert.equal(json("ask", "lock the front door", "--home", "v2.json").calls[0].service, "lock.lock");
  assert.deepEqual(json("parse", "porch light on", "--home", "v2.json").reach[0].devices, [1]);
  assert.equal(json("inspect", "log.txt", "--rooms", "v2.json").sensor_list[0].room, "Porch");
});
