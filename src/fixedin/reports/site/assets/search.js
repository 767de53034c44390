"use strict";
// The search: versions, a pasted environment, an error or plain words.

const box = document.getElementById("search");
const bugs = all("[data-bug]").map((item) => {
  const bug = catalogue.bugs[item.dataset.bug];
  const fixCell = item.querySelector(".fixes");
  const text = `${item.textContent} ${bug.words} ${bug.errors.join(" ")}`.toLowerCase();
  return { ...bug, item, home: item.parentElement, fixCell, usualFixes: [...fixCell.childNodes], text, lines: bug.errors.map(withoutNumbers) };
});

// Gravest first. A bug that merely may apply is folded away.
const GROUPS = {
  affected: { title: "Affected", status: "affected" },
  beside: { title: "Affected, if you have the other packages that showed it", status: "untested" },
  unanswered: { title: "No answer for these versions", status: "untested", folded: true },
  depends: { title: "May apply, depending on another package", status: "untested", folded: true },
  clear: { title: "Not affected", status: "clear", folded: true },
};
const SHORTEST_QUOTE = 20;

function searches(pattern, text) {
  try {
    return fromPython(pattern.replace(/^\^|(?<!\\)\$$/g, "")).test(text);
  } catch {
    return false; // a pattern that only Python reads; the recorded errors still match
  }
}

// The bugs whose signature the text fits, or whose failing runs printed it.
function bugsWithError(pasted, rest) {
  const text = pasted.replaceAll("\\", "/");
  const [plain, typed] = [withoutNumbers(text), withoutNumbers(rest.trim())];
  const hasFrame = (frame) => frame.split("|").some((each) => each.trim().split(":").every((part) => text.includes(part)));
  const isTraceback = /File "[^"\n]+", line \d/.test(text);
  const fits = ({ exception, message, match, signal, frames = [], repeating = [] }) => {
    if (isTraceback && ![...frames, ...repeating].every(hasFrame)) return false;
    if (message || match) return [message, match].every((pattern) => !pattern || searches(pattern, text));
    const named = exception ?? signal;
    return named && text.includes(named.split(".").at(-1));
  };
  const isQuoted = (line) => plain.includes(line) || (typed.length >= SHORTEST_QUOTE && line.includes(typed));
  return bugs.filter((bug) => bug.signatures.some(fits) || bug.lines.some(isQuoted) || bug.crashes.some((words) => plain.includes(words.toLowerCase())));
}

// Returns the bugs that the text is `about`, beside its versions, and `how` it narrows them; or the words that none has.
function narrowing(text, reading) {
  const byError = bugsWithError(text, reading.rest);
  // What is left of a listing, or of a tool's report, are no words to search for.
  const loose = reading.several || text.includes("....") ? "" : reading.rest;
  const filler = reading.stated.size ? /^(and|with|on|but|i|have|use|works|fails)$/ : /^$/;
  const words = loose.toLowerCase().split(/[\s=,:;"'`]+/).filter((word) => /\w/.test(word) && !filler.test(word));
  const byWords = words.length ? bugs.filter((bug) => words.every((word) => bug.text.includes(word))) : [];
  if (byError.length) return { about: new Set([...byError, ...byWords]), how: "with this error" };
  const said = `“${words.join(" ").slice(0, 80)}”`;
  if (byWords.length) return { about: new Set(byWords), how: `that mention ${said}` };
  const isError = ERROR_START.test(text);
  if (reading.stated.size) return { unmatched: isError ? "No known bug has this error." : words.length > 0 && `No bug mentions ${said}.` };
  return { about: new Set(text.trim() ? [] : bugs) };
}

// Returns the group of a bug and why, or nothing where it is about other packages.
function judge(bug, environment, reading, isAsked) {
  const absent = bug.axes.filter((name) => !environment.has(name));
  const isNamed = [...bug.packages, ...bug.causes].some((name) => reading.stated.has(name));
  if (absent.length && !isAsked && (reading.several || !isNamed)) return null;
  const [status, words] = answerOf(bug.claims, environment);
  const missing = bug.causes.filter((name) => !environment.has(name));
  let [group, why] = ["unanswered", words];
  if (status === "clear") group = "clear";
  else if (status === "affected" && !absent.length) group = "affected";
  else if (status === "affected") [group, why] = [reading.stated.has(bug.package) ? "beside" : "depends", `Seen with ${absent.join(", ")}. ${words}`];
  else if (missing.length) [group, why] = ["depends", `Add your ${missing.join(" and ")} version to the search.`];
  return { bug, group, why, environment };
}

function worstOf(judgements) {
  const order = Object.keys(GROUPS);
  return judgements.filter(Boolean).sort((one, other) => order.indexOf(one.group) - order.indexOf(other.group))[0];
}

// A row's fixes for these versions, each with what else must move.
function fixesOf({ bug, environment }) {
  return fixesFor(bug, environment).map((fix, at) => {
    const releases = fix.moves.map((move) => move.join(" ")).join(" together with ");
    const marks = (fix.confirmed ? "" : " (unconfirmed)") + (fix.simulated ? " (simulated)" : "");
    const moved = new Map([...environment, ...fix.moves.map(([name, version]) => [name, pinned(name, version)])]);
    const isNew = (other) =>
      other.causes.some((name) => Object.hasOwn(fix.versions, name)) &&
      other.axes.every((name) => moved.has(name)) &&
      answerOf(other.claims, moved)[0] === "affected" &&
      answerOf(other.claims, environment)[0] === "clear";
    const introduced = bugs.filter(isNew);
    const needs = obstaclesTo(fix.moves, environment).map(({ others, reason }) => `Move ${others.join(" or ")} too: ${reason}.`);
    if (introduced.length) needs.push(`It introduces ${tallyOf(introduced)}.`);
    return [
      element("p", {}, element("span", { class: "soft" }, at ? "or " : "Fixed in "), element("b", { class: "fix" }, releases), element("span", { class: "soft" }, marks)),
      needs.map((need) => element("p", { class: "warning" }, `⚠ ${need}`)),
    ];
  });
}

function groupOf(name, judgements) {
  const { title, folded } = GROUPS[name];
  const heading = element("h2", {}, title, " ", element("span", { class: "soft" }, count(judgements.length, "bug")));
  const list = element("ul", { class: "bugs" }, judgements.toSorted((one, other) => one.bug.gravity - other.bug.gravity).map(({ bug }) => bug.item));
  return folded ? element("details", {}, element("summary", {}, heading), list) : element("section", {}, heading, list);
}

function showRows(shown, isJudged) {
  const byBug = new Map(shown.map((judgement) => [judgement.bug, judgement]));
  for (const bug of bugs) {
    const judgement = byBug.get(bug);
    bug.item.hidden = !judgement;
    bug.item.querySelector(".verdict").textContent = judgement?.why ?? "";
    const own = judgement?.group === "affected" ? fixesOf(judgement).flat(2) : [];
    bug.fixCell.replaceChildren(...(own.length ? own : bug.usualFixes));
    if (judgement?.group) {
      bug.item.dataset.status = GROUPS[judgement.group].status;
    } else {
      delete bug.item.dataset.status;
      bug.home.append(bug.item);
    }
  }
  const groups = isJudged ? Map.groupBy(shown, ({ group }) => group) : new Map();
  const names = Object.keys(GROUPS).filter((name) => groups.has(name));
  document.getElementById("results").replaceChildren(...names.map((name) => groupOf(name, groups.get(name))));
  for (const section of all(".package")) section.hidden = !section.querySelector("[data-bug]:not([hidden])");
  document.getElementById("key").hidden = !shown.length;
}

const bugsIn = (judgements, ...groups) => judgements.filter(({ group }) => groups.includes(group)).map(({ bug }) => bug);

// The count of bugs. One that an error or words have narrowed says so, and gives the whole count too.
function summaryOf(reading, shown, judged, { how, unmatched }) {
  const labels = [...reading.stated.values()].flat().map(({ label }) => label);
  const those = labels.length > 3 ? "this environment" : labels.join(", ");
  const affects = (own) => (own.length === 1 ? "affects" : "affect");
  const [affected, inAll] = [bugsIn(shown, "affected"), bugsIn(judged, "affected")];
  const open = bugsIn(shown, "beside", "unanswered", "depends").length;
  const may = open ? ` ${open} ${affected.length ? "more " : ""}may.` : "";
  if (how) {
    const narrowed = `Of the bugs ${how}, ${affected.length || "none is known to"} ${affects(affected)} ${those}.`;
    return `${narrowed}${may} In all, ${count(inAll.length, "known bug")} ${affects(inAll)} it.`;
  }
  const counted = affected.length ? `${count(affected.length, "bug")} ${affects(affected)} ${those}: ${tallyOf(affected)}.` : `No bug is known to affect ${those}.`;
  return [unmatched, counted + may, !affected.length && catalogue.coverage].filter(Boolean).join(" ");
}

// As in `audit`, where a bug says the same as a rule, the bug speaks for both.
function conflictsToShow(environments, affected) {
  const isTold = ({ packages, isRule }) => isRule && affected.some(({ axes, impact }) => impact !== "wrong result" && axes.toSorted().join() === packages.toSorted().join());
  return [...new Map(environments.flatMap(conflictsIn).filter((each) => !isTold(each)).map((each) => [each.label, each])).values()];
}

function adviceOf(reading) {
  const [torch] = reading.stated.get("torch") ?? [];
  const minor = /^==(\d+\.\d+)/.exec(torch?.specifier ?? "")?.[1];
  const set = catalogue.sets[minor];
  const sets = element("a", { href: "compatibility.html" }, "a set for each torch");
  const install = set
    ? element("details", { id: "set" }, element("summary", {}, `Or install the set for torch ${minor} (${set.ground}): `, element("code", {}, set.pins)), commandOf(set.command), element("p", { class: "small soft" }, set.basis))
    : Object.keys(catalogue.sets).length > 0 && element("p", {}, "Or start from ", sets, ".");
  return [
    element("h2", {}, "What to do"),
    element("p", {}, "In your project, this checks more than a page can, keeps the bugs that your code can meet, and gives one change:"),
    commandOf("fixedin audit ."),
    install,
  ];
}

function comparisonOf({ stated, wanted }) {
  const [name, statements] = [...stated].find(([, own]) => own.length === 2 || wanted) ?? [];
  if (!name) return null;
  const [from, to] = [statements[0].label, statements[1]?.label ?? `${name} ${wanted}`];
  return element("p", {}, element("a", { href: `compare.html#${new URLSearchParams({ from, to })}` }, `Compare ${from} with ${to}`));
}

function showAnswer(summary, notes, { conflicts = [], links = [], advice = [] } = {}) {
  const MOST_CONFLICTS = 2;
  const [first, more] = [conflicts.slice(0, MOST_CONFLICTS), conflicts.slice(MOST_CONFLICTS)];
  document.getElementById("answer").hidden = !summary;
  document.getElementById("answer").classList.toggle("stops", conflicts.length > 0);
  document.getElementById("found").textContent = (conflicts.length ? "Known not to run. " : "") + summary;
  const parts = [
    element("ul", { class: "notes" }, first.map(conflictItem)),
    more.length > 0 && element("details", { class: "small" }, element("summary", {}, `${more.length} more that do not run`), element("ul", { class: "notes" }, more.map(conflictItem))),
    links,
    advice,
    element("ul", { id: "doubts", class: "notes soft" }, notes.map((note) => element("li", {}, note))),
  ];
  document.getElementById("advice").replaceChildren(element("div", {}, parts));
}

function searchByVersions(reading, narrowed) {
  const { about } = narrowed;
  const environments = environmentsOf(reading.stated);
  const judged = bugs.map((bug) => worstOf(environments.map((each) => judge(bug, each, reading, about?.has(bug))))).filter(Boolean);
  const shown = about ? judged.filter(({ bug }) => about.has(bug)) : judged;
  const affected = bugsIn(judged, "affected");
  const conflicts = conflictsToShow(environments, affected);
  const deciding = [...affected.flatMap(({ causes }) => causes), ...conflicts.flatMap(({ packages }) => packages), ...reading.stated.keys()];
  const unknown = [...environments[0]].filter(([, each]) => each.unknown).map(([name]) => name);
  const versions = [...reading.stated.values()].flat().map(({ label }) => label).join(" ");
  const whole = about && element("p", {}, element("a", { href: `#${new URLSearchParams({ q: versions })}` }, "Show every bug of these versions"));
  showRows(shown, true);
  showAnswer(summaryOf(reading, shown, judged, narrowed), [...doubtsOf(reading), ...assumptionsOf(environments[0], [...deciding, ...unknown])], {
    conflicts,
    links: [whole, comparisonOf(reading)],
    advice: adviceOf(reading),
  });
}

function searchWithoutVersions(text, reading, { about, how }) {
  showRows([...about].map((bug) => ({ bug })), false);
  let summary = `No bug matches. ${catalogue.coverage}`;
  if (about.size) summary = `${count(about.size, "bug")} ${how}, of ${bugs.length}. Add your versions to see which you have.`;
  // The lines of an error that was recognised were read as that.
  showAnswer(text.trim() && summary, doubtsOf(about.size ? { ...reading, unread: [] } : reading));
}

function search() {
  const text = box.value;
  const reading = readText(text);
  const narrowed = narrowing(text, reading);
  if (reading.stated.size) searchByVersions(reading, narrowed);
  else searchWithoutVersions(text, reading, narrowed);
  document.body.classList.toggle("searching", Boolean(text.trim()));
  showNames(text, catalogue);
}

function readUrl() {
  if (location.hash && !urlState().size) return; // a link to a place in the page
  box.value = urlState().get("q") ?? "";
  if (box.value || document.body.classList.contains("searching")) search();
}

box.addEventListener("input", () => {
  search();
  setState({ q: box.value });
});
// A listing is pasted. Enter, from habit, must not turn typed words into one.
box.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && event.preventDefault());
addEventListener("hashchange", readUrl);
box.closest(".search").hidden = false;
readUrl();
