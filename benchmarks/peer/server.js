// boardgame.io with a stand-in game: no rules to speak of, and a state of about STATE_BYTES.
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const { PORT, STATE_BYTES, DATABASE_URL } = process.env;

/** @returns {{pieces: {at: number[], hp: number, steps: number}[]}} */
function setup() {
  const state = { pieces: [] };
  while (JSON.stringify(state).length < Number(STATE_BYTES)) {
    state.pieces.push({ at: [10, 10], hp: 25, steps: 4 });
  }
  return state;
}

const game = {
  name: "stand-in",
  setup,
  // Its undo history would multiply the state that it stores and sends.
  disableUndo: true,
  turn: { maxMoves: 7 },
  moves: {
    move({ G }, piece, to) {
      G.pieces[piece].at = to;
    },
  },
};

const db = DATABASE_URL ? new PostgresStore(DATABASE_URL, { logging: false }) : undefined;
const server = Server({ games: [game], db, origins: false });
const listen = server.app.listen;
server.app.listen = (port, ready) => listen.call(server.app, port, "127.0.0.1", ready);
server.run(Number(PORT));
