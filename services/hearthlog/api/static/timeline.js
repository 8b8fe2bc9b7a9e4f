// A home's weeks: the chart, the chosen day as a list, and the chosen episode.

import { ACTIVITIES, COLOURS, OWN_COLOURS } from "./catalogue.js";
import { chart, dayList, HATCHING, legend, piecesOf } from "./chart.js";
import { button, card, h, note } from "./dom.js";
import { episodePanel } from "./episode.js";
import { addDays, dateOf, sayDate, sayDateAndYear } from "./times.js";
import { isInCatalogue, sayActivity } from "./words.js";

const DAYS = 14;

const middleOf = ({ start, end }) => (Date.parse(start) + Date.parse(end)) / 2;

/** Where the reader is in the timeline. */
export class Weeks {
  latest = null; // the last date heard
  picked = ""; // the activity that stands out
  #last = null; // null follows `latest`
  #chosen = null; // a moment, since a correction or a late event changes an episode's id

  dates = () => Array.from({ length: DAYS }, (_, day) => addDays(this.#last ?? this.latest, day + 1 - DAYS));

  get isLatest() {
    return this.#last === null;
  }

  endOn(date) {
    this.#last = date < this.latest ? date : null;
  }

  choose({ episode, date }) {
    this.#chosen = { date, ms: middleOf(episode) };
  }

  reveal(episode) {
    const date = dateOf(episode.start);
    if (!this.dates().includes(date)) this.endOn(addDays(date, DAYS / 2));
    this.choose({ episode, date });
  }

  /** Until one is chosen it is the newest, which then stays, so that a refresh never swaps what she is correcting. */
  chosenAmong(pieces) {
    const holding = pieces.filter(({ episode: { start, end } }) =>
      Date.parse(start) <= this.#chosen?.ms && this.#chosen.ms <= Date.parse(end));
    const chosen = holding.find(({ date }) => date === this.#chosen.date) ?? holding[0] ?? pieces.at(-1);
    if (chosen && !this.#chosen) this.choose(chosen);
    return chosen;
  }
}

export function timelineCard({ home, now, timeline: { dates, episodes }, examples }, weeks, actions) {
  const activities = home.activities?.map((activity) => activity.name ?? activity) ?? ACTIVITIES;
  const own = activities.filter((name) => !isInCatalogue(name)).sort();
  const pieces = piecesOf(episodes, dates);
  const present = new Set(pieces.map(({ episode }) => episode.activity));
  const shown = [...Object.keys(COLOURS), ...own].filter((name) => present.has(name));
  const view = {
    dates,
    pieces,
    chosen: weeks.chosenAmong(pieces),
    picked: shown.includes(weeks.picked) ? weeks.picked : "",
    fillOf(name) {
      if (name === "no_data") return HATCHING;
      return isInCatalogue(name) ? COLOURS[name] : OWN_COLOURS.at(own.indexOf(name) % OWN_COLOURS.length);
    },
    choose(piece) {
      weeks.choose(piece);
      actions.redraw();
    },
  };

  function move(days) {
    weeks.endOn(addDays(weeks.dates().at(-1), days));
    actions.refresh();
  }

  function pick(event) {
    weeks.picked = event.target.value;
    actions.redraw();
  }

  const pickOption = (name) =>
    h("option", { id: `pick-${encodeURIComponent(name)}`, value: name, selected: name === view.picked }, sayActivity(name));

  return card("timeline", "Timeline",
    h("div", { class: "weeks" },
      h("div", { class: "overview" },
        h("div", { class: "controls" },
          h("div", { class: "inline" },
            button("←", () => move(-DAYS), { "aria-label": "Earlier weeks", title: "Earlier weeks" }),
            h("span", { "aria-live": "polite" }, `${sayDateAndYear(dates[0])} to ${sayDateAndYear(dates.at(-1))}`),
            button("→", () => weeks.isLatest || move(DAYS),
              { "aria-label": "Later weeks", title: "Later weeks", "aria-disabled": String(weeks.isLatest) })),
          h("select", { onchange: pick, "aria-label": "Pick out an activity" },
            h("option", { value: "" }, "All activities"),
            shown.map(pickOption))),
        chart(view),
        legend(shown, view),
        pieces.length === 0 && note(now.pending ? "The timeline is still being drawn." : "Nothing was heard in these weeks.")),
      view.chosen && [
        h("div", { class: "day" }, h("h3", {}, sayDate(view.chosen.date)), dayList(view)),
        episodePanel(view.chosen.episode, { activities, examples: examples?.examples ?? [], ...view }, actions),
      ]));
}
