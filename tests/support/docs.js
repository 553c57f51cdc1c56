import { readdirSync, readFileSync } from "node:fs";
import { root } from "./world.ts";

export const pages = [
  "README.md",
  ...readdirSync(`${root}/docs`)
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function codeBlocks(page, language) {
  return [...readFileSync(`${root}/${page}`, "utf8").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(
    (match) => match[1],
  );
}
