// Gathering cards into the groups that the server has given them.

/**
 * Anyone who has no group is a group of one.
 * @template {Server.CardView} C
 * @param {C[]} cards
 * @returns {{key: string, title: string, members: C[]}[]}
 */
export function groupsOf(cards) {
  /** @type {Map<string, C[]>} */
  const groups = new Map();
  for (const card of cards) {
    const key = JSON.stringify([card.group, card.playable]);
    groups.set(key, [...(groups.get(key) ?? []), card]);
  }
  return [...groups].map(([key, members]) => ({ key, title: members[0].group, members }));
}
