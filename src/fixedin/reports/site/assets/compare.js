"use strict";
// The net effect of a move, at #from=TEXT&to=TEXT. The second text lists what changes.

const boxes = { from: document.getElementById("from"), to: document.getElementById("to") };
const MOST_NAMES_REMOVED = 300;

// The sections, in order. A bug that is untested afterwards is not shown to be fixed.
const OUTCOMES = {
  introduced: { title: "Introduced" },
  fixed: { title: "Fixed" },
  remaining: { title: "Remaining", folded: true },
  possible: { title: "May be introduced, depending on another package", folded: true },
  untested: { title: "Untested afterwards", folded: true },
};

function outcomeOf(bug, before, after, isWhole) {
  const isThere = (environment) => bug.axes.every((name) => environment.has(name));
  const isMoved = bug.causes.some((name) => before.get(name)?.specifier !== after.get(name)?.specifier);
  // A few typed versions are no whole environment, so a bug of what moves counts without the packages around it.
  const isPartial = !isWhole && isMoved && !isThere(before);
  if (!isThere(after) && !isPartial) return null;
  const [was, , mayHaveBeen] = isThere(before) || isPartial ? answerOf(bug.claims, before) : ["clear"];
  const [now, , mayBe] = answerOf(bug.claims, after);
  if (was === "affected") return now === "clear" ? "fixed" : "remaining";
  if (now === "affected") return "introduced";
  if (now === "clear" || !isMoved) return null;
  if (mayBe && !mayHaveBeen) return "possible";
  return was === "clear" ? "untested" : null;
}

function bugItem([id, bug], outcome, before, after) {
  const absent = bug.axes.filter((name) => !after.has(name) && !bug.causes.includes(name));
  let facts = `Affected: ${bug.ranges.join("; ")}.`;
  if (absent.length) facts += ` Seen with ${absent.join(", ")}.`;
  if (outcome === "introduced" && answerOf(bug.claims, before)[0] === "untested") facts += " Your present versions are untested, and may have it too.";
  if (outcome === "remaining" && answerOf(bug.claims, after)[0] !== "affected") facts += " It is not shown to be fixed there.";
  const title = bug.title.split("`").map((piece, at) => (at % 2 ? element("code", {}, piece) : piece));
  const chip = element("span", { class: `chip ${bug.impact === "wrong result" ? "silent" : "unknown"}` }, bug.impact);
  return element("li", { "data-bug": id }, element("a", { href: bugUrl(id) }, title), " ", chip, element("div", { class: "small soft" }, facts));
}

function sectionOf(id, title, number, body, folded) {
  const heading = element("h2", {}, title, " ", element("span", { class: "soft" }, `${number}`));
  return folded ? element("details", { id }, element("summary", {}, heading), body) : element("section", { id }, heading, body);
}

// The public names that one release has and the other lacks, of those near the top of each package.
async function namesRemoved(moves) {
  const found = [];
  for (const [name, from, to] of moves) {
    const rows = Object.values(catalogue.histories).includes(name) ? await loadData(`api-${name}`) : null;
    const has = new Map();
    for (const [path, , , install] of rows ?? []) {
      const isIn = (version) => install.some((requirement) => allows(requirement.slice(name.length), version));
      has.set(path, isIn(from) && !isIn(to));
    }
    found.push({ name, isKnown: Boolean(rows), paths: [...has.keys()].filter((path) => has.get(path)) });
  }
  return found;
}

function namesSection(removed) {
  const paths = removed.flatMap((each) => each.paths);
  const unknown = removed.filter(({ isKnown }) => !isKnown).map(({ name }) => name);
  const note = [
    "This lists the public names near the top of each package. With your project, fixedin audit . --pin finds every name that your code would lose.",
    unknown.length > 0 && `There is no API history of ${unknown.join(", ")}.`,
    paths.length > MOST_NAMES_REMOVED && `The first ${MOST_NAMES_REMOVED} are shown.`,
  ];
  const list = element("ul", { class: "names" }, paths.slice(0, MOST_NAMES_REMOVED).map((path) => element("li", {}, element("code", {}, path))));
  return sectionOf("removed", "Public names removed", paths.length, [element("p", { class: "small soft" }, note.filter(Boolean).join(" ")), list], paths.length > 12);
}

// The two environments. A bare version in the second box is of the first box's first package.
function environmentsToCompare() {
  const from = readText(boxes.from.value);
  const [first] = from.stated.keys();
  const to = readText(WHOLE_VERSION.test(boxes.to.value.trim()) && first ? `${first}==${boxes.to.value.trim()}` : boxes.to.value);
  const doubts = [...doubtsOf(from), ...doubtsOf(to)].map((doubt) => doubt.replace("Each bug is judged at the worst", "The first is compared"));
  for (const { several, rest } of [from, to]) if (!several && /\w/.test(rest.replace(/\b(and|with|on)\b/g, ""))) doubts.push(`Not read: “${rest.trim().slice(0, 70)}”.`);
  if (!from.stated.size || !to.stated.size) return { doubts };
  const firstOf = (stated) => [...stated].map(([name, [statement]]) => [name, statement]);
  const before = installed(new Map(firstOf(from.stated)));
  const after = installed(new Map([...firstOf(from.stated), ...firstOf(to.stated)]));
  return { before, after, doubts, asked: [...to.stated.keys()], isWhole: from.several };
}

let latestComparison;

async function compare() {
  const { before, after, doubts, asked, isWhole } = (latestComparison = environmentsToCompare());
  const own = latestComparison;
  const [found, holder] = [document.getElementById("found"), document.getElementById("results")];
  const notes = (lines) => element("ul", { id: "doubts", class: "notes soft" }, lines.map((line) => element("li", {}, line)));
  document.getElementById("answer").hidden = !boxes.from.value.trim() && !boxes.to.value.trim();
  if (!before) {
    found.textContent = "Give a known package and its version in each box.";
    document.getElementById("answer").classList.remove("stops");
    document.getElementById("advice").replaceChildren(notes(doubts));
    return holder.replaceChildren();
  }
  const outcomes = Map.groupBy(Object.entries(catalogue.bugs), ([, bug]) => outcomeOf(bug, before, after, isWhole));
  const bugsOf = (outcome) => (outcomes.get(outcome) ?? []).toSorted(([, one], [, other]) => one.gravity - other.gravity);
  const counted = (outcome) => tallyOf(bugsOf(outcome).map(([, bug]) => bug)) || "no known bug";
  const conflicts = conflictsIn(after);
  const isOld = ({ packages }) => conflictsIn(before).some((each) => each.packages.join() === packages.join());
  const moves = [...after].map(([name, { version }]) => [name, before.get(name)?.version, version]).filter(([name, from, to]) => from && to && from !== to && name !== "python");
  const inexact = asked.filter((name) => !after.get(name).version || (before.has(name) && !before.get(name).version));
  if (inexact.length) doubts.push(`Give exact releases of ${inexact.join(", ")}: an answer here must hold for all that you allow.`);
  const deciding = [...bugsOf("introduced"), ...bugsOf("fixed"), ...bugsOf("remaining")].flatMap(([, { causes }]) => causes);
  const pins = asked.filter((name) => name !== "python" && after.get(name).version).map((name) => `--pin ${name}==${after.get(name).version}`);

  found.textContent = `${conflicts.length ? "Known not to run afterwards. " : ""}It fixes ${counted("fixed")}. It introduces ${counted("introduced")}.`;
  document.getElementById("answer").classList.toggle("stops", conflicts.length > 0);
  const advice = [
    element("ul", { id: "stops", class: "notes" }, conflicts.map((each) => conflictItem({ ...each, reason: each.reason + (isOld(each) ? " (as before the move)" : "") }))),
    element("p", {}, conflicts.length ? "In your project, this also moves what must move, and names the lines that break:" : "In your project, this also names the lines that break:"),
    commandOf(["fixedin audit .", ...pins].join(" ")),
    notes([...doubts, ...assumptionsOf(after, [...deciding, ...conflicts.flatMap(({ packages }) => packages)]), catalogue.coverage]),
  ];
  document.getElementById("advice").replaceChildren(...advice);
  const sections = Object.entries(OUTCOMES).filter(([outcome]) => outcomes.has(outcome));
  holder.replaceChildren(
    ...sections.map(([outcome, { title, folded }]) => {
      const list = element("ul", { class: "moved" }, bugsOf(outcome).map((each) => bugItem(each, outcome, before, after)));
      return sectionOf(outcome, title, bugsOf(outcome).length, list, folded);
    }),
  );
  const removed = await namesRemoved(moves);
  if (own === latestComparison && moves.length) holder.append(namesSection(removed));
}

function readUrl() {
  if (location.hash && !urlState().size) return; // a link to a place in the page
  for (const [name, box] of Object.entries(boxes)) box.value = urlState().get(name) ?? "";
  compare();
}

for (const [name, box] of Object.entries(boxes)) {
  box.addEventListener("input", () => {
    setState({ [name]: box.value });
    compare();
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && event.preventDefault());
}
addEventListener("hashchange", readUrl);
document.querySelector(".search").hidden = false;
readUrl();
