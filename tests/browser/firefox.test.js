import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { hearth, onPath, scratch, serve } from "../support/world.ts";

const skip = !onPath("geckodriver") && "geckodriver is not installed";

test("the lab plays, scores an upload and parses a command in Firefox", { skip, timeout: 180_000 }, async (t) => {
  const driver = spawn("geckodriver", ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const address = `http://${String(await once(driver.stdout, "data")).match(/127\.0\.0\.1:\d+/)[0]}`;
  driver.stdout.resume();
  const call = async (path, body, method = "POST") =>
    (
      await (
        await fetch(address + path, {
          method,
          headers: { "content-type": "application/json" },
          body: JSON.stringify(body),
        })
      ).json()
    ).value;
  const { sessionId, message } = await call("/session", {
    capabilities: { alwaysMatch: { "moz:firefoxOptions": { args: ["-headless"] } } },
  });
  const session = `/session/${sessionId}`;
  t.after(() => call(session, undefined, "DELETE").finally(() => driver.kill()));
  assert.ok(sessionId, message);
  const see = async (text) => {
    while (
      !String(await call(`${session}/execute/sync`, { script: "return document.body.innerText", args: [] })).includes(
        text,
      )
    )
      await setTimeout(200, null, { signal: t.signal });
  };

  const site = await serve();
  await call(`${session}/url`, { url: site });
  await see("right on test days");
  hearth("simulate", "--days", "3", "-o", "log.csv");
  const [input] = Object.values(await call(`${session}/element`, { using: "css selector", value: "header input" }));
  await call(`${session}/element/${input}/value`, { text: scratch("log.csv") });
  await see(`macro-F1 ${JSON.parse(hearth("eval", "log.csv", "--json")).macro_f1.toFixed(3)}`);
  await call(`${session}/url`, { url: `${site}#/commands?q=ac%20on` });
  await see("turnOn|AC|*|*|*|*|*");
});
