// DOM helpers. Strings are only ever inserted as text nodes, so data cannot inject markup.
import { UnauthorizedError } from "./api.js";
import { language, translate } from "./messages.js";

/**
 * Creates an element, hyperscript style: h("p.soft", {onclick}, "text", child).
 * Plain objects set properties. Arrays are flattened, and falsy children other than 0 are skipped.
 */
export function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const content of contents.flat(Infinity)) {
    if (content?.constructor === Object) Object.assign(element, content);
    else if (content || content === 0) element.append(content);
  }
  return element;
}

export const renderBadge = (name, label = translate(name)) => h(`span.badge.${name}`, label);
export const formatNumber = (value) => value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 1 ? 4 : 2 });
export const formatTime = (time) => new Date(time).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
export const renderList = (items, emptyMessageKey = "nothing") => (items.length ? items : h("p.soft", translate(emptyMessageKey)));

/** Shows an error from `action` in the page's banner, or the API key form after a 401. */
export async function reportErrors(action) {
  const errorBanner = document.getElementById("problem");
  errorBanner.hidden = true;
  try {
    await action();
  } catch (error) {
    if (error instanceof UnauthorizedError) return showApiKeyForm();
    Object.assign(errorBanner, { hidden: false, textContent: error.message });
  }
}

/** The button is disabled while `action` runs. */
export function renderButton(label, action, classSelector = "") {
  const button = h(`button${classSelector}`, { type: "button" }, label);
  button.onclick = async () => {
    button.disabled = true;
    await reportErrors(action);
    button.disabled = false;
    dispatchEvent(new Event("changed"));
  };
  return button;
}

function showApiKeyForm() {
  const keyInput = h("input", { type: "password", required: true, pattern: "[ -~]+" });
  const onsubmit = () => (localStorage.accessKey = keyInput.value.trim());
  const form = h("form.card", { onsubmit }, h("label", translate("key"), keyInput), h("button.primary", translate("enter")));
  document.querySelector("main").replaceChildren(form);
}
