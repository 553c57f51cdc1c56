/** What the lab asks when a file does not settle its columns or the order of its dates. */

import assert from "node:assert/strict";
import { button, file, idle, labTest, pick, saved, see } from "../support/lab.js";

const field = (page, name) => page.getByLabel(name, { exact: true });
const shownRow = (page, table, name) => page.getByRole("table", { name: table }).getByRole("row", { name }).waitFor();
const asRead = (page, name) => shownRow(page, "As it will be read", name);
const sensor = (page, name) => field(page, `Kind of ${name}`).waitFor();

const dutch = () =>
  file(
    "dutch.csv",
    `wie,soort,toen,wat,bezig
hal,beweging,01/03/2024 21:14:21,ON,koken
hal,deur,01/03/2024 21:15:00,OFF,koken
keuken,beweging,02/03/2024 08:00:00,ON,eten
`,
  );

async function ask(page, ...files) {
  await idle(page);
  await pick(page, ...files);
  await see(page, "One question before this opens");
}

labTest("a date and a time in two columns open with the starting choices", {}, async (page) => {
  const rows = "01.03.2024,21:14:21,Flur,1\n02.03.2024,07:00:00,Bad,0\n";
  await ask(page, file("german.csv", `Datum,Uhrzeit,Melder,Zustand\n${rows}`));
  await asRead(page, "1 March 2024, 21:14:21 Flur on");
  await button(page, "Open with these columns").click();
  await see(page, "2024-03-01 to 2024-03-02");
});

labTest("the rows follow each choice, and dates are shown both ways", {}, async (page) => {
  await ask(page, dutch());
  await asRead(page, "1 March 2024, 21:14:21 hal on");
  await field(page, "Label").selectOption({ label: "bezig" });
  await asRead(page, /21:15:00 hal off koken/);
  await field(page, "Sensor, second part").selectOption({ label: "soort" });
  await asRead(page, /21:15:00 hal.deur off koken/);
  await button(page, "Open with these columns").click();
  await shownRow(page, "Read with the day first", /^2 March 2024, 08:00:00 keuken/);
  await shownRow(page, "Read with the month first", /^3 February 2024, 08:00:00 keuken/);
  await button(page, "Month first").click();
  await see(page, "2024-01-03 to 2024-02-03");
});

labTest("a wrong answer keeps the question open, with its cause", {}, async (page) => {
  await ask(page, dutch());
  await field(page, "Time").selectOption({ label: "soort" });
  await see(page, "No rows to show");
  await button(page, "Open with these columns").click();
  await page.getByText("cannot tell which columns").waitFor({ state: "detached" });
  await page.locator(".question > p", { hasText: /dutch\.csv.*(date|time)/ }).waitFor();
  assert.equal(await field(page, "Time").inputValue(), "2");
  await field(page, "Time").selectOption({ label: "toen" });
  await button(page, "Open with these columns").click();
  await button(page, "Day first").click();
  await see(page, "2024-03-01 to 2024-03-02");
});

labTest("answers can be changed after a reload, and undone", {}, async (page) => {
  await ask(page, dutch());
  await button(page, "Open with these columns").click();
  await button(page, "Day first").click();
  await sensor(page, "hal");
  await saved(page);
  await page.reload();
  await button(page, "Change").click();
  await button(page, "Month first").click();
  await see(page, "2024-01-03 to 2024-02-03");
  await field(page, "Time").selectOption({ label: "soort" });
  await page.getByRole("button", { name: "Use these columns", disabled: true }).waitFor();
  await field(page, "Time").selectOption({ label: "toen" });
  await field(page, "Sensor").selectOption({ label: "soort" });
  await button(page, "Use these columns").click();
  await sensor(page, "deur");
  await button(page, "Undo").click();
  await see(page, "Undid choosing the columns");
  await sensor(page, "hal");
  assert.equal(await field(page, "Sensor").inputValue(), "1");
  await button(page, "Undo").click();
  await see(page, "2024-03-01 to 2024-03-02");
});

labTest("one file's answers are not given to the next", {}, async (page) => {
  await ask(page, dutch());
  await field(page, "Label").selectOption({ label: "bezig" });
  await pick(page, file("other.csv", "p,q,r,s,t\n2024-05-01 10:00,a,ON,x,y\n2024-05-01 10:01,b,OFF,x,y\n"));
  await asRead(page, "1 May 2024, 10:00:00 a on");
  assert.equal(await field(page, "Label").inputValue(), "");
  await button(page, "Open with these columns").click();
  await sensor(page, "a");

  await field(page, "Add files").setInputFiles(file("plain.csv", "sensor,value,time\nM9,ON,2024-05-02 10:00\n"));
  await sensor(page, "M9");
  await ask(page, dutch());
  await asRead(page, "1 March 2024, 21:14:21 hal on");
});
