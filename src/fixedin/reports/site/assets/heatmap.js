"use strict";
// Adds filters and keys to the maps. The squares and their answers are in the page already.

const byNumber = new Intl.Collator("en", { numeric: true }).compare;
const FACTS = { python: "Python", device: "Device", evidence: "Evidence", platform: "Platform" };

const maps = all(".map").map((holder) => {
  const map = { holder, prefix: holder.dataset.prefix, ...dataIn(holder) };
  const cellsAt = (places) => places.split(" ").filter(Boolean).map((at) => map.cells[at]);
  map.squares = all(".square", holder).map((button) => ({
    button,
    cells: cellsAt(button.dataset.cells),
    agreeing: cellsAt(button.dataset.agreeing),
    classes: button.className,
    face: [...button.childNodes],
    label: button.getAttribute("aria-label"),
  }));
  map.filters = filtersOf(map);
  return map;
});

function filtersOf(map) {
  const others = distinct(map.cells.flatMap((cell) => Object.keys(cell.pins))).filter((name) => !map.axes.includes(name));
  return [
    ...others.map((name) => ({ name: `pin.${name}`, label: name, read: (cell) => cell.pins[name] ?? "any" })),
    ...Object.entries(FACTS).map(([name, label]) => ({ name, label, read: (cell) => cell[name] })),
  ]
    .map((filter) => ({ ...filter, options: distinct(map.cells.map(filter.read)).sort(byNumber) }))
    .filter(({ options }) => options.length > 1);
}

const chosen = (map, name, options) => options.find((option) => option === urlState().get(map.prefix + name));

function shownOf(map, cells) {
  const active = map.filters.map(({ name, options, read }) => [read, chosen(map, name, options)]);
  return cells.filter((cell) => active.every(([read, value]) => !value || read(cell) === value));
}

function addControls(map) {
  const menu = (name, label, options) => {
    const select = element("select", { name }, options.map((each) => element("option", { value: each }, each || "all")));
    select.onchange = () => {
      setState({ [map.prefix + name]: select.value });
      draw(map);
    };
    return element("label", {}, element("span", {}, label), select);
  };
  const menus = map.filters.map(({ name, label, options }) => menu(name, label, ["", ...options]));
  if (map.axes.length === 2) menus.push(menu("rows", "Rows", map.axes));
  map.note = element("p", { class: "hint soft", role: "status" });
  if (map.squares.length) map.holder.append(element("div", { class: "controls" }, menus), map.note);
}

function transpose(table) {
  const lines = [...table.rows].map((row) => [...row.cells]);
  const [head, ...body] = lines[0].map((_, at) => element("tr", {}, lines.map((line) => line[at])));
  table.tHead.replaceChildren(head);
  table.tBodies[0].replaceChildren(...body);
  for (const heading of all("th", table)) heading.scope = heading.parentElement === head ? "col" : "row";
  const corner = table.querySelector(".corner");
  corner.append(corner.firstElementChild);
  table.classList.toggle("swapped");
}

// Under a filter, a square says only what the cells that are left show. What was inferred may rest on hidden ones.
function drawSquare(map, { button, cells, agreeing, classes, face, label }, shown) {
  const [left, leftAgreeing] = [cells, agreeing].map((own) => own.filter((cell) => shown.has(cell)));
  const isFiltered = shown.size < map.cells.length && (cells.length > 0 || "inferred" in button.dataset);
  button.className = classes;
  button.replaceChildren(...face);
  button.setAttribute("aria-label", label);
  if (!isFiltered || (agreeing.length > 0 && leftAgreeing.length === agreeing.length)) return;
  let [mark, word, tone, basis] = ["-", "hidden", "filtered", cells.length ? `0 of ${count(cells.length, "cell")}` : "inferred"];
  if (leftAgreeing.length) {
    [mark, word] = face.filter((node) => node.tagName).map((node) => node.textContent);
    [tone, basis] = [button.dataset.tone, `${leftAgreeing.length} of ${count(agreeing.length, "cell")}`];
  } else if (left.length) {
    const [answer, own] = [...Map.groupBy(left, (cell) => cell.answer)].sort(([, one], [, other]) => other.length - one.length)[0];
    [mark, word, tone] = map.looks[answer];
    basis = count(own.length, "cell");
  }
  button.className = `square ${tone}`;
  button.replaceChildren(element("span", { class: "mark" }, mark), " ", element("b", {}, word), element("small", {}, basis));
  button.setAttribute("aria-label", `${left.length ? `${word} (${basis})` : "hidden by a filter"}: ${button.title}`);
}

function draw(map) {
  for (const select of all("select", map.holder)) {
    const options = [...select.options].map((option) => option.value);
    select.value = chosen(map, select.name, options) ?? options[0];
  }
  const swapped = map.axes.length === 2 && chosen(map, "rows", map.axes) === map.axes[1];
  for (const table of all(".heat", map.holder)) if (table.classList.contains("swapped") !== swapped) transpose(table);
  const shown = new Set(shownOf(map, map.cells));
  for (const square of map.squares) drawSquare(map, square, shown);
  const hiding = map.cells.length - shown.size;
  // A square spans releases, of which the cells that are left may have run only a few.
  const ranWith = map.axes.map((name) => [name, distinct([...shown].map((cell) => cell.pins[name]))]).filter(([, own]) => own[0] && own.length <= 3);
  const left = ranWith.map(([name, own]) => ` Those left ran only with ${name} ${own.join(", ")}.`).join("");
  map.note.textContent = hiding
    ? `The filters hide ${hiding} of ${count(map.cells.length, "cell")}, and every answer that was inferred from cells.${left}`
    : "Open a square for its cells, with their logs, locks and replay commands.";
}

// A map is one stop for Tab. No key leaves its row or column, but for Ctrl with Home or End.
function moveFocus(event) {
  if (event.altKey || event.metaKey || event.shiftKey) return;
  const rows = [...event.currentTarget.tBodies[0].rows].map((row) => all(".square", row));
  const row = rows.findIndex((each) => each.includes(event.target));
  if (row < 0) return;
  const [column, last] = [rows[row].indexOf(event.target), rows[row].length - 1];
  const whole = event.ctrlKey || last === 0;
  const place = {
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    Home: [whole ? 0 : row, 0],
    End: [whole ? rows.length - 1 : row, last],
  }[event.key];
  if (!place) return;
  event.preventDefault();
  const next = rows[place[0]]?.[place[1]];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

for (const table of all(".heat")) {
  const rove = (stop) => all(".square", table).forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  rove(table.querySelector(".square"));
  table.addEventListener("keydown", moveFocus);
  table.addEventListener("focusin", ({ target }) => target.matches(".square") && rove(target));
}

function followUrl() {
  maps.forEach(draw);
  const named = (map) => all("select", map.holder).some(({ name }) => urlState().has(map.prefix + name));
  return maps.find(named);
}

maps.forEach(addControls);
addEventListener("hashchange", followUrl);
// On a reload, or on coming back, the browser restores where the reader was.
const filtered = followUrl();
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") filtered?.holder.scrollIntoView();
