import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import OpenAI from "openai";
import { binary } from "../support/world.ts";

async function start(...flags) {
  const server = spawn(binary, ["serve", "--port", "0", ...flags]);
  after(() => server.kill());
  return String(await once(createInterface(server.stderr), "line")).match(/http:\S+/)[0];
}

const baseURL = await start();
const impatient = new URL(await start("--timeout", "1"));

/** Sends `opening`, then `drip` again and again, and gives what came back once the server has hung up. */
function stall(opening, drip = "") {
  const socket = connect(impatient.port, impatient.hostname);
  socket.write(opening);
  const dripping = setInterval(() => socket.write(drip), 100);
  let received = "";
  socket.on("data", (data) => {
    received += data;
  });
  // A drip may meet a connection that has just been closed.
  socket.on("error", () => socket.destroy());
  return new Promise((done) => socket.on("close", () => done(received))).finally(() => clearInterval(dripping));
}

test("a model is found by its id", async () => {
  const { models } = new OpenAI({ baseURL, apiKey: "unused" });
  assert.deepEqual(await models.retrieve("hearth"), (await models.list()).data[0]);
  await assert.rejects(models.retrieve("other/model"), { status: 404, code: "model_not_found" });
});

test("errors are JSON in OpenAI's shape", async () => {
  for (const [status, method, path, body] of [
    [400, "POST", "/chat/completions", "{"],
    [400, "GET", "/models/%ff"],
    [404, "GET", "/models/other"],
    [404, "GET", "/embeddings"],
    [405, "GET", "/chat/completions"],
    [405, "DELETE", "/models/hearth"],
    [413, "POST", "/chat/completions", " ".repeat(20e6)],
  ]) {
    const response = await fetch(baseURL + path, { method, body });
    assert.deepEqual([response.status, response.headers.get("content-type")], [status, "application/json"], path);
    assert.deepEqual(Object.keys((await response.json()).error).sort(), ["code", "message", "param", "type"]);
  }
});

test("stalled requests and idle connections are closed", async () => {
  const post = "POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\n";
  const [silent, slowHeaders, slowBody, idle] = await Promise.all([
    stall(""),
    stall(`${post}X-Slow: `, "a"),
    stall(`${post}Content-Length: 100000\r\n\r\n{`),
    stall("GET /v1/models HTTP/1.1\r\nHost: localhost\r\n\r\n"),
  ]);
  assert.deepEqual([silent, slowHeaders], ["", ""]);
  assert.match(slowBody, /^HTTP\/1.1 408 .*\{"error":/s);
  assert.match(idle, /^HTTP\/1.1 200 /);
});
