// The words that teach each decision.

/** @type {Record<string, string>} */
export const PROMPTS = {
  plot: "Choose a ship, then click a dot to move there.",
  fly: "Click in the green area to fly there, or on a friend to screen it or land.",
  launch: "Click in the green area to launch, or commit to hold this ship's ordnance.",
  steer: "Click a dot to send the missile there.",
  dash: "Click in the green area to move again, or commit to stay put.",
  declare: "Check each attack. Click a ringed target to change it.",
  defend: "Check what each weapon shoots at, then commit.",
  fire: "Click a target, then commit. The figures are expected damage.",
  repair: "Check where the parties go, then commit.",
  scram: "Decide what each crew does about its core.",
};

/** @type {Record<string, string>} */
export const PASSES = {
  fly: "Hold all these groups",
  launch: "Launch no more this turn",
  fire: "Fire no more this turn",
};

const PLACING =
  "Keys: N takes the next unit, the arrows move the point, and Shift moves it faster.";

/** @type {Record<string, string[]>} */
export const HELP = {
  plot: [
    "Both sides plot in secret, and then all ships move at once. A ship with no order goes straight on.",
    "The dots are where the chosen ship can end. Click one, or type a move in its row: P2+4 turns two points to port and adds 4 to velocity. The outline shows where it ends and how it faces.",
    "A vector ship drifts and then burns. Click its end point, then one of the small arrows for its facing.",
    "Dotted lines show where enemies end if they go straight on. Keep them in your shaded arcs and stay on the table. A carrier that launches fighters cannot use thrust.",
    "Keys: N takes the next ship, ← and → turn, ↑ and ↓ change speed, Delete clears. M is the ruler. Auto leaves a ship to the captain.",
  ],
  fly: [
    "The sides take turns to move one fighter group, before the ships move. Fly to where the target will be: a group attacks within 6 mu.",
    "A group that screens a friend moves with it, and must be engaged before fighters can attack that friend. Landing rearms a group.",
    PLACING,
  ],
  launch: [
    "Ordnance is placed before ships move, so aim at where the enemy will be. Dotted lines show where each ends if it goes straight on.",
    "Each click places the next launcher's shot, and its ring shows how far it homes or bursts. A burst hurts your own ships too. One ship launches at each go.",
    PLACING,
  ],
  steer: [
    "A heavy missile may turn once, at the middle of its move. After ships move it can attack one that is inside its ring and not behind it.",
  ],
  dash: [
    "Now that ships have moved, a group may spend a point of endurance to move again. Do so if it brings a target within 6 mu.",
    PLACING,
  ],
  declare: [
    "Each group and heavy missile names its target, unseen by the other side. An attack costs a group a point of endurance.",
    "A screened target is greyed out until your other groups attack its screens. A group in a dogfight must fight that.",
  ],
  defend: [
    "Point defence fires at ordnance and fighters before they strike. The captain has shared out the weapons, and you can change any.",
    "A weapon used now cannot fire at ships this turn. An ADFC lets a ship cover one friend nearby.",
  ],
  fire: [
    "The sides take turns to fire one ship, and damage counts at once, so fire first with a ship that may not survive.",
    "The best target is already chosen. Click another to turn on it all that bears, or use a weapon's menu to split fire. Each target takes a fire control, as does each system that a needle aims at.",
    "Keys: N takes the next ship, 1 to 9 choose a target, and Delete holds fire.",
  ],
  repair: [
    "Damage control parties try to mend lost systems. One party succeeds on a 6, two on 5 or more, and three on 4 or more.",
  ],
  scram: [
    "An unstable core may explode at the end of any turn. Dumping it is safe, and abandoning ship is not; either leaves a hulk. A crew that stays may yet repair it.",
  ],
};
