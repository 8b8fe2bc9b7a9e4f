// How activities, sensors and alerts are named and marked.

import { COLOURS } from "./catalogue.js"; // made by console.py
import { h, svg } from "./dom.js";
import { clockOf, minutesSince, sayAgo, sayTime } from "./times.js";

const CURRENT_MINUTES = 30;
const TITLES = new Map([
  ["no_data", "Not heard"],
  ["unknown", "Unclear"],
]);
const RULES = {
  not_up: "Not up yet",
  no_meal: "No meal seen",
  routine_change: "Change of routine",
};
const MARKS = { high: "▲", medium: "◆", low: "●" };

export const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
export const sayActivity = (activity) => TITLES.get(activity) ?? capitalised(activity);
export const sayRule = (rule) => RULES[rule] ?? capitalised(rule);
export const sayPercent = (part) => `${Math.round(100 * part)}%`;
export const saySensor = ({ object, kind, room }) => `${object ?? `${kind} sensor`} (${room})`;
export const sayHeard = (time) => (time ? `Heard ${sayAgo(time)}` : "Never heard");

/** What was last known is not passed off as what is happening now. */
export function sayNow(activity, since, lastHeard) {
  if (!activity) return "Nothing known yet";
  if (minutesSince(lastHeard) > CURRENT_MINUTES) return `Not known now. Last: ${sayActivity(activity)}`;
  return `${sayActivity(activity)} since ${minutesSince(since) < 20 * 60 ? clockOf(since) : sayTime(since)}`;
}

export const badge = (tone, mark, label) =>
  h("span", { class: `badge ${tone}` }, h("span", { "aria-hidden": "true" }, mark), label);

export const alertBadge = ({ severity, status }) =>
  status === "open" ? badge(severity, MARKS[severity], capitalised(severity)) : badge("calm", "✓", "Acknowledged");

export const pausedBadge = () => badge("calm", "‖", "Alerts paused");

const rankOf = ({ severity }) => Object.keys(MARKS).indexOf(severity);

export const bySeverity = (alerts) => [...alerts].sort((one, other) => rankOf(one) - rankOf(other));

export const swatch = (fill) =>
  svg("svg", { class: "swatch", "aria-hidden": "true" }, svg("rect", { width: "100%", height: "100%", fill }));

export const isInCatalogue = (activity) => Object.hasOwn(COLOURS, activity);
