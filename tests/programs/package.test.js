import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { codeBlocks } from "../support/docs.js";
import { hearth, launch, root, scratch, serve } from "../support/world.ts";

const run = (program, ...args) => execFileSync(program, args, { cwd: scratch(), encoding: "utf8" });
const tool = (name) => `${root}/node_modules/.bin/${name}`;
writeFileSync(scratch("package.json"), '{"type": "module"}');
run("npm", "install", "--offline", `${root}/out/hearth-lab-0.1.0.tgz`);
hearth("simulate", "--home", "studio", "--days", "15", "-o", "home.csv");
hearth("simulate", "--home", "studio", "--days", "1", "--to", "jsonl", "-o", "today.jsonl");

test("the manual's examples pass tsc --strict, and run in Node from the packed tarball", () => {
  const outputs = codeBlocks("docs/embedding.md", "ts").map((code, index) => {
    writeFileSync(scratch(`example${index}.ts`), code);
    run(
      tool("tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "esnext",
      "--typeRoots",
      `${root}/node_modules/@types`,
      "--types",
      "node",
      `example${index}.ts`,
    );
    return run("node", `example${index}.js`).trim().split("\n");
  });
  assert.deepEqual(outputs[0], ["turnOn|Lamp|*|*|*|Study|*", "adjustDown|Lamp|brightness|*|*|Study|*", "[ 0 ]"]);
  assert.deepEqual(outputs[1], ["light.turn_on [ 'light.desk' ]", "on", "light.turn_off"]);
  hearth("train", "home.csv", "-o", "model");
  const expected = hearth("predict", "model", "today.jsonl")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",")[3]);
  assert.deepEqual(outputs[2], ["no_movement [ 'hob' ]"]);
  assert.deepEqual(outputs[3], [...expected, "false"]);
});

test("errors are Errors", async () => {
  const { Log, Model, Monitor, parse } = await import(scratch("node_modules/hearth-lab/index.js"));
  const model = Model.load(Model.train(new Log([{ name: "a", content: "2011-06-15 10:00:00 M1 ON Sleep" }])).save());
  for (const [fails, message] of [
    [() => new Log([{ name: "empty.csv", content: "" }]), /empty.csv: the file is empty/],
    [() => Model.load(new Uint8Array(3)), /not a Hearth model/],
    [() => new Monitor(model).predict({}), /time_stamp/],
    [() => new Monitor(model).endDay(), /7 are needed/],
    [() => new Monitor(model).takeIn({ time: "noon", sensor: "M1", value: true }), /"noon" is not a date/],
    [() => new Monitor(model).takeIn({ time: new Date(), sensor: "M2", value: true }), /needs a kind/],
    [() => new Monitor(model.save()), /not a saved Hearth monitor/],
    [() => parse("lamp on", { home: {} }), /not a home file/],
    [() => parse(7), /must be a string/],
  ]) {
    assert.throws(fails, (error) => error instanceof Error && message.test(error.message));
  }
});

test("a Monitor closes its own days, reads a Date on this system's clock, and learns what is fine", async () => {
  const { Log, Model, Monitor } = await import(scratch("node_modules/hearth-lab/index.js"));
  const monitor = new Monitor(Model.train(new Log([{ name: "home.csv", content: readFileSync(scratch("home.csv")) }])));
  assert.equal(monitor.today, null);
  monitor.takeIn({ time: new Date(2025, 2, 3, 12), sensor: "hob", value: 1, kind: "item" });
  const { raised, days } = monitor.setConnected("2025-03-04T00:30", false);
  assert.deepEqual([raised[0].since, days.length], ["2025-03-03T12:00:00", 1]);
  assert.match(days[0].report.summary, /^Please check/);
  assert.equal(monitor.tick("2025-03-04T01:00").raised[0].kind, "no_data");
  assert.deepEqual([monitor.markFine(raised[0]), monitor.alerts[0].is_fine], [true, true]);
});

for (const entry of ["index.js", "parser.js"]) {
  test(`${entry}: an Assistant holds a conversation, and refuses bad input`, async () => {
    const { Assistant } = await import(scratch(`node_modules/hearth-lab/${entry}`));
    const file = `${root}/crates/core/tests/fixtures/home-v1.json`;
    const assistant = new Assistant(JSON.parse(readFileSync(file, "utf8")));
    const before = assistant.home;
    const answer = assistant.ask("turn on the light", { from: "Galley" });
    assert.deepEqual(
      answer,
      JSON.parse(hearth("ask", "turn on the light", "--home", file, "--from", "Galley", "--json")),
    );
    assert.deepEqual(assistant.home, before);
    assistant.carryOut(answer.calls[0]);
    assert.match(assistant.ask("is the ceiling light on?").reply, /^Yes/);
    assistant.home = before;
    assert.match(assistant.ask("is the ceiling light on?").reply, /^No/);

    assistant.ask("turn it on in a minute");
    assert.deepEqual([assistant.pass(59), assistant.waiting[0].after_seconds], [[], 1]);
    assert.deepEqual([assistant.pass(1)[0].service, assistant.waiting], ["light.turn_on", []]);

    for (const [fails, message] of [
      [() => new Assistant(), /neither a home file/],
      [() => assistant.ask(7), /must be a string/],
      [() => assistant.ask("lights on", { from: "Moon" }), /no room "Moon"/],
      [() => assistant.carryOut({}), /service/],
      [() => assistant.pass(-1), /whole number/],
    ]) {
      assert.throws(fails, (error) => error instanceof Error && message.test(error.message));
    }
  });
}

test("resolve counts every device of a version 2 home", async () => {
  const { resolve } = await import(scratch("node_modules/hearth-lab/parser.js"));
  const devices = ["lock", "light"].map((kind) => ({ name: kind, kind, room: "Porch" }));
  const home = { hearth_home: 2, rooms: [{ name: "Porch" }], devices };
  assert.deepEqual(resolve("porch light on", { home })[0].devices, [1]);
});

test("the parser's entry is within 250 KB gzipped", () => {
  const files = ["parser.js", "bind.js", "load.js", "wasm/parser.js", "wasm/parser_bg.wasm"];
  const sizes = files.map((name) => gzipSync(readFileSync(scratch(`node_modules/hearth-lab/${name}`))).length);
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(bytes <= 250e3, `${bytes} bytes`);
});

test("it works in a Vite page", async (t) => {
  writeFileSync(scratch("index.html"), '<script type="module" src="./page.ts"></script>');
  writeFileSync(
    scratch("page.ts"),
    `import { Log } from "hearth-lab";
     import { parse } from "hearth-lab/parser";
     const log = new Log([{ name: "a", content: "2011-06-15 10:00:00 M1 ON" }]);
     document.body.textContent = parse("ac on").output + " " + log.report.events;`,
  );
  run(tool("vite"), "build", "--base", "./", "--logLevel", "error");
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(await serve(scratch("dist")));
  await page.getByText("turnOn|AC|*|*|*|*|* 1").waitFor();
});
