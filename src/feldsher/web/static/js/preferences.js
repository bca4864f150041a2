// What this browser remembers. The GM's page and a player's keep theirs apart, so one browser can hold both.

export const onPhone = location.pathname.startsWith("/player");
const prefix = onPhone ? "feldsher.player." : "feldsher.gm.";

export const recall = (name) => localStorage.getItem(prefix + name);
export const remember = (name, value) => localStorage.setItem(prefix + name, value);

const link = new URLSearchParams(location.hash.slice(1));
if (link.has("key")) {
  remember("key", link.get("key"));
  if (link.has("lang") && !recall("lang")) remember("lang", link.get("lang"));
  if (link.has("campaign")) sessionStorage.setItem("campaign", link.get("campaign"));
  // A player may bookmark theirs. The GM's screen is the one that others look at.
  if (!onPhone) history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => location.hash.includes("key=") && location.reload());

export const key = link.get("key") ?? recall("key") ?? "";

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme") ?? "auto";
}
applyTheme();
