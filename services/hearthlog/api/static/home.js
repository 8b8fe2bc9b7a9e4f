// The page of one home. It fetches and saves; the modules that it imports draw its parts.

import { alertsCard } from "./alerts.js";
import { all, call } from "./api.js";
import { daysCard } from "./days.js";
import { h, note } from "./dom.js";
import { questionsCard, routineCard, sensorsCard } from "./findings.js";
import { timelineCard, Weeks } from "./timeline.js";
import { addDays, dateOf } from "./times.js";
import { sayActivity, sayHeard, sayNow } from "./words.js";

const QUESTIONS = 3;
const REDRAWN_TRIES = 40;
const REDRAWN_MS = 250;

export function homePage(app, id) {
  const path = `homes/${encodeURIComponent(id)}`;
  const get = (part, query) => call("GET", `${path}/${part}`, { query });
  const known = {};
  const weeks = new Weeks();
  let isMissing = false;

  // Each part is drawn as it comes, so a slow or failing one cannot hide an alert.
  const newest = {};
  async function fetchPart(name, request) {
    newest[name] = request;
    const answer = await request;
    if (newest[name] !== request) return;
    known[name] = answer;
    app.redraw();
  }

  async function fetchRecent() {
    await Promise.all([fetchPart("home", call("GET", path)), fetchPart("now", get("now"))]);
    if (!known.now?.last_heard) return;
    weeks.latest = dateOf(known.now.last_heard);
    await Promise.all([
      fetchPart("days", get("days", { start: addDays(weeks.latest, -6), end: weeks.latest })),
      fetchEpisodes(),
    ]);
  }

  function fetchEpisodes() {
    const dates = weeks.dates();
    // Wide enough for any zone, since a local midnight may not exist.
    const query = { start: `${addDays(dates[0], -1)}T10:00:00Z`, end: `${addDays(dates.at(-1), 1)}T12:00:00Z` };
    return fetchPart("timeline", all(`${path}/timeline`, "episodes", query).then((episodes) => ({ dates, episodes })));
  }

  async function load() {
    const results = await Promise.allSettled([
      fetchPart("alerts", all(`${path}/alerts`, "alerts", { status: "open" })),
      fetchRecent(),
      ...["pauses", "routine", "sensors", "examples"].map((name) => fetchPart(name, get(name))),
      fetchPart("questions", get("questions", { limit: QUESTIONS })),
    ]);
    isMissing = results.every(({ reason }) => reason?.status === 404);
    const failed = results.find(({ reason }) => reason);
    if (failed && !isMissing) throw failed.reason;
  }

  /** A correction shows once the pipeline has drawn the timeline again. */
  async function teach(change, done) {
    await app.save(change, done);
    for (let tries = 0; tries < REDRAWN_TRIES; tries++) {
      const now = await get("now").catch(() => null); // the refresh will say what is wrong
      if (!now?.pending) break;
      await new Promise((resolve) => setTimeout(resolve, REDRAWN_MS));
    }
    await app.refresh();
  }

  const actions = {
    redraw: app.redraw,
    refresh: app.refresh,
    acknowledge: (alert, text) =>
      app.save(
        () => call("POST", `${path}/alerts/${alert.id}/acknowledgement`, { body: { note: text.trim() || null } }),
        "Acknowledged. The alert stays open until it is over.",
      ),
    correct: ({ start, end }, activity) =>
      teach(
        () => call("POST", `${path}/examples`, { body: { start, end, activity } }),
        `Saved as “${sayActivity(activity)}”. The home learns from it.`,
      ),
    undo: (example) => teach(() => call("DELETE", `${path}/examples/${example.id}`), "The correction is undone."),
    async reveal(episode) {
      weeks.reveal(episode);
      await app.refresh();
      document.getElementById("episode")?.focus();
    },
  };

  const render = () => [
    h("a", { class: "back", href: "#" }, "← All homes"),
    h("div", { class: "heading" }, h("div", {}, h("h1", {}, id), !isMissing && status(known))),
    isMissing
      ? h("p", { class: "card" }, "There is no home with this id.")
      : [
          known.alerts && alertsCard(known.alerts, known.pauses?.pauses ?? [], actions),
          known.home && known.timeline && timelineCard(known, weeks, actions),
          known.days && daysCard(known.days.days),
          h("div", { id: "findings" },
            h("div", {},
              known.routine && routineCard(known.routine),
              known.sensors && sensorsCard(known.sensors.sensors)),
            known.questions && questionsCard(known.questions.questions, actions)),
        ],
  ];

  return { name: `home-${encodeURIComponent(id)}`, title: id, load, render };
}

function status({ home, now }) {
  if (!home || !now) return note("Loading…");
  return [
    h("p", { class: "now" }, sayNow(now.episode?.activity, now.episode?.start, now.last_heard)),
    note(`${sayHeard(now.last_heard)} · Times are the home’s own (${home.timezone})`),
  ];
}
