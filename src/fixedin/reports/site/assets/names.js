"use strict";
// Looks up a missing name, typed or in an error, in the short lists of the API histories. Each loads when first needed.

const MOST_NAMES = 8;
const fromPython = (pattern) => new RegExp(pattern.replaceAll("(?P<", "(?<"), "m");

// The name that the text asks about. It is `whole`, or else only the end of one, as `Trainer(tokenizer)` is.
function nameIn(text, { wordings, histories }) {
  const typed = /^([^\W\d]\w*\.[\w.]*\w)(?:\((\w*)=?\))?$/.exec(text.trim());
  if (typed) return { name: typed[1] + (typed[2] ? `(${typed[2]})` : ""), whole: Object.hasOwn(histories, typed[1].split(".")[0]) };
  // The last error of a traceback is the one that ended the program.
  for (const line of text.split("\n").reverse()) {
    for (const [missing, wording] of wordings) {
      const { owner, word, function: called } = fromPython(wording).exec(line.trim().slice(0, 2000))?.groups ?? {};
      if (!word) continue;
      if (called) {
        const callee = [owner, called].filter((each) => each && each !== "__init__").join(".");
        return missing === "keyword" && callee ? { name: `${callee}(${word})`, whole: false } : null;
      }
      return owner ? { name: `${owner === "np" ? "numpy" : owner}.${word}`, whole: !/class|instance/.test(missing) } : null;
    }
  }
  return null;
}

function nameItem([name, added, removed, install]) {
  const edges = [added && `added in ${added}`, removed && `removed in ${removed}`].filter(Boolean).join(" and ");
  return element("li", { "data-name": name }, element("code", {}, name), ` was ${edges}. It is in `, element("code", {}, install.join(" or ")), ".");
}

let latestLookup;

async function showNames(text, catalogue) {
  const holder = document.getElementById("names");
  const asked = (latestLookup = nameIn(text, catalogue));
  // A name without its module is sought only in the packages that bugs name, since each list must be loaded.
  const mayHold = (root) => (asked.whole ? root === asked.name.split(".")[0] : packageOf(catalogue.histories[root]));
  const roots = Object.keys(catalogue.histories).filter((root) => asked && mayHold(root));
  holder.replaceChildren();
  const lists = await Promise.all(roots.map((root) => loadData(`api-${catalogue.histories[root]}`)));
  if (!roots.length || asked !== latestLookup) return;
  const rows = lists.flat().filter((row) => row && (asked.whole ? row[0] === asked.name : row[0].endsWith(`.${asked.name}`)));
  if (!rows.length && !asked.whole) return; // it may well be the user's own class
  const command = element("code", {}, `fixedin api '${asked.name}'`);
  const note = rows.length ? "Read from the releases' files. " : "This page lists only public names near the top of a package, and has no change of this one. ";
  holder.replaceChildren(
    element("h2", {}, "In the API history"),
    element("ul", {}, rows.slice(0, MOST_NAMES).map(nameItem)),
    element("p", { class: "soft" }, note, command, " has every name, and says where one moved."),
  );
}
