// @ts-check
/** The standing order to fire at the best targets. It is given in the menu, and a notice says so while it stands. */

import { announce, ask, complain, part } from "./page.js";

/**
 * @param {import("./api.js").Api} api
 * @param {(state: any) => void} receive
 */
export function wireStandingOrder(api, receive) {
  const toggle = part("standing-order");
  if (!toggle) return;

  /** @param {boolean} fire */
  async function order(fire) {
    if (fire && !(await ask(String(toggle.dataset.question), "Fire for me"))) return;
    try {
      receive(await api.post("standing-order/", { fire }));
      announce(fire ? "Your shots are now fired for you." : "You now choose your own shots.");
    } catch (error) {
      complain(/** @type {Error} */ (error).message);
    }
  }

  toggle.addEventListener("click", ({ detail }) => detail > 1 || order(toggle.dataset.stands !== "true"));
  part("end-order").addEventListener("click", () => order(false));
}

/** @param {{you: string[], standing_orders: string[]}} match */
export const orderStands = ({ you, standing_orders: orders }) => you.some((side) => orders.includes(side));

/** @param {any} match */
export function drawStandingOrder(match) {
  const toggle = part("standing-order");
  if (!toggle) return;
  const stands = orderStands(match) && match.status === "live";
  toggle.dataset.stands = String(stands);
  toggle.textContent = stands ? "Choose my own shots" : "Always fire for me";
  part("order-stands").hidden = !stands;
}
