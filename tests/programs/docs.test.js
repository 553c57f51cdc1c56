import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { test } from "node:test";
import { codeBlocks, pages } from "../support/docs.js";
import { binary, hearth, root, scratch } from "../support/world.ts";

const env = { ...process.env, PATH: dirname(binary) + delimiter + process.env.PATH };
const run = (command) =>
  execFileSync("bash", ["-e", "-c", command], {
    cwd: scratch(),
    env,
    encoding: "utf8",
    maxBuffer: 1 << 30,
    stdio: "pipe",
  });
symlinkSync(`${root}/examples`, scratch("examples"));
copyFileSync(`${root}/crates/core/tests/fixtures/cases.jsonl`, scratch("commands.jsonl"));

test("each --help has an example that runs", () => {
  run("hearth simulate --days 15 --layout flat.json > flat.csv");
  for (const [, command] of hearth("--help").matchAll(/^ {2}([a-z]+) {2,}/gm)) {
    if (command === "help") continue;
    const example = hearth(command, "--help").match(/Example:\n +(.*)/)[1];
    // A server does not end; serve.test.js and live.test.js run them.
    if (!["serve", "live"].includes(command)) run(example);
  }
});

for (const page of pages) {
  test(`${page}: its links lead somewhere, and its commands print what it shows`, () => {
    for (const [, target] of readFileSync(`${root}/${page}`, "utf8").matchAll(/\]\((?!http)([^)#]+)/g)) {
      assert.ok(existsSync(resolve(root, dirname(page), target)), target);
    }
    for (const home of codeBlocks(page, "json")) writeFileSync(scratch("home.json"), home);
    for (const step of codeBlocks(page, "console").flatMap((block) => block.split(/^\$ /m).slice(1))) {
      const [command, ...shown] = step.trim().split("\n");
      const [beforeEllipsis] = shown.join("\n").split("…");
      assert.ok(run(command).startsWith(beforeEllipsis), command);
    }
  });
}
