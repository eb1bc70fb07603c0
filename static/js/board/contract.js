/**
 * What the match page asks of a game's skin. This file holds types only.
 *
 * A skin is `static/skins/<game>/skin.js`, whose default export is a `CreateSkin`, and `skin.css` beside it.
 * It describes; the page draws, listens, talks to the server and reads aloud. A skin keeps no state and knows no
 * rules: every action it offers is one of `scene.legal`, and every number comes from the position or the advice.
 *
 * Drawings are SVG, 100 units to a square. A page may add `place` and `crests` to the scenery: the folder of
 * `art/places/` that the board is set in, and the address of each side's crest.
 *
 * @typedef {(scenery: any, art: Art) => Skin} CreateSkin
 * @typedef {(name: string, fallback?: string) => string} Art The address of `art/<name>.svg`, if there is one.
 * @typedef {[number, number]} Square
 * @typedef {"blue" | "red"} Side
 * @typedef {{side: Side, type: string} & Record<string, any>} Action
 * @typedef {{side: Side, die: string, face: number | string}} Roll
 * @typedef {{type: string, text: string, rolls?: Roll[]} & Record<string, any>} GameEvent
 * @typedef {{piece: string, name: string, side: Side, damage: number, kills: number, captures: number}} Tally
 * @typedef {import("./grid.js").Grid} Grid
 */

/**
 * @typedef {object} Skin
 * @property {number} width In squares.
 * @property {number} height
 * @property {(side: Side, upright: boolean) => 0 | 1 | 2 | 3} turns Quarter turns of the board for a viewer on this
 *   side. `upright` is true on a screen taller than it is wide. Squares move; drawings stay the right way up.
 * @property {(grid: Grid) => SVGElement} ground What never changes. Place it with `grid.corner` and `grid.centre`.
 * @property {(square: Square, position: any) => string} describe The ground of a square in words, or "".
 * @property {(position: any) => Piece[]} pieces Everything that stands on the board, lowest first.
 * @property {(scene: Scene) => Offers} offers What the viewer can do. Called for spectators too, with no legal actions.
 * @property {(scene: Scene) => Node} status Round, phase and scores. A strip above a wide board, a column about
 *   270 px wide beside a tall one (the page then has the class `match--tall`), a strip about 50 px high on a phone.
 * @property {(side: Side, scene: Scene) => Node} roster A side's pieces, under its name, about 320 px wide.
 *   A button with `data-piece="<id>"` chooses that piece.
 * @property {(event: GameEvent, stage: Stage, before: any) => Promise<void>} animate Acts an event out. `before` is
 *   the position before the event's step. The page has already shown its dice, and draws the new position afterwards.
 * @property {(roll: Roll) => SVGElement} die A whole `<svg>` showing the face. See `dice.js`. Where it stands for
 *   no side's roll, the page adds the class `die--nobody`.
 * @property {(scene: Scene) => Hint[]} hints Those that suit this moment. The first not yet dismissed is shown.
 * @property {(position: any) => boolean} [shooting] Whether the side to act is shooting. The page then offers "Fire
 *   all", if the game's rulebook has a `best_shot`.
 * @property {(events: GameEvent[]) => string} [luck] A sentence on a whole match's dice, to go below their counts.
 * @property {(tally: Tally) => {portrait: string, feats: string[]}} [honours] For the result's best counter: the
 *   address of its picture, and what it did in phrases that follow its name, such as "made 2 kills".
 */

/**
 * @typedef {object} Scene
 * @property {any} position
 * @property {Action[]} legal Empty unless the viewer is to act.
 * @property {any} advice Null for a moment after each step, and while the viewer is not to act.
 * @property {string | null} selected The chosen piece's id: either side's, since any piece can be looked at.
 * @property {string | null} tool The id of the tool last pressed. Cleared when the position changes.
 * @property {boolean} threats Whether the viewer has asked to see what the enemy can shoot.
 * @property {Side[]} you
 * @property {GameEvent[]} history The latest events, oldest first, without those undone. Empty while `legal` is.
 */

/**
 * @typedef {object} Piece
 * @property {string} id Stable, so that it can be animated.
 * @property {Square} at
 * @property {string} name "Little Joe"
 * @property {string} description Read after the name, and shown on hover: "Blue, 12 of 25 HP, carrying the flag".
 *   The piece is drawn again whenever this changes.
 * @property {() => SVGElement} draw Centred on the origin, so from -50 to 50.
 * @property {Side} [side]
 * @property {boolean} [fixture] Lies under the others, and is never chosen or fanned out: a flag, a tent, a wreck.
 * @property {string[]} [details] More lines for its hover card.
 */

/**
 * @typedef {object} Offers
 * @property {string} prompt What to do now, in a short sentence. Ignored while the viewer is not to act.
 * @property {string[]} [ready] Pieces that can act. They are ringed, and N steps through them. When the chosen piece
 *   has acted and is no longer here, the page lets go of it.
 * @property {string} [suggested] A piece for the page to choose when none is.
 * @property {boolean} [movesOn] After each step the page chooses `suggested`, even if the last piece could act again.
 * @property {Target[]} [targets] Squares that a click acts on, given the chosen piece and tool.
 * @property {Tool[]} [tools]
 * @property {Button[]} [buttons]
 * @property {Shade[]} [shades]
 * @property {Node} [inspector] The chosen piece's card, shown beside the prompt.
 * @property {(square: Square) => string} [whyNot] Why a click on a square with no target did nothing, or "".
 */

/**
 * A mouse commits with one click, having shown the card on hover. A finger gets the card first, with a button. Set
 * `undoable` to change that: true lets a finger commit at once, and false makes a mouse confirm too.
 * Several targets on one square are offered as a list.
 *
 * @typedef {object} Target
 * @property {Square} at
 * @property {Action} action
 * @property {"move" | "fight" | "goal" | "attack" | "build" | "give"} kind Chooses the mark's shape and colour.
 * @property {string} label The card's heading and its button: "Move to C4", "Shoot Kai Zombie".
 * @property {boolean} [undoable] Whether the action can be taken back.
 * @property {string[]} [details] Odds, costs and warnings, one to a line.
 * @property {string} [badge] Up to four characters drawn on the square: "58%".
 * @property {boolean} [exposed] Marks a square that the enemy could shoot.
 * @property {Square[]} [path] Drawn on hover, from the piece's square to `at`.
 * @property {Square} [sightFrom] A sight line is drawn from here.
 * @property {Square[]} [caught] Other squares that the action could hurt, marked on hover.
 */

/**
 * A choice that changes the targets and sends nothing: a gun, or a thing to build.
 *
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} label
 * @property {boolean} pressed
 * @property {string} [note] Small print under the label.
 * @property {string} [refusal] Why it cannot be used. Pressing it says so.
 * @property {Node} [icon]
 */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {Action} action
 * @property {boolean} [primary]
 * @property {string} [key] One lower-case letter. "e" ends a phase or turn; f, l, n, p, s, t and u are the page's own.
 * @property {boolean} [onlyChoice] Nothing else is worth doing. The page presses it, unless that would lose an undo.
 * @property {string} [confirm] A question to ask first: "Two counters can still shoot. End the phase?"
 * @property {Node} [icon]
 */

/**
 * @typedef {object} Shade
 * @property {"threat" | "reach" | "zone"} kind Hatched for `threat`, tinted for the others.
 * @property {Square[]} squares
 * @property {string} label Read out on each square: "The enemy can shoot here".
 */

/** @typedef {{id: string, text: string}} Hint */

/**
 * Each resolves when it has been seen: at once when motion is reduced or the viewer has skipped ahead.
 *
 * @typedef {object} Stage
 * @property {(piece: string) => Square | null} where Where a piece is drawn at this point of the step.
 * @property {(piece: string, path: Square[]) => Promise<void>} walk
 * @property {(from: Square, to: Square, hit: boolean) => Promise<void>} shoot
 * @property {(piece: string, towards: Square) => Promise<void>} lunge
 * @property {(at: Square, radius?: number) => Promise<void>} burst The radius is in squares.
 * @property {(at: Square, text: string, tone?: "harm" | "good" | "plain") => Promise<void>} float
 * @property {(piece: string) => Promise<void>} vanish
 * @property {(piece: string) => Promise<void>} destroy Tears it up, and leaves scraps until the other side acts.
 * @property {(piece: string, from?: Square) => void} recoil Knocks it back for a moment. Nothing waits for this.
 * @property {(at: Square, side: Side, great?: boolean) => void} celebrate Nothing waits for this either. After it or
 *   `destroy`, the board has the class `board__picture--cheering` for a moment.
 * @property {(name: string) => void} sound One of those in `match/sound.js`.
 * @property {(milliseconds: number) => Promise<void>} pause
 * @property {(text: string) => Promise<void>} banner
 */

export {};
