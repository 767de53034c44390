"use strict";
// What every page shares. Text reaches the page only through element(), never as HTML.

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) made.append(child);
  return made;
}

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const distinct = (values) => [...new Set(values)];
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : noun.endsWith("sh") ? "es" : "s"}`;
const dataIn = (holder) => JSON.parse(holder.querySelector("script[type='application/json']").textContent);

// The search, the filters and the open panel live in the URL's fragment, so that a view can be shared.
const stateOf = (hash) => new URLSearchParams(hash.includes("=") ? hash.slice(1) : "");
const urlState = () => stateOf(location.hash);

function urlWith(changes) {
  const state = urlState();
  for (const [name, value] of Object.entries(changes)) value ? state.set(name, value) : state.delete(name);
  return location.href.split("#")[0] + (state.size ? `#${state}` : "");
}

const setState = (changes) => history.replaceState(history.state, "", urlWith(changes));

// A page opened from a file may load a script, but may not fetch. Each file in data/ calls receiveData().
const received = new Map();
const loading = new Map();
const receiveData = (name, value) => received.set(name, value);

function loadData(name) {
  if (!loading.has(name)) {
    const src = `${document.documentElement.dataset.root}data/${encodeURIComponent(name)}.js`;
    const script = document.head.appendChild(element("script", { src }));
    loading.set(name, new Promise((done) => (script.onload = script.onerror = () => done(received.get(name)))));
  }
  return loading.get(name);
}

function addCopyButton(command) {
  const code = command.querySelector("code");
  const button = command.appendChild(element("button", { type: "button", "aria-live": "polite" }, "Copy"));
  button.onblur = () => (button.textContent = "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
  };
  return command;
}
all(".command").forEach(addCopyButton);

// Following a link within the page would replace the fragment, and the view with it.
addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  const target = href?.startsWith("#") && document.getElementById(decodeURIComponent(href.slice(1)));
  if (!target || !urlState().size) return;
  event.preventDefault();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
});
