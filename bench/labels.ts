import { join } from "node:path";
import { binary } from "../tests/support/world.ts";
import { homesNamedByPlace } from "./places.ts";
import { alone, clean, percent, table } from "./report.ts";

interface FewLabels {
  guess: { macro_f1: number; from_simulated_homes: number; hours_asleep: number; labelled_hours_asleep: number } | null;
  answered: { answers: number; proposed: number; random: number }[];
  all_labels: number;
}

const RANDOM_DRAWS = 5;
const AIMED_AT_ANSWERS = 30;
const WITHOUT_ROOMS = ["casas-kyoto", "aras-a"].map((home) => [`${home}, no rooms`, clean(home)]);

const homes = [...homesNamedByPlace(), ...WITHOUT_ROOMS].map(([title, path]) => ({
  title,
  ...alone<FewLabels>(join(binary, "../examples/few_labels"), path, String(RANDOM_DRAWS)),
}));

table(
  ["Home", "Guess", "From simulated homes alone", "With all labels", "Hours asleep a day, guessed", "Labelled"],
  homes.flatMap(({ title, guess, all_labels }) => {
    if (!guess) return [];
    const hours = [guess.hours_asleep, guess.labelled_hours_asleep].map((hours) => hours.toFixed(1));
    const scores = [guess.macro_f1, guess.from_simulated_homes, all_labels].map((score) => score.toFixed(3));
    return [[title, ...scores, ...hours]];
  }),
);

table(
  [
    "Home",
    ...homes[0].answered.map(({ answers }) => `${answers} answers`),
    `Share of all labels' score at ${AIMED_AT_ANSWERS}`,
  ],
  homes.map(({ title, answered, all_labels }) => {
    const scores = answered.map(({ proposed, random }) => `${proposed.toFixed(2)} (${random.toFixed(2)})`);
    const aimedAt = answered.find(({ answers }) => answers === AIMED_AT_ANSWERS);
    return [title, ...scores, percent(aimedAt && aimedAt.proposed / all_labels)];
  }),
);
