// @ts-check
/** Stopping a game early, and the report that follows its end. */

import { html } from "../board/dom.js";
import { counted } from "../board/words.js";
import { Api } from "../match/api.js";
import { rollsUndone } from "./log.js";
import { button, part, SIDES } from "./parts.js";

/** @typedef {import("./contract.js").Sheet} Sheet */
/** @typedef {import("./outbox.js").Outbox} Outbox */

/** @type {(sheet: Sheet, winner: import("./contract.js").Side | "draw") => string} */
const verdict = ({ names }, winner) => (winner === "draw" ? "a draw" : `a win for ${names[winner]}`);

/** @type {(sheet: Sheet, finish: (winner: string) => void) => import("./contract.js").Child} */
export function drawFinish(sheet, finish) {
  if (!sheet.on_scores || sheet.closed) return null;
  /** @type {(winner: string, ...words: import("./contract.js").Child[]) => HTMLElement} */
  const choice = (winner, ...words) => button(winner, { class: "holds-name" }, () => finish(winner), words);
  return [
    html("h3", {}, "Finish the game now"),
    html(
      "div",
      { class: "sheet-finish" },
      choice("scores", "Time is up", html("small", {}, `On the scores, ${verdict(sheet, sheet.on_scores)}`)),
      SIDES.map((side) => choice(side, `${sheet.names[side]} won`)),
      choice("draw", "A draw"),
    ),
  ];
}

export class Ending {
  complaint = "";
  #asking = false;

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  draw() {
    const { sheet } = this.outbox;
    const { outcome, names, kills, league, closed } = sheet;
    const undone = rollsUndone(sheet.log);
    return html(
      "div",
      { class: "sheet-ending" },
      outcome && html("h2", {}, outcome.winner === "draw" ? "A draw" : `${names[outcome.winner]} won`),
      outcome &&
        html(
          "p",
          {},
          `Kills: ${SIDES.map((side) => `${names[side]} ${kills[side]}`).join(", ")}.`,
          undone > 0 && ` The log shows ${counted(undone, "undone roll")}.`,
        ),
      this.complaint && html("p", { class: "note error", role: "alert" }, this.complaint),
      league?.report ? this.#drawReport(league) : closed && html("p", { class: "note", role: "status" }, closed),
    );
  }

  /** The buttons at the foot of the sheet. */
  buttons() {
    const { league, closed, seq } = this.outbox.sheet;
    const back = { class: "button primary", href: part("back").getAttribute("href") };
    if (!league) return html("a", back, "New game");
    const { report } = league;
    if (report) {
      const route = new Api(`/api/v1/leagues/${league.id}/reports/${report.id}/`);
      const reject = () => route.post("reject/");
      return [
        report.yours && this.#button("Take it back", "", reject),
        report.may_dispute && this.#button("That is wrong", "danger", reject),
        report.may_confirm && this.#button("Confirm", "primary", () => route.post("confirm/")),
      ];
    }
    if (closed) return html("a", back, `Back to the ${part("back").dataset.leadsTo}`);
    return this.#button("Report the result", "primary", () => this.outbox.api.post("report/", { seq }));
  }

  /** @param {NonNullable<Sheet["league"]>} league */
  #drawReport({ report }) {
    const next = report.disputed
      ? `${report.opponent} disputes it, so an organiser will decide.`
      : `It counts once ${report.opponent} or an organiser confirms it.`;
    return html(
      "p",
      { class: `note ${report.disputed ? "error" : "warning"}`, role: "status" },
      `${report.text} ${next}`,
    );
  }

  /**
   * A report is not kept for later as a tap is, because whoever sends or confirms it must have seen what it says.
   * @type {(label: string, look: string, request: () => Promise<unknown>) => HTMLElement}
   */
  #button(label, look, request) {
    const press = async () => {
      if (this.#asking) return;
      this.#asking = true;
      this.complaint = await request().then(
        () => "",
        (refusal) => refusal.message,
      );
      this.#asking = false;
      this.outbox.refresh();
    };
    return button(label, { class: look, disabled: this.outbox.waiting.length > 0 }, press, label);
  }
}
