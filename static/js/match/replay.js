/** The controls for stepping and scrubbing through a match. The address always links to the moment on show. */

import { announce, part } from "./page.js";

/** The step that the address links to, or null. */
export function linkedStep() {
  const digits = /^#step-(\d+)$/.exec(location.hash)?.[1];
  return digits ? Number(digits) : null;
}

/**
 * @param {import("./playback.js").Playback} playback
 * @param {() => Promise<void>} fetchEarlier Resolves once the frames reach back to the start.
 */
export function offerReplay(playback, fetchEarlier) {
  const { frames } = playback;
  const scrubber = part("scrubber");
  const presses = {
    first: async () => {
      await fetchEarlier();
      playback.jump(0);
      readStep();
    },
    earlier: fetchEarlier,
    back: () => playback.jump(playback.goal - 1),
    play: () => (playback.reviewing && playback.playing ? playback.pause() : playback.play()),
    forward: () => playback.forward(),
    last: () => playback.present(),
    present: () => playback.present(),
    skip: () => playback.present(),
    review: async () => {
      await fetchEarlier();
      playback.jump(0);
      part("play").focus();
    },
    share: () => share(`#step-${frames.list[playback.goal].seq}`),
    invite: () => share(""),
  };
  for (const [name, press] of Object.entries(presses)) part(name)?.addEventListener("click", press);
  part("back").addEventListener("click", readStep);
  scrubber.addEventListener("input", () => playback.jump(scrubber.valueAsNumber));
  addEventListener("hashchange", async () => {
    const step = linkedStep();
    if (step === null) return;
    await fetchEarlier();
    playback.jump(frames.indexAt(step));
  });
  playback.addEventListener("change", draw);

  function readStep() {
    announce(playback.shown.events.map(({ text }) => text).join(" "));
  }

  function draw() {
    const { reviewing, recapping, playing, goal } = playback;
    const over =
      Boolean(frames.last.position.winner) && !recapping && (reviewing || playback.shown.seq === frames.last.seq);
    const caption = `Step ${goal} of ${frames.list.length - 1}`;
    const hadFocus = part("replay").contains(document.activeElement);
    part("replay").hidden = !reviewing && !over;
    part("playing").hidden = reviewing || over;
    part("earlier").hidden = frames.fromTheStart;
    part("skip").hidden = !recapping;
    if (part("present")) part("present").hidden = over;
    if (hadFocus && part("replay").hidden) part("board").focus({ preventScroll: true });
    part("play").setAttribute("aria-pressed", reviewing && playing);
    part("step").textContent = caption;
    Object.assign(scrubber, { max: frames.list.length - 1, value: goal, ariaValueText: caption });
    linkTo(reviewing && !playing ? `#step-${frames.list[goal].seq}` : "");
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
