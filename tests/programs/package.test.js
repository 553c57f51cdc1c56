import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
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
  hearth("train", "home.csv", "-o", "model");
  const expected = hearth("predict", "model", "today.jsonl")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",")[3]);
  assert.deepEqual(outputs[1], [...expected, "false"]);
});

test("errors are Errors", async () => {
  const { Log, Model, Monitor, parse } = await import(scratch("node_modules/hearth-lab/index.js"));
  const model = Model.load(Model.train(new Log([{ name: "a", content: "2011-06-15 10:00:00 M1 ON Sleep" }])).save());
  for (const [fails, message] of [
    [() => new Log([{ name: "empty.csv", content: "" }]), /empty.csv: the file is empty/],
    [() => Model.load(new Uint8Array(3)), /not a Hearth model/],
    [() => new Monitor(model).predict({}), /time_stamp/],
    [() => new Monitor(model).endDay(), /14 are needed/],
    [() => parse("lamp on", { home: {} }), /not a home file/],
    [() => parse(7), /must be a string/],
  ]) {
    assert.throws(fails, (error) => error instanceof Error && message.test(error.message));
  }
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
