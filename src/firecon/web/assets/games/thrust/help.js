// The words that teach each decision.

/** @type {Record<string, string>} */
const PROMPTS = {
  deploy: "Drag a ship, or choose a place in your zone.",
  plot: "Drag a ship or its outline to a dot.",
  fly: "Drag the group, or choose a friend to screen or to land on.",
  launch: "Choose a place in the outlined area to launch, or commit to hold.",
  stage: "Choose a place in the outlined area for each missile.",
  steer: "Drag the missile to a dot.",
  release: "Choose what each group launches, or commit to hold.",
  robots: "Drag a robot group to move it again, or commit to stay.",
  scramble: "Each carrier rolls once: 4 or more launches, and a 1 wrecks a hangar.",
  dogfight: "Choose whether each group turns on its attackers.",
  repel: "Check which guns fire at the gunboats, then commit.",
  shoot: "Check which guns fire at small craft, then commit.",
  evade: "Choose which groups evade.",
  dash: "Drag a group to move it, or commit to stay.",
  declare: "Check each attack. Choose a ringed target to change it.",
  defend: "Check each weapon's target, then commit.",
  big_guns: "Fire or hold. The outline shows where the shot will go.",
  fire: "Choose a target. Figures are expected damage.",
  board: "Check which ships board the enemy alongside, then commit.",
  boarders: "Check what your boarders do, then commit.",
  resist: "Check who fights the boarders, then commit.",
  emp: "Check which system each EMP hit tests, then commit.",
  repair: "Check the repairs, then commit.",
  scram: "Decide what each crew does about its core.",
};

/** @param {import("./draft.js").Draft} draft */
export function promptFor({ name, allAtOnce, choices, own }) {
  if (allAtOnce) return "Place every ship's ordnance, then commit once. The other ships hold.";
  const together = name === "fly" && choices.writtenAhead && own.length > 1;
  return PROMPTS[name] + (together ? " You can move all these groups before you commit." : "");
}

/** @type {Record<string, string>} what a ship cannot do in one turn, by the two parts of its plot */
const CLASHES = {
  "launch move": "steer and launch",
  "launch shroud": "launch in a shroud",
  "jump move": "steer and jump",
  "jump ram": "ram and jump",
};

/** @param {import("./types.js").Clash} clash */
export function clashText({ by, lost }) {
  const [kept, ...gone] = [by, ...lost.map(([key]) => key)].map(
    (key) => key.split(" ")[1] ?? "move",
  );
  const parts = [...new Set(gone)].join(" and ");
  const why = CLASHES[[kept, gone[0]].sort().join(" ")] ?? "do both";
  return `${parts[0].toUpperCase()}${parts.slice(1)} cancelled: it cannot ${why}.`;
}

/** @type {Record<string, string>} */
export const PASSES = {
  fly: "Hold all these groups",
  launch: "Launch no more this turn",
  fire: "Fire no more this turn",
};

const PLACING = "Keys: N for the next unit, arrows to move the point.";

/** @type {Record<string, string[]>} */
const HELP = {
  deploy: [
    "Both sides deploy in secret: the enemy may start anywhere in its zone. Outlines show a first move straight on, and you plot the real one next.",
    PLACING,
  ],
  plot: [
    "Both sides plot in secret, then all ships move. Drag a ship to a dot, use the buttons, or type a move: P2+4 turns two points to port and adds 4 speed. Dotted lines show enemies going straight on; keep them in your shaded arcs. Auto leaves a ship to the captain.",
    "A cross in place of a dot is a move that meets a hazard or leaves the table. A square leaves by your safe edge.",
    "Keys: N for the next ship, arrows to steer, M to measure.",
  ],
  fly: [
    "Groups move one at a time, before ships do, and attack within 6 mu. A group that screens a friend moves with it, and shields it from enemy fighters. Landing rearms a group.",
    "In Continuum gunboats attack within 12 mu. Stealth, ECM and holofields shorten both ranges. A group may pursue the ship that it attacked last turn. If one group lands for good, no group that lands on that ship this turn can launch again.",
    PLACING,
  ],
  launch: [
    "Ordnance is placed before ships move, so aim at where the enemy will be. The ring shows its homing range or its blast. A blast hurts friends too. Nothing can be placed in the shadow of a rock or a planet.",
    "In Continuum, stealth, ECM and holofields shrink a missile's ring. Rockets are aimed at a ship. Flak hits fighters and missiles of both sides that pass it, and is that gun's shot for the turn.",
    PLACING,
  ],
  stage: [
    "A two-stage missile that found no target flies on, 16 to 24 mu within its front arc. After ships move it attacks the nearest enemy in its ring, or is lost.",
    PLACING,
  ],
  steer: [
    "A heavy missile may turn once, at the middle of its move. After ships move, it can attack a ship that is inside its ring and not behind it.",
    "Keys: N for the next missile, arrows to steer.",
  ],
  release: [
    "Missile fighters and gunboats within 12 mu of an enemy ship may launch, for 1 endurance. Ships move next, so aim a salvo at where the enemy will be.",
    "Plasma bolts are dropped where the squadron is, and burst on all within 6 mu. Fly clear of them.",
    PLACING,
  ],
  robots: [
    "Robots make their secondary move now, before ships move, for 1 endurance. They get none afterwards.",
    PLACING,
  ],
  scramble: [
    "A carrier under attack rolls one die. A 4 launches the first group named, too late to fight. A 5 launches it in time to dogfight an attacker, and a 6 the second too. A 1 wrecks the first group's hangar.",
    "A group that is still rearming goes with half its endurance and no one-shot load.",
  ],
  dogfight: [
    "Enemy craft have caught a group on its attack run. It may give up the run and fire back, or take their fire unanswered and carry on.",
  ],
  repel: [
    "A ship's guns may fire their usual dice at gunboats that are attacking it, and each hit kills a boat. Those guns cannot fire again this turn. Point defence comes next.",
  ],
  shoot: [
    "Guns may fire at a group that has been in no fight this turn, using a fire control for each group. A gun rolls one die at fighters and kills on a 6. At gunboats it rolls its usual dice.",
    "Those guns and fire controls cannot be used against ships this turn, even if the group evades.",
  ],
  evade: ["For 1 endurance a group evades all the fire that ships have aimed at it this turn."],
  dash: [
    "Now that ships have moved, a group may spend a point of endurance to move again. Do so if it brings a target within 6 mu.",
    PLACING,
  ],
  declare: [
    "Each group and heavy missile names its target, unseen by the other side. An attack costs a group a point of endurance.",
    "A screened target is greyed out until your other groups attack its screens. A group that is already in a dogfight must go on with it.",
  ],
  defend: [
    "Point defence fires at ordnance and fighters before they strike. The captain has shared out the weapons, and you can change any.",
    "A weapon used now cannot fire at ships this turn. An ADFC lets a ship cover one friend nearby.",
    "In Continuum an ADFC may instead fire at an idle group or a missile between stages. An advanced one covers any number of friends. An ADS has two dice within 6 mu, which you may split.",
  ],
  big_guns: [
    "The shot goes straight ahead, and hurts friends too. A nova cannon's shot travels on for two more turns. A wave gun that holds its fire keeps its charge. Whether you fire or hold, the ship fires nothing else this turn.",
  ],
  fire: [
    "The sides take turns to fire one ship. Damage counts at once, or in Continuum when all ships have fired. The best target is already chosen. Use the weapons' menus to split fire. Each target needs a fire control.",
    "Keys: N for the next ship, 1 to 9 for a target.",
  ],
  board: [
    "A ship may board an enemy within 6 mu, 1 of its velocity and 1 point of its course. A captured ship scores as destroyed.",
    "By the Fleet Book each side has a factor for every 4 hull boxes, and the fight is settled at once. In Continuum the parties that cross stay aboard, and fight every turn.",
  ],
  boarders: [
    "Each party that is sent to wreck destroys a hull box if it survives the turn. Destroying the last box captures the ship. Each party that is sent to fight kills a marine party on 4 or more.",
  ],
  resist: [
    "Damage control parties take on boarders in threes: one kills on a 6, two on 5 or more, and three on 4 or more. They are safe, but make no repairs this turn. Marines always fight, and kill on 4 or more.",
  ],
  emp: [
    "Each EMP hit tests one of the target's drives, fire controls, screens, turrets or fields. Several may test the same one. A system that fails is lost until it is repaired.",
  ],
  repair: [
    "Damage control parties try to mend lost systems. One party succeeds on a 6, two on 5 or more, and three on 4 or more.",
  ],
  scram: [
    "An unstable core may explode at the end of any turn. Dumping the core stops that, and abandoning ship does not. Either choice leaves the ship a hulk. A crew that stays may yet repair it.",
  ],
};

const VECTOR =
  "Both sides plot in secret, then all ships drift and burn. Drag a ship to its end point, then choose its facing, or type TP3 MD5. A push adds 1 mu sideways or astern. Dotted lines show enemies drifting on.";

/** @type {Record<string, string>} in a battle with the Sa'Vasku */
const POWER = {
  plot: "A Sa'Vasku ship pays for its move with power. Some power goes to Defence and Repair, and you can change how much. Attack gets the rest.",
  defend: "A spicule costs 1 power, and a pod 3 power and 1 biomass. Both come out of Attack.",
  fire: "One stinger can take all the Attack power. Give it fewer dice to leave some for another weapon.",
  repair: "A leech does 2 damage a turn until parties, or Repair power, kill it.",
};

/** @type {Record<string, string[]>} in place of the Fleet Book's */
const CONTINUUM_HELP = {
  plot: [
    HELP.plot[0],
    "A halted ship turns no faster than a moving one. Press Turn back to add an opposite turn half-way through the move, so that the ship sidesteps.",
    ...HELP.plot.slice(1),
  ],
  repair: [
    "Damage control parties try to mend lost systems. Up to three work on each, and succeed on a roll no higher than their number.",
  ],
};

/** @type {(decision: string, vector: boolean, continuum: boolean, powered: boolean) => string[]} */
export function helpFor(decision, vector, continuum, powered) {
  const own = (continuum && CONTINUUM_HELP[decision]) || HELP[decision];
  const tips = decision === "plot" && vector ? [VECTOR, ...HELP.plot.slice(1)] : own;
  const touch = matchMedia("(pointer: coarse)").matches;
  const more = powered && decision in POWER ? [POWER[decision]] : [];
  return [...more, ...tips].filter((tip) => !(touch && tip.startsWith("Keys:")));
}
