/** Prints figures as the Markdown tables that the manual holds. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { binary, data } from "../tests/support/world.ts";

export const HOMES = ["casas-b2", "casas-kyoto", "aras-a", "kasteren-c", "ordonez-b"];

export function clean(home: string): string {
  return `${data}/homes/clean/${home}.csv`;
}

export function table(header: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]) => `| ${cells.join(" | ")} |`;
  console.log(["", line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n"));
}

export function percent(share: number | undefined, places = 0): string {
  return share === undefined ? "-" : `${(100 * share).toFixed(places)}%`;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

export function seconds(work: () => unknown): number {
  const started = performance.now();
  work();
  return (performance.now() - started) / 1e3;
}

/** Runs a program on one thread, and reads the JSON that it prints. */
export function alone<T>(program: string, ...args: string[]): T {
  const env = { ...process.env, RAYON_NUM_THREADS: "1", OMP_NUM_THREADS: "1" };
  return JSON.parse(execFileSync(program, args, { env, encoding: "utf8" }));
}

export function measure<T>(...args: string[]): T {
  return alone(join(binary, "../examples/measure"), ...args);
}
