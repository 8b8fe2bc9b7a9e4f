// A home's open alerts, each with its evidence.

import { card, form, h, note } from "./dom.js";
import { minutesSince, sayTime } from "./times.js";
import { alertBadge, bySeverity, capitalised, pausedBadge, sayRule, saySensor } from "./words.js";

const FIGURES = { limit_minutes: "Limit, in minutes", minutes: "Minutes, when it was raised" };
const STATES = {
  contact: { on: "open", off: "closed" },
  pressure: { on: "occupied", off: "empty" },
  motion: { on: "moving", off: "still" },
};

export function alertsCard(alerts, pauses, actions) {
  const pause = pauses.find(({ start, end }) => minutesSince(start) >= 0 && minutesSince(end) < 0);
  return card("alerts", "Alerts",
    pause && h("p", {}, pausedBadge(), ` None is raised until ${sayTime(pause.end)}.`, pause.reason && ` “${pause.reason}”`),
    !pause && alerts.length === 0 && note("None is open."),
    bySeverity(alerts).map((one) => alert(one, actions)));
}

const alert = (one, { acknowledge }) =>
  h("article", { id: `alert-${one.id}`, class: `alert ${one.status === "open" ? one.severity : ""}`, tabindex: -1 },
    h("div", {},
      h("h3", {}, alertBadge(one), " ", sayRule(one.rule)),
      h("p", {}, one.message),
      h("details", {}, h("summary", {}, `Evidence · raised ${sayTime(one.raised)}`), evidence(one.evidence))),
    one.status === "open"
      ? form({ class: "inline" }, (fields) => acknowledge(one, fields.note),
          h("input", { name: "note", maxlength: 1000, placeholder: "Note (optional)", "aria-label": "Note (optional)" }),
          h("button", { class: "primary", "aria-label": `Acknowledge: ${sayRule(one.rule)}` }, "Acknowledge"))
      : note(`Acknowledged by ${one.acknowledged_by}, ${sayTime(one.acknowledged)}.`, one.note && ` “${one.note}”`));

const evidence = ({ as_of, sensors, figures }) =>
  h("ul", {},
    sensors.map((sensor) =>
      h("li", {}, `${saySensor(sensor)}: ${STATES[sensor.kind]?.[sensor.state] ?? sensor.state}`,
        sensor.since && ` since ${sayTime(sensor.since)}`, " ", h("code", {}, sensor.sensor))),
    Object.entries(figures).map(([name, value]) => h("li", {}, `${FIGURES[name] ?? capitalised(name)}: ${value}`)),
    h("li", {}, `As heard up to ${sayTime(as_of)}`));
