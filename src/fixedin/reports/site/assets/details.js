"use strict";
// The panel that opens at #cell=ID: reason, log, lock and replay command.

const details = { cells: {}, locks: {} };
const panel = document.body.appendChild(element("dialog", { "aria-labelledby": "panel-title" }));

// Each file in data/ calls this.
function receiveDetails(received) {
  Object.assign(details.cells, received.cells);
  Object.assign(details.locks, received.locks);
}

function loadDetails(map, cell) {
  return new Promise((done) => {
    if (details.cells[cell.id]) return done();
    const src = `${document.documentElement.dataset.root}data/${encodeURIComponent(map.name)}.${cell.file}.js`;
    const script = document.head.appendChild(element("script", { src }));
    script.onload = script.onerror = done;
  });
}

function copyable(text) {
  const code = element("code", {}, text);
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
  };
  return element("div", { class: "command" }, code, button);
}

function factsOf(cell, { gpu, ...record }) {
  const facts = {
    Python: cell.python,
    Device: gpu ? `${gpu.count} × ${gpu.model}, driver ${gpu.driver}` : cell.device,
    Build: gpu ? `${cell.build} (${gpu.kernels.join(" ")})` : cell.build,
    Platform: cell.platform,
    Backend: record.backend,
    Evidence: cell.evidence,
    Dependencies: cell.source,
    Attempts: `${record.attempts}`,
    Recorded: record.recorded.slice(0, 10),
    "Workaround": { true: "works", false: "fails" }[record.workaround],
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
  const about = lines.length ? `${lines.length} package${lines.length === 1 ? "" : "s"}` : "Did not resolve";
  return [
    element("h3", {}, "Lock ", element("span", { class: "soft" }, about + date)),
    element("pre", { class: "lock", tabindex: 0 }, (lines.length ? lines : lock.requirements).join("\n")),
  ];
}

function bodyOf(cell) {
  const record = details.cells[cell.id];
  if (!record) return element("p", {}, "This cell's log and lock did not load. They are in the site's data folder.");
  return [
    element("p", { class: "reason" }, record.reason),
    factsOf(cell, record),
    element("h3", {}, "Replay"),
    copyable(`fixedin replay ${cell.id}`),
    record.log && [element("h3", {}, "Log"), element("pre", { class: "log", tabindex: 0 }, record.log)],
    lockOf(details.locks[record.lock]),
  ];
}

function headingOf(map, cell) {
  const look = lookOf(map, cell);
  const simulated = cell.evidence === "simulated";
  const badge = element("span", { class: `chip ${look.tone}` }, markOf(look), look.label, simulated && " (simulated)");
  return [badge, " ", versionsOf(map, cell.pins)];
}

async function showCell() {
  const id = addressState().get("cell");
  if (!id) return panel.close();
  const map = maps.find(({ cells }) => cells.some((cell) => cell.id === id));
  const cell = map?.cells.find((each) => each.id === id);
  if (cell) await loadDetails(map, cell);
  if (addressState().get("cell") !== id) return; // the visitor has moved on
  const close = element("button", { type: "button" }, "Close");
  close.onclick = () => panel.close();
  const title = element("h2", { id: "panel-title" }, cell ? headingOf(map, cell) : "No such cell");
  const body = cell ? bodyOf(cell) : element("p", {}, `This page has no current record of cell ${id}.`);
  panel.replaceChildren(element("div", {}, element("div", { class: "top" }, title, close), body));
  if (!panel.open) panel.showModal();
  close.focus();
}

panel.addEventListener("close", () => {
  if (!panel.open && addressState().has("cell")) history.replaceState(null, "", addressWith("cell", null));
});
panel.addEventListener("mousedown", (event) => event.target === panel && event.offsetX < 0 && panel.close());
addEventListener("hashchange", showCell);
showCell();
