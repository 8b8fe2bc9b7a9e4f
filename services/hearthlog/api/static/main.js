// Signs in, picks the page that the address names, and keeps it fresh.
// A page is an object with a `title`, an async `load()` and a `render()` that gives its elements.

import { Failure, forgetKey, hasKey, keepKey } from "./api.js";
import { attentionPage } from "./attention.js";
import { h, show } from "./dom.js";
import { homePage } from "./home.js";
import { signInPage } from "./sign-in.js";

const REFRESH_MS = 30_000;
const NEWS_MS = 6000;
const REFUSALS = {
  401: "That key is not accepted. It may be mistyped, or revoked.",
  403: "That is a hub’s key, which can only send events. Sign in with a full key.",
};

const main = document.querySelector("main");
const [trouble, news, signOutButton] = ["trouble", "news", "sign-out"].map((id) => document.getElementById(id));

let page, loadedAt, notLoaded, notSaved, newsTimer;

/** What a page may ask for. */
const app = {
  redraw() {
    show(main, h("div", { id: `page-${page.name}` }, page.render()));
    show(trouble, [notSaved, notLoaded].map((text) => text && h("p", {}, text)));
  },

  async refresh() {
    const asking = page;
    const failure = await failureOf(() => asking.load());
    if (asking !== page) return;
    if (failure?.status in REFUSALS) return signOut(REFUSALS[failure.status]);
    if (!failure) loadedAt = new Date().toLocaleTimeString("en-GB", { timeStyle: "short" });
    const age = loadedAt ? `What you see is from ${loadedAt}, and may be out of date. ` : "";
    notLoaded = failure && `${failure.message} ${age}Trying again shortly.`;
    app.redraw();
  },

  /** Makes a change, and tells the reader how it went. */
  async save(change, done) {
    const failure = await failureOf(change);
    notSaved = failure && `That may not have been saved. ${failure.message}`;
    clearTimeout(newsTimer);
    show(news, !failure && h("p", {}, done));
    newsTimer = setTimeout(() => show(news), NEWS_MS);
    app.redraw();
    await app.refresh();
  },
};

async function failureOf(work) {
  try {
    await work();
    return null;
  } catch (error) {
    if (error instanceof Failure) return error;
    reportError(error);
    return new Failure(0, "The console has met a fault of its own.");
  }
}

function open(next) {
  [page, loadedAt, notLoaded, notSaved] = [next, null, null, null];
  document.title = `${page.title} · hearthlog`;
  signOutButton.hidden = !hasKey();
  app.redraw();
  scrollTo(0, 0);
  (document.getElementById("key") ?? main).focus({ preventScroll: true });
  app.refresh();
}

function signIn(key) {
  keepKey(key);
  route();
}

function signOut(reason) {
  forgetKey();
  open(signInPage(signIn, reason));
}

function route() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (asked.has("key")) {
    keepKey(asked.get("key"));
    asked.delete("key");
    history.replaceState(null, "", location.pathname + (String(asked) && `#${asked}`));
  }
  if (!hasKey()) signOut();
  else open(asked.get("home") ? homePage(app, asked.get("home")) : attentionPage(app));
}

const refreshIfSeen = () => document.hidden || app.refresh();

signOutButton.onclick = () => signOut();
addEventListener("hashchange", route);
addEventListener("online", refreshIfSeen);
document.addEventListener("visibilitychange", refreshIfSeen);
setInterval(refreshIfSeen, REFRESH_MS);
route();
