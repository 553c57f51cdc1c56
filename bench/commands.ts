import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { binary, data, hearth, scratch } from "../tests/support/world.ts";
import { percent, table } from "./report.ts";

console.log(hearth("score", `${data}/commands/domux-dev.jsonl`));

function outcome(lines: string[]): string[] {
  writeFileSync(scratch("rows.jsonl"), lines.join("\n"));
  hearth("score", "rows.jsonl", "--out", "scored");
  const results = readFileSync(scratch("scored/eval_results.jsonl"), "utf8").trim().split("\n");
  const rows: { result_correct: boolean; model_output: string }[] = results.map((line) => JSON.parse(line));
  const right = rows.filter((row) => row.result_correct).length;
  const wrong = rows.filter((row) => !row.result_correct && row.model_output !== "").length;
  return [`${right} of ${rows.length} (${percent(right / rows.length, 1)})`, String(wrong)];
}

table(
  ["File", "Exact, all rows", "Acted wrongly", "Exact, the fifth set aside", "Acted wrongly"],
  ["domux-dev", "outside-dev", "decline-dev"].map((name) => {
    const lines = readFileSync(`${data}/commands/${name}.jsonl`, "utf8").trim().split("\n");
    return [name, ...outcome(lines), ...outcome(lines.filter((_, index) => index % 5 === 4))];
  }),
);

/** The scorer lists each miss and then each set's totals. Only the totals are shown, so that unseen rows stay so. */
function askTotals(): (string | number)[][] {
  const scorer = [`${data}/../tools/assistant.py`, binary, `${data}/commands/assistant-dev.jsonl`];
  const printed = execFileSync("python3", scorer, { encoding: "utf8", maxBuffer: 1 << 30 });
  return [...printed.matchAll(/^(\S+) (\{.*\})$/gm)].map(([, set, counts]) => {
    const { right = 0, missed = 0, wrong = 0 }: Record<string, number> = JSON.parse(counts.replaceAll("'", '"'));
    const all = right + missed + wrong;
    return [set, `${right} of ${all} (${percent(right / all, 1)})`, missed, wrong];
  });
}

table(["`hearth ask` on assistant-dev", "Right", "Missed", "Wrong"], askTotals());
