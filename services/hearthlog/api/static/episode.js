// One episode: why it has its label, and the means to correct that.

import { button, form, h, note } from "./dom.js";
import { minutesOf, sayLength, saySpan, sayTime } from "./times.js";
import { sayActivity, sayPercent, saySensor, swatch } from "./words.js";

const LEADING_SENSORS = 5;
// A share is a part of the lead over the runner-up, in log-odds: 2 is about seven to one.
const [LEAST_SHARE, STRONG_SHARE] = [0.1, 2];
const CONTEXT = {
  time_of_day: "the time of day",
  duration: "its length",
  order: "what came before and after",
  frequency: "how common it is",
  silence: "how still the home was",
  examples: "earlier corrections",
};

export function episodePanel(episode, { activities, examples, fillOf }, actions) {
  const { activity, evidence } = episode;
  const leading = evidence.filter(({ first, share }) => first || share >= STRONG_SHARE).slice(0, LEADING_SENSORS);
  const others = evidence.filter((one) => !leading.includes(one));
  return h("section", { id: "episode", tabindex: -1, "aria-label": "The chosen episode" },
    h("h3", {}, swatch(fillOf(activity)), sayActivity(activity)),
    note(`${saySpan(episode)} · ${sayLength(minutesOf(episode))}`, episode.provisional && " · may still change"),
    h("p", { class: "explanation" }, episode.explanation),
    episode.explained_by === "llm" && note("Worded by a language model, from the evidence below."),
    activity !== "no_data" && [
      episode.method !== "example" && confidence(episode),
      h("h4", {}, "Sensor evidence"),
      leading.length === 0 ? note("No sensor was active.") : h("ul", { class: "evidence" }, leading.map(sensor)),
      others.length > 0 &&
        h("details", {}, h("summary", {}, `${others.length} more`), h("ul", { class: "evidence" }, others.map(sensor))),
      context(episode),
      correction(episode, activities, actions),
    ],
    h("div", { id: "corrections", tabindex: -1 },
      examples.filter((example) => overlap(example, episode)).map((example) =>
        h("div", { id: `example-${example.id}`, class: "corrected" },
          note(`Corrected to “${sayActivity(example.activity)}”: ${saySpan(example)}`),
          button("Undo", () => actions.undo(example))))));
}

const overlap = (one, other) =>
  Date.parse(one.start) < Date.parse(other.end) && Date.parse(other.start) < Date.parse(one.end);

function confidence(episode) {
  const rivals = episode.alternatives.filter((rival) => rival.confidence >= 0.005);
  const labels = episode.activity === "unknown" ? rivals : [episode, ...rivals];
  return labels.length > 0 && [
    h("h4", {}, episode.activity === "unknown" ? "It might have been" : "Confidence"),
    h("ul", { class: "chances" }, labels.map(({ activity, confidence }, place) =>
      h("li", {}, h("span", {}, place > 0 && "or ", sayActivity(activity)), " ",
        h("progress", { value: confidence, "aria-hidden": "true" }), h("span", {}, confidence > 0.99 ? ">99%" : sayPercent(confidence))))),
  ];
}

function sensor(one) {
  const did = [
    one.firings > 0 && (one.firings === 1 ? "fired once" : `fired ${one.firings} times`),
    one.seconds_on > 0 && `on for ${sayLength(one.seconds_on / 60)}`,
    !one.first && "off throughout",
    !one.first && one.before && `last changed ${sayTime(one.before)}`,
  ];
  const size = Math.abs(one.share);
  return h("li", {},
    h("div", {}, saySensor(one), " ", h("code", {}, one.sensor), note(did.filter(Boolean).join(", ") || "switched off")),
    size >= LEAST_SHARE && h("small", {}, size >= STRONG_SHARE ? "strongly " : "counts ", one.share > 0 ? "for" : "against"));
}

function context(episode) {
  const side = (label, sign) => {
    const names = Object.keys(CONTEXT).filter((name) => sign * episode.context[name] >= LEAST_SHARE);
    return names.length > 0 && note(`${label}: ${names.map((name) => CONTEXT[name]).join(", ")}.`);
  };
  const sides = [side("For", 1), side("Against", -1)];
  return sides.some(Boolean) && [h("h4", {}, "Besides the sensors"), sides];
}

// Its id is the episode's, so that a choice made for one is never saved for another.
const correction = (episode, activities, { correct }) =>
  form({ id: `correct-${episode.id}`, class: "correct" }, ({ activity }) => correct(episode, activity),
    h("label", { for: "activity" }, "What was it really?"),
    h("div", { class: "inline" },
      h("select", { id: "activity", name: "activity", required: true },
        h("option", { value: "" }, "Choose…"),
        activities.map((name) => h("option", { value: name }, sayActivity(name)))),
      h("button", {}, "Save")));
