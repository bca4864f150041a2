// Keys for the GM's hands. They go by place on the keyboard, so that a Russian layout changes nothing.

import { redo, undo } from "./log.js";
import { view } from "./view.js";

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat || event.altKey || event.target.matches("input, select, textarea")) return;
    if (document.querySelector("dialog") || !view.me.gm) return;
    const control = event.ctrlKey || event.metaKey;
    if (control && event.code === "KeyZ") (event.shiftKey ? redo : undo)();
    else if (!control && event.code === "Slash") document.querySelector(".command input")?.focus();
    else if (!control && event.code === "KeyN") document.querySelector(".toolbar button")?.click();
    else return;
    event.preventDefault();
  });
}
