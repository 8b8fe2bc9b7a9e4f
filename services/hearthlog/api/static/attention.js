// The page of all homes, the greatest need first.

import { call } from "./api.js";
import { button, form, h, note } from "./dom.js";
import { sayAgo } from "./times.js";
import { alertBadge, bySeverity, pausedBadge, sayHeard, sayNow, sayRule } from "./words.js";

const PAGE_SIZE = 50;

const addressOf = (home) => `#${new URLSearchParams({ home })}`;

export function attentionPage(app) {
  // The tab's history holds the way to this page, so Back from a home returns to it.
  let cursors = history.state?.cursors ?? [];
  let page = null;

  async function load() {
    const asked = cursors;
    const answer = await call("GET", "attention", { query: { limit: PAGE_SIZE, cursor: asked.at(-1) } });
    if (asked === cursors) page = answer;
  }

  function turn(to) {
    [cursors, page] = [to, null];
    history.replaceState({ cursors }, "");
    app.redraw();
    scrollTo(0, 0);
    app.refresh();
  }

  const pager = () =>
    h("nav", { class: "pager", "aria-label": "Pages" },
      cursors.length > 0 && button("← Previous page", () => turn(cursors.slice(0, -1)), { id: "previous-page" }),
      h("span", {}, `Page ${cursors.length + 1}`),
      page.next && button("Next page →", () => turn([...cursors, page.next]), { id: "next-page" }));

  const render = () => [
    h("div", { class: "heading" },
      h("div", {}, h("h1", {}, "Homes"), note(page ? summary(page, cursors.length === 0) : "Loading…")),
      form({ class: "inline", role: "search" }, ({ home }) => location.assign(addressOf(home.trim())),
        h("input", { name: "home", required: true, "aria-label": "A home’s id", placeholder: "A home’s id" }),
        h("button", {}, "Open"))),
    page?.homes.length > 0 && h("ol", { class: "homes" }, page.homes.map(row)),
    page && (page.next || cursors.length > 0) && pager(),
  ];

  return { name: "attention", title: "Homes", load, render };
}

function summary({ homes, next }, isFirst) {
  if (!isFirst) return "The greatest need comes first. Look at the first page for new alerts.";
  if (homes.length === 0) return "There are no homes yet.";
  const count = homes.filter(({ alerts }) => alerts.some(({ status }) => status === "open")).length;
  if (count === 0) return "No alert is waiting to be acknowledged.";
  const atLeast = next && count === homes.length ? "At least " : "";
  return `${atLeast}${count} ${count === 1 ? "home has" : "homes have"} an alert that nobody has acknowledged.`;
}

function row({ home, alerts, paused, activity, activity_since, last_heard }) {
  const ordered = bySeverity(alerts);
  const tone = ordered.find(({ status }) => status === "open")?.severity;
  return h("li", { id: `home-${encodeURIComponent(home)}`, class: tone },
    h("a", { href: addressOf(home) }, home),
    h("div", { class: "why" },
      ordered.map((alert) =>
        h("div", {}, alertBadge(alert), " ", h("strong", {}, sayRule(alert.rule)), " ",
          h("small", {}, `raised ${sayAgo(alert.raised)}`), note(alert.message))),
      paused && pausedBadge(),
      !paused && alerts.length === 0 && note("No alerts")),
    h("div", {}, sayNow(activity, activity_since, last_heard), note(sayHeard(last_heard))));
}
