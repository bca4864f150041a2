// Line drawings on a grid of 24.

/** @type {Record<string, string>} */
const PATHS = {
  table: "M12 2.5 20.5 7.3v9.4L12 21.5 3.5 16.7V7.3zM12 7.5l4.5 8h-9zM12 2.5v5M20.5 16.7l-4-1.2M3.5 16.7l4-1.2",
  me: "M12 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21c0-4.5 3.5-7 8-7s8 2.5 8 7",
  ward: "M3 5v15M3 16h18v4M21 16v-3a3 3 0 0 0-3-3h-7v6M7 13a1.5 1.5 0 1 0 0-3 1.5 1.5 0 0 0 0 3z",
  log: "M6 3h13v18H6a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM8 3v18M11.5 8H16M11.5 12H16",
  odds: "M3 21h18M6 21v-6M10 21V8M14 21V4M18 21v-9",
  rules: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  players: "M8 2.5h8a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2zM11 18h2",
  files: "M3 6a1 1 0 0 1 1-1h5l2 2.5h9a1 1 0 0 1 1 1V19a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1z",
  campaigns: "M5 21V4M5 4h14l-3 4.5 3 4.5H5",
  all: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  undo: "M9 5 4 10l5 5M4 10h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5.5 5.5 0 0 0 0 11h3",
  edit: "M4 20h4L20 8l-4-4L4 16zM13.5 6.5l4 4",
  clock: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM12 7v5l3.5 2",
  hidden: "M3 12s3.5-6 9-6 9 6 9 6-3.5 6-9 6-9-6-9-6zM4 4l16 16",
  bad: "M12 3c3.5 5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8.5 8 12 3z",
  due: "M12 3.5 21.5 20h-19zM12 10v4.5M12 17v.5",
  good: "m4.5 12.5 5 5 10-11",
  blade: "M20 4h-4l-9 9 4 4 9-9zM5 11l8 8M9 15l-5 5",
  send: "M4 12h15M13 6l6 6-6 6",
};
const SVG = "http://www.w3.org/2000/svg";

/**
 * Null for a name with no drawing, such as a plain tone.
 * @param {string} name
 */
export function icon(name) {
  if (!(name in PATHS)) return null;
  const drawing = document.createElementNS(SVG, "svg");
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.setAttribute("aria-hidden", "true");
  drawing.classList.add("icon");
  drawing.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return drawing;
}
