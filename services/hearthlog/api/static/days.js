// The figures of a home's last days.

import { card, h, note } from "./dom.js";
import { clockOf, sayDate, sayLength } from "./times.js";
import { sayPercent } from "./words.js";

const MEASURES = [
  ["went_to_bed", "Went to bed", clockOf],
  ["got_up", "Got up", clockOf],
  ["sleep_minutes", "Sleep", sayLength],
  ["night_toilet_visits", "Night toilet visits", String],
  ["nap_minutes", "Naps", sayLength],
  ["meals", "Meals", String],
  ["snacks", "Snacks", String],
  ["washes", "Washes", String],
  ["showers", "Showers", String],
  ["medicine_uses", "Medicine cabinet", String],
  ["out_minutes", "Time out", sayLength],
  ["longest_inactivity_minutes", "Longest inactivity", sayLength],
  ["coverage", "Day heard", sayPercent],
];

export function daysCard(oldestFirst) {
  const days = [...oldestFirst].reverse();
  const heading = ({ date, complete }) => h("th", { scope: "col" }, sayDate(date), !complete && h("small", {}, "so far"));
  const cell = (value, say) => (value === null ? h("td", { class: "unknown" }, "not known") : h("td", {}, say(value)));
  return card("days", "Recent days",
    h("div", { class: "sideways", tabindex: 0, role: "group", "aria-label": "Figures by day, the newest first" },
      h("table", {},
        h("thead", {}, h("tr", {}, h("td", {}), days.map(heading))),
        h("tbody", {}, MEASURES.map(([name, label, say]) =>
          h("tr", {}, h("th", { scope: "row" }, label), days.map((day) => cell(day[name], say))))))),
    note("A night counts for the day on which it ends. “Not known” is what the sensors cannot show, or was not heard."));
}
