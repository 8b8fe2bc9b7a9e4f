// The page that asks for a key.

import { form, h, note } from "./dom.js";

export const signInPage = (signIn, refusal) => ({
  name: "sign-in",
  title: "Sign in",
  async load() {},
  render: () =>
    form({ class: "card sign-in" }, ({ key }) => signIn(key),
      h("h1", {}, "Sign in"),
      refusal && h("p", { class: "refusal", role: "alert" }, refusal),
      h("label", { for: "key" }, "API key"),
      h("input", { id: "key", name: "key", type: "password", required: true, autocomplete: "off" }),
      h("button", { class: "primary" }, "Sign in"),
      note("It is kept until you close this tab. Whoever runs hearthlog makes one with ",
        h("code", {}, "hearthlog keys create"), ".")),
});
