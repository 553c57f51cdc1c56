/** `./dev bench [--full] [SECTION...]`: regenerates the figures in the manual. */

import { join } from "node:path";

process.env.HEARTH_BIN ??= join(import.meta.dirname, "../target/release/hearth");
const { noData } = await import("../tests/support/world.ts");
if (noData) throw new Error(`${noData}; set HEARTH_DATA (see docs/data.md)`);

const SECTIONS = ["commands", "recognition", "labels", "speed", "lab", "novelty", "daily", "hass"];
const wanted = process.argv.slice(2).filter((word) => word !== "--full");
const unknown = wanted.find((section) => !SECTIONS.includes(section));
if (unknown) throw new Error(`${unknown} is not a section; they are ${SECTIONS.join(", ")}`);
for (const section of wanted.length > 0 ? wanted : SECTIONS) {
  console.log(`\n## ${section}`);
  await import(`./${section}.ts`);
}
