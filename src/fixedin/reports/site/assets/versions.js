"use strict";
// The order of versions in PEP 440, and what a specifier allows.

const VERSION = String.raw`(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[-._]?(a|b|rc)\.?(\d*))?(?:[-._]?post(\d*))?(?:[-._]?dev(\d*))?`;
const WHOLE_VERSION = new RegExp(`^v?${VERSION}(?:\\+.*)?$`, "i");
const keys = new Map();

// Numbers that compare as the versions do. A vendor's spelling that is no version comes first.
function versionKey(text) {
  if (!keys.has(text)) {
    const [, epoch = 0, release, phase, pre, post, dev] = WHOLE_VERSION.exec(text) ?? [];
    const parts = (release ?? "").split(".");
    const onlyDev = dev !== undefined && post === undefined;
    const stage = phase ? ["a", "b", "rc"].indexOf(phase.toLowerCase()) : onlyDev ? -1 : 3;
    const padded = Array.from({ length: 8 }, (_, at) => parts[at] ?? 0);
    keys.set(text, [release ? epoch : -1, ...padded, stage, pre ?? 0, post ?? -1, dev ?? Infinity].map(Number));
  }
  return keys.get(text);
}

function compareVersions(one, other) {
  const [left, right] = [versionKey(one), versionKey(other)];
  const at = left.findIndex((part, index) => part !== right[index]);
  return at < 0 ? 0 : Math.sign(left[at] - right[at]);
}

// "<2,>=1.2" as [["<", "2"], [">=", "1.2"]].
const clausesOf = (specifier) => [...specifier.matchAll(/([<>~!=]=?)=?[ \t]*([^,\s]+)/g)].map((clause) => clause.slice(1));

// The oldest and the newest version that a clause's version stands for: "2.1.*" and "~=2.1.3" reach to the end of 2.1.
function extentOf(operator, text) {
  const version = text.replace(/\.\*$/, "");
  if (operator === "~=") return [version, `${version.replace(/\.[^.]*$/, "")}.1000000000`];
  return [version, version === text ? version : `${version}.1000000000`];
}

function allows(specifier, version) {
  return clausesOf(specifier).every(([operator, text]) => {
    const [low, high] = extentOf(operator, text).map((end) => compareVersions(version, end));
    const within = low >= 0 && high <= 0;
    return { "==": within, "~=": within, "!=": !within, "<": low < 0, "<=": high <= 0, ">": high > 0, ">=": low >= 0 }[operator];
  });
}

// The places that a specifier allows among a bug's releases: odd on a release, even between two.
function placesOf(releases, specifier = "") {
  const placeOf = (version) => {
    const below = releases.filter((each) => compareVersions(each, version) < 0).length;
    return 2 * below + Number(below < releases.length && compareVersions(releases[below], version) === 0);
  };
  const whole = [0, 2 * releases.length];
  let [low, high] = whole;
  for (const [operator, text] of clausesOf(specifier)) {
    const [first, last] = extentOf(operator, text).map(placeOf);
    if (!["<", "<=", "!="].includes(operator)) low = Math.max(low, first + (operator === ">" ? first % 2 : 0));
    if (![">", ">=", "!="].includes(operator)) high = Math.min(high, last - (operator === "<" ? last % 2 : 0));
  }
  return low <= high ? [low, high] : whole;
}
