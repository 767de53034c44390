"use strict";
// The panel. #square=NAME lists a square's cells; #cell=ID shows one's reason, log, lock and replay command.

const panel = document.body.appendChild(element("dialog", { "aria-labelledby": "panel-title" }));
let focusedBefore; // what had the focus before the panel
const CLOSED = { square: null, cell: null };

function factsOf(cell, { gpu, ...record }) {
  const facts = {
    Python: cell.python,
    Device: gpu ? `${gpu.count} × ${gpu.model}, driver ${gpu.driver}` : cell.device,
    Build: gpu ? `${record.build} (${gpu.kernels.join(" ")})` : record.build,
    Platform: cell.platform,
    Backend: record.backend,
    Evidence: cell.evidence,
    Dependencies: record.source,
    Attempts: `${record.attempts}`,
    Recorded: record.recorded.slice(0, 10),
    Workaround: { true: "works", false: "fails" }[record.workaround],
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  const pair = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  return element("dl", { class: "facts" }, known.map(pair));
}

function lockOf(lock) {
  const lines = lock.packages.map(
    ({ name, version, sha256, yanked }) =>
      `${name}==${version}${sha256 ? ` --hash=sha256:${sha256}` : ""}${yanked ? "  # yanked" : ""}`,
  );
  const date = lock.as_of ? `, as of ${lock.as_of.slice(0, 10)}` : "";
  const about = lines.length ? count(lines.length, "package") : "Did not resolve";
  return [
    element("h3", {}, "Lock ", element("span", { class: "soft" }, about + date)),
    element("pre", { class: "lock", tabindex: 0 }, (lines.length ? lines : lock.requirements).join("\n")),
  ];
}

function badgeOf(map, cell) {
  const [mark, word, tone] = map.looks[cell.look];
  const simulated = cell.evidence === "simulated" && " (simulated)";
  return element("span", { class: `chip ${tone}` }, element("span", { "aria-hidden": "true" }, `${mark} `), word, simulated);
}

function versionsOf(map, cell) {
  const release = (pin) => (map.yanked.includes(pin) ? `${pin} (yanked)` : pin);
  return Object.entries(cell.pins).map((pin) => release(pin.join(" "))).join(", ");
}

async function cellView(map, cell, square) {
  const details = await loadData(`${map.name}.${cell.file}`);
  const record = details?.cells[cell.id];
  const title = [badgeOf(map, cell), " ", versionsOf(map, cell)];
  if (!record) return [title, element("p", {}, "This cell's log and lock did not load. They are in the site's data folder.")];
  const beside = square?.cells.length > 1 && `All ${square.cells.length} cells of this square`;
  return [
    title,
    beside && element("p", {}, element("a", { href: `#${new URLSearchParams({ square: square.button.dataset.square })}` }, beside)),
    element("p", { class: "reason" }, record.reason),
    factsOf(cell, record),
    element("h3", {}, "Replay"),
    addCopyButton(element("div", { class: "command" }, element("code", {}, `fixedin replay ${cell.id}`))),
    document.getElementById("how-to-replay").content.cloneNode(true),
    record.log && [element("h3", {}, "Log"), element("pre", { class: "log", tabindex: 0 }, record.log)],
    lockOf(details.locks[record.lock]),
  ];
}

function squareView(map, square) {
  const { button, cells } = square;
  const shown = shownOf(map, cells);
  const [why, ...exceptions] = button.dataset.why.split("\n");
  const line = (cell) =>
    element(
      "li",
      {},
      badgeOf(map, cell),
      element("a", { href: `#cell=${cell.id}` }, versionsOf(map, cell)),
      element("span", { class: "soft" }, `Python ${cell.python}, ${cell.device}`),
    );
  return [
    [element("span", { class: `chip ${button.dataset.tone}` }, square.face.filter((node) => node.tagName !== "SMALL").map((node) => node.textContent)), " ", button.title],
    element("p", { class: "reason" }, why),
    shown.length < cells.length && element("p", { class: "soft" }, `The filters hide ${count(cells.length - shown.length, "cell")}.`),
    element("ul", { class: "cells" }, shown.toReversed().map(line)),
    exceptions.length > 0 && [element("h3", {}, "Exceptions"), element("ul", { class: "notes" }, exceptions.map((each) => element("li", {}, each)))],
  ];
}

// Returns the panel's title and body, and the square that they belong to.
async function viewOf(state) {
  for (const map of maps) {
    const cell = map.cells.find(({ id }) => id === state.get("cell"));
    const wanted = (each) => (state.has("cell") ? each.cells.includes(cell) : each.button.dataset.square === state.get("square"));
    const square = map.squares.find(wanted);
    if (cell) return [await cellView(map, cell, square), square];
    if (square) return [squareView(map, square), square];
  }
  if (state.has("cell")) return [["No such cell", element("p", {}, `This page has no current record of cell ${state.get("cell")}.`)]];
  return [["No such square", element("p", {}, "The map has changed since this link was made.")]];
}

async function showPanel() {
  const [url, state] = [location.href, urlState()];
  if (!state.has("cell") && !state.has("square")) {
    panel.close();
    // Going back to an address that names a place in the page moves the focus there.
    focusedBefore?.focus({ preventScroll: true });
    focusedBefore = null;
    return;
  }
  const [[title, ...body], square] = await viewOf(state);
  if (location.href !== url) return; // the visitor has moved on
  const close = element("button", { type: "button" }, "Close");
  close.onclick = () => panel.close();
  const top = element("div", { class: "top" }, element("h2", { id: "panel-title" }, title), close);
  panel.replaceChildren(element("div", {}, top, body));
  if (!panel.open) {
    // A shared link has no square in focus. Closing the panel returns to whatever has the focus now.
    if (square && !history.state?.opened) {
      square.button.focus({ preventScroll: true });
      square.button.scrollIntoView({ block: "center", inline: "center" });
    }
    focusedBefore = document.activeElement;
    panel.showModal();
  }
  panel.scrollTop = 0;
  close.focus();
}

// The panel is one step of history while it is open, so that Back closes it, and none once it is closed.
function openPanel(what) {
  if (panel.open || history.state?.opened) setState({ ...CLOSED, ...what });
  else history.pushState({ opened: true }, "", urlWith({ ...CLOSED, ...what }));
  showPanel();
}

panel.addEventListener("close", () => {
  if (panel.open || !(urlState().has("cell") || urlState().has("square"))) return;
  if (history.state?.opened) return history.back();
  setState(CLOSED);
  focusedBefore = null;
});
panel.addEventListener("mousedown", (event) => event.target === panel && event.offsetX < 0 && panel.close());

for (const map of maps) {
  for (const { button, cells } of map.squares) {
    const isOneCell = cells.length === 1 && !button.dataset.why.includes("\n");
    button.onclick = () => openPanel(isOneCell ? { cell: cells[0].id } : { square: button.dataset.square });
  }
}
addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!/^#(cell|square)=/.test(href) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openPanel(Object.fromEntries(stateOf(href)));
});
addEventListener("hashchange", showPanel);
showPanel();
