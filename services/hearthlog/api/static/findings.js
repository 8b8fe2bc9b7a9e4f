// The small cards of a home: its routine, its sensors, and the questions worth answering.

import { button, card, h, note } from "./dom.js";
import { saySpan, sayTime } from "./times.js";
import { badge, capitalised, sayActivity, saySensor } from "./words.js";

export function routineCard({ learning, days_heard, days_needed, changes, measures }) {
  if (learning) {
    return card("routine", "Routine",
      h("p", {}, `Still learning what is usual: ${days_heard} of ${days_needed} whole days heard.`),
      h("progress", { value: days_heard, max: days_needed, "aria-label": "Days heard" }),
      note("No change is reported until then."));
  }
  return card("routine", "Routine",
    changes.length === 0
      ? note("No lasting change was found this week.")
      : h("ul", { class: "rows" }, changes.map((name) => h("li", {}, badge("low", "●", "Changed"), " ", measures[name].summary))));
}

export function sensorsCard(sensors) {
  const listed = sensors.filter((sensor) => sensor.listed);
  const unwell = listed.filter(({ health }) => health !== "ok");
  const unheard = listed.filter(({ health, last_event }) => health === "ok" && !last_event);
  const unlisted = sensors.filter((sensor) => !sensor.listed);
  const ids = (some) => some.map(({ id }) => id).join(", ");
  const row = (sensor) =>
    h("li", {}, badge("medium", "◆", capitalised(sensor.health)), " ", saySensor(sensor), " ", h("code", {}, sensor.id),
      note(sensor.reason, sensor.since && ` Since ${sayTime(sensor.since)}.`));
  return card("sensors", "Sensors",
    unwell.length > 0 && h("ul", { class: "rows" }, unwell.map(row)),
    note(`No fault was found in ${listed.length - unwell.length} of ${listed.length}, when the home was last heard.`),
    unheard.length > 0 && note(`Nothing has come yet from: ${ids(unheard)}.`),
    unlisted.length > 0 && note(`Sending, but not listed in the home: ${ids(unlisted)}.`));
}

export function questionsCard(episodes, { correct, reveal }) {
  const row = (episode) => {
    const isUnclear = episode.activity === "unknown";
    const about = { "aria-describedby": `question-${episode.id}` };
    return h("li", { id: `asked-${episode.id}` },
      h("div", { id: `question-${episode.id}` },
        isUnclear ? "What was this?" : `Was this “${sayActivity(episode.activity)}”?`, note(saySpan(episode))),
      h("div", { class: "inline" },
        !isUnclear && button("Yes", () => correct(episode, episode.activity), about),
        button("Look at it", () => reveal(episode), about)));
  };
  return episodes.length > 0 && card("questions", "Worth asking",
    note("Answer only if you know. The home learns most from these."),
    h("ul", { class: "rows" }, episodes.map(row)));
}
