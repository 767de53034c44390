"use strict";
// Narrows the releases to one package's, at #package=NAME.

function narrow() {
  const releases = all(".release");
  const wanted = releases.map(({ dataset }) => dataset.package).find((name) => name === urlState().get("package")) ?? "";
  for (const release of releases) release.hidden = Boolean(wanted) && release.dataset.package !== wanted;
  for (const link of all(".jump a")) link.ariaCurrent = stateOf(link.hash).get("package") === wanted ? "true" : null;
  document.querySelector(".jump").hidden = !releases.length;
}

addEventListener("hashchange", narrow);
narrow();
