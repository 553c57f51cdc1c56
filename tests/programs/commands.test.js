import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { promisify } from "node:util";
import OpenAI from "openai";
import { attempt, binary, hearth, listen, root, scratch } from "../support/world.ts";

const cases = `${root}/crates/core/tests/fixtures/cases.jsonl`;
const lines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const results = (folder) => lines(readFileSync(scratch(`${folder}/eval_results.jsonl`), "utf8"));

const server = spawn(binary, ["serve", "--port", "0"]);
after(() => server.kill());
const baseURL = String(await once(createInterface(server.stderr), "line")).match(/http:\S+/)[0];

test("parse: declining fails plainly, but not with --json", () => {
  const declined = attempt(["parse", "don't dim the lights"]);
  assert.deepEqual([declined.status, declined.stdout], [1, ""]);
  const { status, stdout } = attempt(["parse", "--json"], "lamp on\n\nis it on\n");
  assert.deepEqual(
    [status, lines(stdout).map((row) => [row.output, row.problems.length])],
    [
      0,
      [
        ["turnOn|Lamp|*|*|*|*|*", 0],
        ["", 1],
        ["", 1],
      ],
    ],
  );
  const home = `${root}/crates/core/tests/fixtures/home-v1.json`;
  assert.deepEqual(JSON.parse(hearth("parse", "--json", "--home", home, "galley lights on")).reach[0].devices, [0]);
});

test("score writes both files, and filters by category", () => {
  assert.match(hearth("score", cases, "--out", "some", "--category", "scene,floor"), /overall +\| 4 /);
  const summary = JSON.parse(readFileSync(scratch("some/eval_summary.json")));
  assert.deepEqual(
    [summary.categories.map((each) => each.category), summary.overall.result_accuracy],
    [["floor", "scene"], 1],
  );
  assert.deepEqual(
    results("some").map((row) => row.idx),
    [17, 18, 19, 20],
  );
});

test("serve answers the official client", async () => {
  const client = new OpenAI({ baseURL, apiKey: "unused" });
  const ask = (texts, more) =>
    client.chat.completions.create({
      model: "hearth",
      messages: texts.map((content) => ({ role: "user", content })),
      ...more,
    });
  assert.equal((await client.models.list()).data[0].id, "hearth");
  assert.equal((await ask(["ac on", "turn it up"])).choices[0].message.content, "adjustUp|AC|temperature|*|*|*|*");
  const declined = await ask(["start the oven"]);
  assert.deepEqual([declined.choices[0].message.content, declined.hearth.problems[0].kind], ["", "other_appliance"]);
  const chunks = await Array.fromAsync(await ask(["ac on"], { stream: true }));
  assert.equal(chunks[0].choices[0].delta.content, "turnOn|AC|*|*|*|*|*");
  await assert.rejects(ask([]), { status: 400 });
});

test("score --endpoint: against serve, and against a model that fails, stalls and talks junk", async () => {
  hearth("score", cases, "--out", "served", "--endpoint", baseURL, "--model", "hearth");
  assert.equal(results("served").filter((row) => row.result_correct).length, 42);

  const mock = await listen(async (request, response) => {
    const { messages, max_tokens } = await json(request);
    const reply = (content) => response.end(JSON.stringify({ choices: [{ message: { content } }] }));
    const kind = messages[0].content;
    if (kind === "fail" || request.headers.authorization !== "Bearer key" || max_tokens !== 9)
      response.writeHead(500).end();
    else if (kind === "junk") response.end("<html>");
    else if (kind !== "stall") reply(kind === "fine" ? "a|b|c|d|e|f|g" : "Sure!");
  });
  const rows = ["fine", "chat", "fail", "junk", "stall"].map((query) =>
    JSON.stringify({ category: "c", query, output: "a|b|c|d|e|f|g" }),
  );
  writeFileSync(scratch("mock.jsonl"), rows.join("\n"));
  const flags = `score mock.jsonl --out mock --endpoint ${mock} --model m --timeout 3 --max-tokens 9`.split(" ");
  await promisify(execFile)(binary, flags, { cwd: scratch(), env: { OPENAI_API_KEY: "key" } });
  assert.deepEqual(
    results("mock").map((row) => [row.result_correct, row.error !== null]),
    [
      [true, false],
      [false, false],
      [false, true],
      [false, true],
      [false, true],
    ],
  );
});
