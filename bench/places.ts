/** The real homes, with sensors that are named after places, as a new user's would be. */

import { readFileSync, writeFileSync } from "node:fs";
import { data, scratch } from "../tests/support/world.ts";
import { clean } from "./report.ts";

/** From a sensor's name in the clean log to its new one. */
type Naming = (sensor: string) => string;

/** The words of each line of a table that came with a home, by the first. */
function wordsBySensor(path: string): Map<string, string[]> {
  const lines = readFileSync(`${data}/homes/${path}`, "utf8").trim().split("\n");
  return new Map(lines.map((line) => line.trim().split(/[\s/]+/)).map(([sensor, ...words]) => [sensor, words]));
}

const b2 = wordsBySensor("casas-b2/b2.translate");
const kasteren = wordsBySensor("kasteren-c/houseC.sensor_names");
const kindInB2 = (sensor: string) => (sensor.startsWith("D") ? "door" : "motion");

const NAMINGS: [title: string, home: string, naming: Naming][] = [
  ["casas-b2", "casas-b2", (sensor) => `${b2.get(sensor)?.join("_")}_${kindInB2(sensor)}_${sensor.slice(1)}`],
  ["casas-b2, a sensor a room", "casas-b2", (sensor) => `${b2.get(sensor)?.[0]}`],
  ["kasteren-c", "kasteren-c", (sensor) => `${kasteren.get(sensor.slice(1))?.join("_")}`],
  ["ordonez-b", "ordonez-b", (sensor) => sensor],
];

/** Writes each home, and gives its title and path. */
export function homesNamedByPlace(): [string, string][] {
  return NAMINGS.map(([title, home, naming], number) => {
    const [header, ...rows] = readFileSync(clean(home), "utf8").trim().split("\n");
    const renamed = rows.map((row) => row.split(",")).map((cells) => cells.with(1, naming(cells[1])).join(","));
    const path = scratch(`named-${number}.csv`);
    writeFileSync(path, [header, ...renamed].join("\n"));
    return [title, path];
  });
}
