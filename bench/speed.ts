/** Native and Chromium speeds beside the baseline script, all in one run and on one thread. */

import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { data, hearth, launch, root, scratch, serve } from "../tests/support/world.ts";
import { alone, clean, measure, percent, table } from "./report.ts";

interface Native {
  events: number;
  read_seconds: number;
  read_peak_megabytes: number | null;
  bytes_per_event: number;
  train_seconds: number;
  train_peak_megabytes: number | null;
  answers_per_second: number;
  model_bytes: number;
}

interface Requests {
  median_microseconds: number;
  build_milliseconds: number;
  declined_share: number;
}

const b2 = clean("casas-b2");
const domux = `${data}/commands/domux-dev.jsonl`;
const baseline = alone<{ train_seconds: number; batch_events_per_second: number }>(
  "python3",
  `${data}/../tools/baseline.py`,
  b2,
);
const native = measure<Native>("speed", b2);
const commands = measure<{ median_microseconds: number; ten_times_the_length: number }>("commands", domux);
const requests = [100, 2000].map((entities) => ({
  entities,
  ...measure<Requests>("requests", String(entities)),
}));
const [small, large] = [61, 610].map((days) => {
  hearth("simulate", "--days", String(days), "-o", `${days}.csv`);
  return measure<Native>("speed", scratch(`${days}.csv`));
});

cpSync(`${root}/out/package`, scratch(), { recursive: true });
copyFileSync(b2, scratch("b2.csv"));
copyFileSync(domux, scratch("domux.jsonl"));
writeFileSync(scratch("index.html"), "");
const browser = await launch();
const page = await browser.newPage();
await page.goto(await serve(scratch()));
const wasm = await page.evaluate(async () => {
  const { Log, Model } = await import(`${location.href}index.js`);
  const { parse } = await import(`${location.href}parser.js`);
  const least = (work: () => unknown) =>
    Math.min(
      ...[0, 1, 2].map(() => {
        const started = performance.now();
        work();
        return (performance.now() - started) / 1e3;
      }),
    );
  const file = async (name: string) => [{ name, content: new Uint8Array(await (await fetch(name)).arrayBuffer()) }];
  const [small, large, log] = [await file("61.csv"), await file("610.csv"), new Log(await file("b2.csv"))];
  const days = Math.floor((log.report.days * 2) / 3);
  const model = Model.train(log, days);
  const lines = (await (await fetch("domux.jsonl")).text()).trim().split("\n");
  const queries: string[] = lines.map((line) => JSON.parse(line).query);
  return {
    read: [small, large].map((files) => least(() => new Log(files).inner.free())),
    train: least(() => Model.train(log, days)),
    answers: model.inner.answer_all(log.inner, days) / least(() => model.inner.answer_all(log.inner, days)),
    command: (1e6 * least(() => queries.map((query) => parse(query)))) / queries.length,
  };
});
await browser.close();

const times = (ratio: number) => `${ratio.toFixed(1)}×`;
const rate = (perSecond: number) => Math.round(perSecond / 1e3).toLocaleString("en");
const megabytes = (size: number | null) => (size === null ? "-" : `${size.toFixed(0)} MB`);
table(
  ["On casas-b2", "Baseline script", "Native", "Chromium"],
  [
    [
      "Training",
      `${baseline.train_seconds.toFixed(1)} s`,
      ...[native.train_seconds, wasm.train].map(
        (own) => `${own.toFixed(2)} s (${times(baseline.train_seconds / own)})`,
      ),
    ],
    [
      "Thousand answers a second",
      `${rate(baseline.batch_events_per_second)} (in a batch)`,
      ...[native.answers_per_second, wasm.answers].map(
        (own) => `${rate(own)} (${times(own / baseline.batch_events_per_second)})`,
      ),
    ],
    ["Model file", "-", `${(native.model_bytes / 1e6).toFixed(1)} MB`, "the same"],
  ],
);
table(
  [
    "Simulated events",
    "Read natively (thousand a second)",
    "In Chromium",
    "Bytes an event",
    "Peak while reading",
    "Training",
    "Peak beyond the log",
  ],
  [small, large].map((run, index) => [
    run.events.toLocaleString("en"),
    rate(run.events / run.read_seconds),
    rate(run.events / wasm.read[index]),
    run.bytes_per_event,
    megabytes(run.read_peak_megabytes),
    `${run.train_seconds.toFixed(2)} s`,
    megabytes(run.train_peak_megabytes),
  ]),
);
const parserFiles = ["parser.js", "bind.js", "load.js", "wasm/parser.js", "wasm/parser_bg.wasm"];
const parserBytes = parserFiles.reduce((sum, name) => sum + gzipSync(readFileSync(scratch(name))).length, 0);
table(
  ["Commands", "Measured"],
  [
    ["Median time, native", `${commands.median_microseconds.toFixed(1)} µs`],
    ["Mean time in Chromium, with the JavaScript objects", `${wasm.command.toFixed(0)} µs`],
    ["Ten times the length takes", times(commands.ten_times_the_length)],
    ["Parser-only entry point, gzipped", `${(parserBytes / 1e3).toFixed(0)} KB`],
  ],
);
table(
  ["Entities in the home", "Median time of a request, native", "Building the assistant", "Requests declined"],
  requests.map((home) => [
    home.entities.toLocaleString("en"),
    `${home.median_microseconds.toFixed(0)} µs`,
    `${home.build_milliseconds.toFixed(1)} ms`,
    percent(home.declined_share),
  ]),
);
