/** The controls for stepping and scrubbing through a match. The address always links to the moment on show. */

import { announce, part } from "./page.js";

/** The step that the address links to, or null. */
export function linkedStep() {
  const digits = /^#step-(\d+)$/.exec(location.hash)?.[1];
  return digits ? Number(digits) : null;
}

/** @param {import("./projector.js").Projector} projector */
export function offerReplay(projector) {
  const { film } = projector;
  const scrubber = part("scrubber");
  const presses = {
    first: () => projector.jump(0),
    back: () => projector.jump(projector.goal - 1),
    play: () => (projector.reviewing && projector.playing ? projector.pause() : projector.play()),
    forward: () => projector.forward(),
    last: () => projector.present(),
    present: () => projector.present(),
    skip: () => projector.present(),
    review: () => {
      projector.jump(0);
      part("play").focus();
    },
    share: () => share(`#step-${film.frames[projector.goal].seq}`),
    invite: () => share(""),
  };
  for (const [name, press] of Object.entries(presses)) part(name)?.addEventListener("click", press);
  for (const name of ["first", "back"]) part(name).addEventListener("click", readStep);
  scrubber.addEventListener("input", () => projector.jump(scrubber.valueAsNumber));
  addEventListener("hashchange", () => linkedStep() !== null && projector.jump(film.indexAt(linkedStep())));
  projector.addEventListener("change", draw);

  function readStep() {
    announce(projector.shown.events.map(({ text }) => text).join(" "));
  }

  function draw() {
    const { reviewing, recapping, playing, goal } = projector;
    const over =
      Boolean(film.last.position.winner) && !recapping && (reviewing || projector.shown.seq === film.last.seq);
    const caption = `Step ${goal} of ${film.frames.length - 1}`;
    const hadFocus = part("replay").contains(document.activeElement);
    part("replay").hidden = !reviewing && !over;
    part("playing").hidden = reviewing || over;
    part("skip").hidden = !recapping;
    if (part("present")) part("present").hidden = over;
    if (hadFocus && part("replay").hidden) part("board").focus({ preventScroll: true });
    part("play").setAttribute("aria-pressed", reviewing && playing);
    part("step").textContent = caption;
    Object.assign(scrubber, { max: film.frames.length - 1, value: goal, ariaValueText: caption });
    linkTo(reviewing && !playing ? `#step-${film.frames[goal].seq}` : "");
  }

  let linking;

  /** Browsers ration changes of address, and scrubbing makes many. */
  function linkTo(hash) {
    clearTimeout(linking);
    if (hash !== location.hash) linking = setTimeout(() => history.replaceState(null, "", address(hash)), 300);
  }
}

const address = (hash) => location.origin + location.pathname + hash;

function share(hash) {
  part("sharing").querySelector("input").value = address(hash);
  part("sharing").showModal();
}
