// What the companion's page and a game's screens agree on.
//
// A game has a folder in games/companion/, named in games.js. Its `main.js` exports `makeScreens`,
// and its `screens.css` is loaded with it, after the styles of the game's own board.
//
// The page has the connection, the seats, the curtain, the log with its latest lines, undo, real
// dice, refusals and the result. The screens have the rest. They are made afresh for each seat.

/** @import { Step } from "../../../../draw/assets/types.js" */

/**
 * `play` is the game's own view, and `seat` is null for an onlooker.
 * @template [Play=any]
 * @typedef {Omit<import("#api").CompanionView, "play"> & {play: Play}} View
 */

/**
 * @typedef {object} Shell
 * @property {HTMLElement} panel the screens' own. It scrolls.
 * @property {boolean} faceUp whether this onlooker is a phone that holds every seat, lying on the
 *   table. Its actions are the first seat's, unless one is given.
 * @property {() => void} [putDown] for a seat on such a phone: lays it face up
 * @property {(action: {do: string} & Record<string, unknown>, seat?: number) => Promise<boolean>} act
 *   Sends it, again if need be, and settles after `show` has had the outcome. Actions go in the
 *   order given. If one is refused, the page says why and this gives false. With real dice it gives
 *   true as soon as they are asked for, and `view.dice` is set until they are all in.
 * @property {(question: Record<string, unknown>) => Promise<any>} ask changes nothing. A refusal
 *   is thrown, for the screens to show.
 */

/**
 * @template [Play=any]
 * @typedef {object} Screens
 * @property {(view: View<Play>, log: Step[]) => void} show Called at every change, whoever made it,
 *   so it must keep what the player is in the middle of. `log[0].scene.setup` has the units' cards
 *   and sheets, as on the game page.
 * @property {(view: View<Play>) => number[]} [awaited] the seats that the game waits for.
 *   By default, `view.play.awaited`.
 * @property {(view: View<Play>) => boolean} [isOpen] true while no side's screens hold a secret, so
 *   that a shared phone can change sides with no curtain. By default, never.
 * @property {() => void} [close] before the seat changes
 */

/** @typedef {(shell: Shell) => Screens} MakeScreens */

export {};
