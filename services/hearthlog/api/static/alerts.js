// A home's open alerts, each with its evidence.

import { card, form, h, note } from "./dom.js";
import { sayTime } from "./times.js";
import { alertBadge, capitalised, sayRule, saySensor } from "./words.js";

const FIGURES = { limit_minutes: "Limit, in minutes", minutes: "Minutes so far" };

export const alertsCard = (alerts, actions) =>
  card("alerts", "Alerts", alerts.length === 0 ? note("None is open.") : alerts.map((one) => alert(one, actions)));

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
      h("li", {}, `${saySensor(sensor)}: ${sensor.state}`, sensor.since && ` since ${sayTime(sensor.since)}`,
        " ", h("code", {}, sensor.sensor))),
    Object.entries(figures).map(([name, value]) => h("li", {}, `${FIGURES[name] ?? capitalised(name)}: ${value}`)),
    h("li", {}, `As heard up to ${sayTime(as_of)}`));
