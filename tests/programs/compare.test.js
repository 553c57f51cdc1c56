import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { before, test } from "node:test";
import { attempt, hearth, scratch } from "../support/world.ts";

const read = (name) => readFileSync(scratch(name), "utf8");
const words = (text) => text.split(" ");
const compared = (flags) => JSON.parse(hearth("eval", "--json", ...words(flags)));
const method = ({ homes }, name) => homes[0].methods.find((each) => each.method === name);
const rowsOf = (name) => read(name).trim().split("\n");

before(() => {
  hearth(...words("simulate --home studio --days 4 -o studio.csv"));
  hearth(...words("simulate --home house --days 4 -o house.csv"));
});

test("the split gives the plain scores, and a log scored against itself is perfect", () => {
  const plain = compared("studio.csv");
  const both = compared("studio.csv --predictions studio.csv");
  assert.equal(method(both, "hearth").by_event.macro_f1, plain.macro_f1);
  assert.deepEqual(method(both, "window_forest").by_event, plain.baselines.window_forest);

  const { by_event, by_time, segments, lead_over_hearth } = method(both, "studio");
  assert.deepEqual([by_event.macro_f1, by_time.macro_f1, both.homes[0].mismatches], [1, 1, []]);
  assert.equal(segments.missed + segments.fragmented + segments.merged + segments.late, 0);
  assert.equal(lead_over_hearth.macro_f1, 1 - plain.macro_f1);
  assert.ok(lead_over_hearth.interval[0] > 0 && method(both, "majority").lead_over_hearth.interval[1] < 0);
});

test("with one home, each file's scores also stand under its name, beside Hearth's own", () => {
  const plain = compared("studio.csv");
  const { stdout, stderr } = attempt(words("eval studio.csv --json --predictions studio.csv"));
  const { macro_f1, baselines, predictions } = JSON.parse(stdout);
  assert.deepEqual([macro_f1, baselines, predictions.studio.macro_f1], [plain.macro_f1, plain.baselines, 1]);
  assert.match(stderr, /studio.csv: every answer is the true label/);
});

test("predictions that are given as a log are refused", () => {
  writeFileSync(scratch("lazy.csv"), read("studio.csv").replaceAll(",cook", ",relax"));
  assert.match(attempt(words("eval studio.csv lazy.csv")).stderr, /error: lazy.csv has the events of studio.csv/);
});

test("an untidy file of predictions scores as a clean one", () => {
  const [, ...rows] = rowsOf("studio.csv");
  const untidy = rows.map((row) => {
    const [time, sensor, , activity] = row.split(",");
    return `"${activity.toUpperCase()}"; ${sensor.toLowerCase()} ;${time.replace(" ", "T")}`;
  });
  const text = `\uFEFF${["My method, first try", "Prediction;Sensor;Time", "", ...untidy, ";;"].join("\r\n")}`;
  writeFileSync(scratch("untidy.csv"), text, "utf16le");
  const scores = compared("studio.csv --predictions untidy.csv");
  assert.deepEqual([method(scores, "untidy").by_event.accuracy, scores.homes[0].mismatches], [1, []]);
});

test("rows that do not line up are reported by line, and their events count as wrong", () => {
  const [header, ...rows] = rowsOf("studio.csv");
  const [first, second, third, ...rest] = rows.filter((row) => !row.endsWith(",")).reverse();
  const faulty = [first.replace(/^\d{4}/, "1999"), second.replace(/\w+$/, "juggle"), third, third, "soon,M1,1,eat"];
  writeFileSync(scratch("faulty.csv"), [header, ...faulty, ...rest.reverse()].join("\r\n"));
  const { stdout, stderr } = attempt(words("eval studio.csv --json --predictions faulty.csv"));
  assert.match(stderr, /faulty.csv, line 2: the log has no event at 1999/);
  assert.match(stderr, /faulty.csv, line 3: "juggle" is not one of the activities/);
  assert.match(stderr, /faulty.csv, line 5: .* an earlier row has answered it/);
  assert.match(stderr, /faulty.csv, line 6: "soon" is not a date/);
  assert.match(stderr, /faulty.csv: 1 test event\(s\) have no row/);
  const scores = JSON.parse(stdout);
  const events = scores.homes[0].scored_events;
  assert.equal(method(scores, "faulty").by_event.accuracy, (events - 2) / events);
  assert.equal(method(scores, "faulty").unanswered, 2);

  writeFileSync(scratch("bare.csv"), "cook\neat\n");
  assert.match(attempt(words("eval studio.csv --predictions bare.csv")).stderr, /bare.csv: line 1: no column/);
  writeFileSync(scratch("titled.csv"), "My method\n\ndatetime,sensor\n");
  assert.match(attempt(words("eval studio.csv --predictions titled.csv")).stderr, /titled.csv: line 3: no column/);
  writeFileSync(scratch("elsewhen.csv"), `${header}\n\n${first.replace(/\.\d+/, "")}`);
  const cut = attempt(words("eval studio.csv --predictions elsewhen.csv")).stderr;
  assert.match(cut, /line 3: .* give times in full.*no row lines up/s);
});

test("leaving one day out tests every day, and rolling origin all but the first third", () => {
  const testDays = (protocol) => compared(`studio.csv --protocol ${protocol}`).homes[0].test_days;
  assert.deepEqual(["rolling", "leave-one-day-out"].map(testDays), [2, 4]);
});

test("two homes are kept apart, and two parts of one are joined", () => {
  const { homes } = compared("studio.csv house.csv");
  assert.deepEqual(
    homes.map(({ home, methods }) => [home, methods[0].by_event.macro_f1]),
    ["studio", "house"].map((home) => [home, compared(`${home}.csv`).macro_f1]),
  );
  const [header, ...rows] = rowsOf("studio.csv");
  writeFileSync(scratch("early.csv"), [header, ...rows.slice(0, 5000), ""].join("\n"));
  writeFileSync(scratch("late.csv"), [header, ...rows.slice(5000), ""].join("\n"));
  assert.deepEqual(compared("early.csv late.csv"), compared("studio.csv"));
});

test("a home is recognised from another by the places of its sensors", () => {
  const places = { cook: "kitchen", sleep: "bedroom", personal_hygiene: "bathroom" };
  const write = (name, year, sensorIn) => {
    const rows = Array.from({ length: 240 }, (_, at) => {
      const [activity, place] = Object.entries(places)[Math.floor(at / 20) % 3];
      const time = new Date(Date.UTC(year, 0, 1, 0, 10 * at)).toISOString().slice(0, 19);
      return `${time},${sensorIn(place)},${at % 2 ? "OFF" : "ON"},${activity}\n`;
    });
    writeFileSync(scratch(name), `datetime,sensor,value,activity\n${rows.join("")}`);
  };
  write("a.csv", 2020, (place) => `${place}_motion`);
  write("b.csv", 2011, (place) => `motion_in_${place}`);
  for (const { methods } of compared("a.csv b.csv --homes each --protocol leave-one-home-out").homes) {
    assert.ok(methods[0].by_event.accuracy > 0.9);
  }
  assert.match(attempt(words("eval a.csv --protocol leave-one-home-out")).stderr, /needs two homes/);
});

test("an export says how it was made, and keeps a name as text", () => {
  writeFileSync(scratch("=a&b|c.csv"), read("studio.csv"));
  hearth("eval", "studio.csv", "--export", "paper", "--predictions", "=a&b|c.csv");
  for (const file of ["scores.csv", "scores.md", "scores.tex", "answers-studio.csv"]) {
    assert.match(read(`paper/${file}`), /\d+\.\d+\.\d+,( seed )?5[,:] ?hearth eval studio.csv --export paper/);
  }
  assert.match(read("paper/scores.csv"), /^studio,'=a&b\|c,0,1.0,/m);
  assert.match(read("paper/scores.md"), /\| =a\\&b\\\|c +\| 0 +\| 1.000/);
  assert.match(read("paper/scores.tex"), /^studio & =a\\&b.*c & 0 & 1.000/m);

  const [, header, ...rows] = rowsOf("paper/answers-studio.csv").map((row) => row.split(","));
  const firstChance = header.indexOf("p_sleep");
  const right = rows.filter((row) => row[header.indexOf("truth")] === row[header.indexOf("hearth")]);
  assert.equal(right.length / rows.length, compared("studio.csv").accuracy);
  for (const row of rows) {
    assert.ok(Math.abs(row.slice(firstChance).reduce((sum, chance) => sum + Number(chance), -1)) < 0.01);
  }
});
