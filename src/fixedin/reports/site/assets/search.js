"use strict";
// The search: versions, a pasted listing, an error line or plain words. It evaluates the claims that the
// status function wrote into data/search.js, and infers nothing of its own.

const catalogue = received.get("search");
const box = document.getElementById("search");
const results = document.getElementById("results");
const bugs = all("[data-bug]").map((item) => {
  const bug = catalogue.bugs[item.dataset.bug];
  return { ...bug, item, home: item.parentElement, text: `${item.textContent} ${bug.words}`.toLowerCase() };
});

// Where a version stands among a bug's releases: odd on one of them, even between two.
function placeOf(releases, version) {
  const below = releases.filter((each) => compareVersions(each, version) < 0).length;
  return 2 * below + Number(below < releases.length && compareVersions(releases[below], version) === 0);
}

function intervalOf(releases, stated) {
  if (!stated) return [0, 2 * releases.length];
  return [stated.version, stated.version + (stated.partial ? ".999999999" : "")].map((each) => placeOf(releases, each));
}

// As ledger/status.py does.
function answerOf({ claims }, versions) {
  const at = Object.fromEntries(Object.entries(claims.releases).map(([name, own]) => [name, intervalOf(own, versions.get(name))]));
  let doubt = false;
  for (const { when, answer } of claims.rules) {
    const holds = (test) => Object.entries(when).every(([name, [low, high]]) => test(low, high, ...at[name]));
    if (holds((low, high, from, to) => low <= from && to <= high)) return doubt && answer.status === "clear" ? claims.otherwise : answer;
    doubt ||= answer.status === "affected" && holds((low, high, from, to) => from <= high && low <= to);
  }
  return claims.otherwise;
}

function searches(pattern, text) {
  try {
    return new RegExp(pattern.replaceAll("(?P<", "(?<").replace(/^\^|(?<!\\)\$$/g, "")).test(text);
  } catch {
    return false; // a pattern that only Python reads; the recorded errors still match
  }
}

function showsError(bug, text) {
  const hasFrame = (frame) => frame.split("|").some((each) => each.trim().split(":").every((part) => text.includes(part)));
  const traceback = /File "[^"\n]+", line \d/.test(text);
  const fits = ({ exception, message, match, signal, frames = [], repeating = [] }) => {
    if (message || match) return [message, match].every((pattern) => !pattern || searches(pattern, text));
    const named = exception ?? signal;
    return named && text.includes(named.split(".").at(-1)) && (!traceback || [...frames, ...repeating].every(hasFrame));
  };
  return bug.signatures.some(fits) || bug.errors.some((error) => text.includes(error));
}

// As in `audit`, a package is there if it is named, or if one that is named always brings it.
function lacking(bug, versions) {
  const present = Object.entries(bug.brings).flatMap(([name, brought]) => (versions.has(name) ? [name, ...brought] : []));
  return Object.keys(bug.brings).filter((name) => !present.includes(name));
}

// Returns the bugs that the text is about, and the words that were ignored to find any.
function select(text, versions, rest, isListing) {
  const byError = bugs.filter((bug) => showsError(bug, text.replaceAll("\\", "/")));
  // What is left of a listing, or of "cuda 11.8", are packages that no bug names.
  const loose = !versions.size ? rest : isListing ? "" : rest.replace(/[\w.-]+[ =]+v?\d\S*|\b(and|with|on)\b/g, " ");
  const words = loose.toLowerCase().split(/[\s=,:;"'`]+/).filter(Boolean);
  const worded = (bug) => words.every((word) => bug.text.includes(word));
  const named = bugs.filter((bug) => !versions.size || bug.packages.some((name) => versions.has(name)));
  const present = isListing ? named.filter((bug) => !lacking(bug, versions).length) : named;
  if (byError.length) return [byError.some(worded) ? byError.filter(worded) : byError, []];
  return present.some(worded) || !versions.size ? [present.filter(worded), []] : [present, words];
}

const GROUPS = {
  affected: { title: "Affected", status: "affected" },
  beside: { title: "Affected if you have another package too", status: "untested" },
  unanswered: { title: "No answer for these versions", status: "untested" },
  depends: { title: "Depends on another package", status: "untested" },
  clear: { title: "Not affected", status: "clear" },
};

function judge(bug, versions) {
  const answer = answerOf(bug, versions);
  const missing = bug.claims.causes.filter((name) => !versions.has(name));
  const absent = lacking(bug, versions);
  const basis = [answer.inferred ? "inferred" : "measured", answer.evidence === "simulated" && "simulated"].filter(Boolean);
  const decided = `${catalogue.statuses[answer.status]} (${basis.join(", ")}): ${answer.reason}`;
  if (answer.status === "clear") return ["clear", decided];
  if (answer.status === "affected") return absent.length ? ["beside", `Seen with ${absent.join(", ")}. ${decided}`] : ["affected", decided];
  if (missing.length) return ["depends", `Add your ${missing.join(" and ")} version to the search.`];
  return ["unanswered", `${catalogue.statuses[answer.status]}: ${answer.reason}`];
}

function groupOf(name, members, versions) {
  // Silent ones first. Of those that depend on another package, first those that these versions have a part in.
  const rank = (bug) => bug.gravity + (name === "depends" && !bug.claims.causes.some((each) => versions.has(each)) ? 10 : 0);
  const title = element("h2", {}, GROUPS[name].title, " ", element("span", { class: "soft" }, count(members.length, "bug")));
  const list = element("ul", { class: "bugs" }, members.toSorted((one, other) => rank(one) - rank(other)).map(({ item }) => item));
  return name === "clear" ? element("details", {}, element("summary", {}, title), list) : element("section", {}, title, list);
}

function clashesOf(versions) {
  const torch = versions.get("torch")?.version;
  const holds = ({ package: name, releases, minors }) =>
    versions.get(name)?.partial === false &&
    releases.some((each) => compareVersions(each, versions.get(name).version) === 0) &&
    minors.includes(torch?.split(".").slice(0, 2).join("."));
  return catalogue.clashes.filter(holds).map(({ package: name, word, square }) => {
    const link = element("a", { href: `compatibility.html#${new URLSearchParams({ square })}` }, "See why");
    return element("p", { class: "card clash" }, element("b", {}, `${name} ${versions.get(name).version} ${word} with torch ${torch}. `), link);
  });
}

function summaryOf(shown, versions, groups, ignored) {
  const read = [...versions].map(([name, { version, partial }]) => `${name} ${version}${partial && name !== "python" ? ".x" : ""}`);
  if (!shown.length) return `No bug matches${read.length ? ` ${read.join(", ")}` : ""}. ${catalogue.coverage}`;
  if (!versions.size) return `${shown.length} of ${count(bugs.length, "bug")}`;
  const affected = groups.get("affected")?.length ?? 0;
  const note = ignored.length ? ` None mentions “${ignored.join(" ").slice(0, 80)}”.` : "";
  const open = shown.length - affected - (groups.get("clear")?.length ?? 0);
  const [those, may] = [read.join(", "), open ? ` ${open} ${affected ? "more " : ""}may: see below.` : ""];
  return (affected ? `${count(affected, "bug")} affect${affected > 1 ? "" : "s"} ${those}.` : `No bug is known to affect ${those}.`) + may + note;
}

function search() {
  const text = box.value;
  const { versions, rest } = readVersions(text, catalogue.names);
  if (versions.size === 1 && versions.has("python")) versions.clear(); // as in the path of a traceback
  const isListing = text.trim().includes("\n") && !/Traceback|Error\b/.test(text);
  const [shown, ignored] = select(text, versions, rest, isListing);
  const [matching, groups] = [new Set(shown), new Map()];
  for (const bug of bugs) {
    const [group, why] = versions.size && matching.has(bug) ? judge(bug, versions) : [];
    bug.item.hidden = !matching.has(bug);
    bug.item.querySelector(".verdict").textContent = why ?? "";
    if (group) {
      bug.item.dataset.status = GROUPS[group].status;
      groups.set(group, [...(groups.get(group) ?? []), bug]);
    } else {
      delete bug.item.dataset.status;
      bug.home.append(bug.item);
    }
  }
  results.replaceChildren(...clashesOf(versions), ...Object.keys(GROUPS).filter((name) => groups.has(name)).map((name) => groupOf(name, groups.get(name), versions)));
  for (const section of all(".package")) section.hidden = !section.querySelector("[data-bug]:not([hidden])");
  document.getElementById("browse").hidden = Boolean(text.trim());
  document.getElementById("found").textContent = text.trim() && summaryOf(shown, versions, groups, ignored);
}

function readUrl() {
  if (location.hash && !urlState().size) return; // a link to a place in the page
  box.value = urlState().get("q") ?? "";
  search();
}

box.addEventListener("input", () => {
  setState({ q: box.value });
  search();
});
// A listing is pasted. Enter, from habit, must not turn typed words into one.
box.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && event.preventDefault());
addEventListener("hashchange", readUrl);
box.closest(".search").hidden = false;
readUrl();
