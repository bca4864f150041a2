// The view that the server last sent: campaign, me, table, forms, log, rolls, free and players.

import { call } from "./api.js";

export const view = {};

export const at = (path) => `/campaigns/${view.campaign.id}${path}`;
export const formOf = (action) => view.forms.find((form) => form.action === action);

export async function openCampaign(id) {
  await call("POST", `/campaigns/${id}/use`);
  sessionStorage.setItem("campaign", id);
  history.replaceState(null, "", location.pathname);
  location.reload();
}
