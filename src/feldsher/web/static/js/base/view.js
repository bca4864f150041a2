// The view that the server last sent.

import { call } from "./api.js";

/** Empty until the stream's first event. Only the first run's screen is drawn before that. */
export const view = /** @type {Server.View} */ ({});

/**
 * A path within the open campaign.
 * @template {string} P
 * @param {P} path
 * @returns {`/campaigns/${number}${P}`}
 */
export const at = (path) => `/campaigns/${view.campaign.id}${path}`;

/** @type {Map<Element, () => void>} */
const followers = new Map();

/**
 * Keep a part of a dialog up to date for as long as it is on the page.
 * @param {Element} element
 * @param {() => void} update
 */
export const whileShown = (element, update) => followers.set(element, update);

export function updateDialogs() {
  for (const [element, update] of followers) {
    if (element.isConnected) update();
    else followers.delete(element);
  }
}

/** @param {string} action One that the server has offered. */
export function formOf(action) {
  const form = view.forms.find((each) => each.action === action);
  if (!form) throw new Error(`No form for ${action}`);
  return form;
}

/** @param {number} id */
export async function openCampaign(id) {
  await call("POST", `/campaigns/${id}/use`);
  sessionStorage.setItem("campaign", String(id));
  history.replaceState(null, "", location.pathname);
  location.reload();
}
