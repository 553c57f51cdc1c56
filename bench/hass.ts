/** Beside a real Home Assistant: Assist's round trip, the cost of `hearth live`, and a long history. */

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, freePort, furnish, Hass, restlessDays } from "../tests/support/hass.ts";
import { Live } from "../tests/support/live.ts";
import { scratch } from "../tests/support/world.ts";
import { quantile, table } from "./report.ts";

const ENTITIES = 2_000;
const HISTORY_ROWS = 1_000_000;
const HISTORY_DAYS = 30;
const BUSY_SECONDS = 60;
const CHANGES_PER_SECOND = 20;
const TICKS_PER_SECOND = 100;
const AGENTS = { Hearth: "conversation.hearth", "Home Assistant's own": "conversation.home_assistant" };

const [BED, CEILING, BLIND, FAN] = ["light.bed_light", "light.ceiling_lights", "cover.hall_window", "fan.ceiling_fan"];
const AT_REST = { [BED]: "off", [CEILING]: "off", [FAN]: "off", [BLIND]: "closed" };
/** Model-written, before either agent was run. Each is said in the bedroom, with the devices that it should move. */
const SENTENCES: [string, string[]][] = [
  ["turn on the bed light", [BED]],
  ["turn on old faithful", [BED]],
  ["turn on the lights", [BED]],
  ["turn on the lights in the snug", [CEILING]],
  ["set the ceiling lights to 40%", [CEILING]],
  ["make the bed light red", [BED]],
  ["turn on the ceiling fan", [FAN]],
  ["set the ceiling fan to 50%", [FAN]],
  ["open the hall window", [BLIND]],
  ["turn on the lights on the ground floor", [CEILING]],
  ["turn on the bed light and the ceiling fan", [BED, FAN]],
  ["um, dim the den lights to twenty five percent", [CEILING]],
  ["could you put the bed light on for me", [BED]],
  ["it's too dark in here", [BED]],
  ["switch on the ceiling fan and open the hall window", [FAN, BLIND]],
  ["don't turn on the bed light", []],
  ["is the bed light on?", []],
  ["turn on the bed light and the piano", []],
  ["turn on the bed light when I get home", []],
  ["turn on the attic light", []],
];

const hass = await Hass.create();
const sensors = await furnish(hass);
const everySeconds = (HISTORY_DAYS * 86_400) / (HISTORY_ROWS / 2);
await hass.backdate(restlessDays(sensors, HISTORY_DAYS, Date.now() / 1e3 - 60, everySeconds));

const meter = (index: number, value: number) =>
  hass.set(`sensor.meter_${index}`, String(value), { friendly_name: `Meter ${index}`, unit_of_measurement: "W" });
const meters = ENTITIES - (await hass.ask("get_states")).length;
for (let index = 0; index < meters; index++) await meter(index, 0);

const [port, started] = [await freePort(), performance.now()];
const live = await new Live(hass.url, hass.token, scratch("live"), "--assist-port", String(port)).connected();
const importSeconds = (performance.now() - started) / 1e3;
const proc = (name: string) => readFileSync(`/proc/${live.process.pid}/${name}`, "utf8");
const megabytes = (field: string) =>
  `${(Number(proc("status").match(`${field}:\\s+(\\d+)`)?.[1]) / 1024).toFixed(0)} MB`;

function cpuSeconds(): number {
  const [user, system] = proc("stat").split(" ").slice(13, 15).map(Number);
  return (user + system) / TICKS_PER_SECOND;
}

await sleep(2_000);
const [cpuBefore, busyFrom] = [cpuSeconds(), performance.now()];
for (let change = 0; change < BUSY_SECONDS * CHANGES_PER_SECOND; change++) {
  await meter(change % meters, change + 1);
  if (change % (5 * CHANGES_PER_SECOND) === 0) await hass.pulse(sensors[change % 3]);
  await sleep(Math.max(0, busyFrom + (change * 1e3) / CHANGES_PER_SECOND - performance.now()));
}
const share = (cpuSeconds() - cpuBefore) / ((performance.now() - busyFrom) / 1e3);
table(
  [`\`hearth live\` with ${ENTITIES} entities`, "Measured"],
  [
    [`${live.rows().length} rows of history: fetched, logged and learnt in`, `${importSeconds.toFixed(0)} s`],
    ["Memory at its peak, and while following", `${megabytes("VmHWM")}, ${megabytes("VmRSS")}`],
    [`Share of a core, at ${CHANGES_PER_SECOND} changes a second`, `${(100 * share).toFixed(1)}%`],
  ],
);

await hass.integrate("wyoming", { host: "127.0.0.1", port });
await eventually("the agent", () => hass.state(AGENTS.Hearth));
const device_id = await hass.place("switch.ac", "bedroom");

/** The milliseconds of the round trip, and the devices that were told to move. */
async function say(text: string, agent_id: string): Promise<[number, string[]]> {
  for (const [entity, state] of Object.entries(AT_REST)) await hass.set(entity, state);
  const before = performance.now();
  await hass.ask("conversation/process", { text, agent_id, device_id });
  const milliseconds = performance.now() - before;
  const moved = [];
  for (const [entity, state] of Object.entries(AT_REST)) if ((await hass.state(entity)) !== state) moved.push(entity);
  if (moved.includes(BLIND))
    await hass.ask("call_service", { domain: "cover", service: "stop_cover", target: { entity_id: BLIND } });
  return [milliseconds, moved];
}

const rows = [];
for (const [name, agent] of Object.entries(AGENTS)) {
  // The first sentence loads an agent's tables.
  await say("what is on", agent);
  const times: number[] = [];
  const tally = { right: 0, missed: 0, wrong: 0 };
  for (const [text, expected] of SENTENCES) {
    const [milliseconds, moved] = await say(text, agent);
    const isRight = moved.toSorted().join() === expected.toSorted().join();
    tally[isRight ? "right" : moved.length === 0 ? "missed" : "wrong"]++;
    times.push(milliseconds);
  }
  rows.push([name, ...Object.values(tally), ...[0.5, 0.9].map((at) => `${quantile(times, at).toFixed(0)} ms`)]);
}
table(["Assist's agent", "Right", "Missed", "Wrong", "Median round trip", "90th percentile"], rows);
await live.end();
await hass.stop();
