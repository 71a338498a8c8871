// After the ships move: what each marker and group attacks, and the point defence against them.

import { html } from "../../../../../draw/assets/dom.js";
import { tallied } from "../../../../../draw/assets/format.js";
import { button } from "../../../ui/widgets.js";
import {
  askNumber,
  askUnits,
  block,
  bringIntoView,
  captioned,
  chips,
  closing,
  heading,
  hint,
  isOwn,
  nextButton,
  pick,
  toggled,
  twoLines,
  unitLabel,
} from "../controls.js";
import { answerFor, nearButtons } from "./forms.js";
import { enemyGroups, strength } from "./launch.js";

/** @import { AttackChoices, DefenceChoices, DefenceOption, DefenceWeapon, GroupView, MarkerView } from "#api" */
/** @import { Context, MakeScreen } from "./types.js" */

/** @type {(context: Context, marker: MarkerView, targets: string[]) => HTMLElement[]} */
function burst(context, { tag: marker, near, radius }, units) {
  const asked = {
    title: marker,
    units,
    ranged: true,
    near,
    note: `Its burst reaches ${radius} mu.`,
  };
  return nearButtons(context, asked, (unit, range) =>
    context.act({ do: "burst", marker, ...answerFor(unit, range) }),
  );
}

/** @type {(context: Context, ship: string, aim: (system: number) => unknown) => HTMLElement[]} */
const systemButtons = ({ fleets }, ship, aim) =>
  fleets.card(ship).systems.map(({ name }, n) => closing(`${name} #${n + 1}`, () => aim(n)));

/** @type {(context: Context, marker: MarkerView, targets: string[]) => HTMLElement[]} */
function seek(context, { tag: marker, target: held, needle, instruction }, targets) {
  const { act } = context;
  return targets.map((target) => {
    /** @type {(range: number, system?: number) => unknown} */
    const send = (range, system) => act({ do: "seek", marker, target, range, system });
    /** @param {number} range */
    const aim = (range) =>
      pick(
        `Aim ${marker} at`,
        systemButtons(context, target, (system) => send(range, system)),
      );
    const tap = () =>
      target === held
        ? act({ do: "seek", marker })
        : askNumber(`From ${marker} to ${target}`, { note: instruction }, needle ? aim : send);
    return button(unitLabel(context, target), tap, {
      key: `${marker} ${target}`,
      pressed: target === held,
    });
  });
}

/** @type {(context: Context, group: GroupView, choices: AttackChoices) => HTMLElement} */
function strike(context, group, { targets, dash, reach, dash_range, ranged, needles }) {
  const { act } = context;
  const { tag, contacts } = group;
  const options = targets.map((target) => {
    const kept = group.targets.filter((each) => contacts.length || each === target);
    /** @type {(range?: number, system?: number) => unknown} */
    const attack = (range, system) =>
      act({ do: "attack", group: tag, targets: toggled(kept, target), range, system });
    /** @param {number} range */
    const aim = (range) =>
      pick(`Aim ${tag}'s needles at`, [
        closing("No system", () => attack(range)),
        ...systemButtons(context, target, (system) => attack(range, system)),
      ]);
    const aims = needles && context.fleets.ship(target);
    const send = () =>
      ranged.includes(target) && !kept.includes(target) && !contacts.length
        ? askNumber(`From ${tag} to ${target}`, {}, aims ? aim : attack)
        : attack();
    return button(unitLabel(context, target), send, {
      key: `${tag} ${target}`,
      pressed: group.targets.includes(target),
    });
  });
  const from = enemyGroups(context, group.side);
  const terms = { title: `${tag} is in contact with`, verb: "OK", from, chosen: contacts };
  const touch = () =>
    askUnits(context, terms, (enemies) => act({ do: "contact", group: tag, enemies }));
  const moves = [
    button(
      twoLines("Secondary move", `Up to ${dash_range} mu`),
      () => act({ do: "dash", group: tag }),
      {
        key: `dash ${tag}`,
        disabled: !dash,
      },
    ),
    button(contacts.length ? `Dogfight: ${contacts.join(", ")}` : "In contact…", touch, {
      key: `contact ${tag}`,
      disabled: !from.length,
    }),
  ];
  const bursts = context.play.markers.some((m) => m.flight === "bursts" && targets.includes(m.tag));
  const near = `within ${reach} mu${bursts ? " (an AMT must be in contact)" : ""}`;
  return block(
    hint(strength(group)),
    captioned(
      `Tap what it attacks, ${contacts.length ? "in its dogfight" : near}`,
      options,
      "units",
    ),
    chips(`${tag}'s moves`, moves, "even minor"),
  );
}

/** @type {(unit: GroupView | MarkerView) => string} */
function declared(unit) {
  if ("targets" in unit) return unit.targets.join(", ") || (unit.contacts.length ? "Dogfight" : "");
  return unit.target ?? unit.near.map(({ unit, range }) => `${unit} at ${range}`).join(", ");
}

/** @type {MakeScreen} */
export function attacks(context) {
  /** @param {string} tag */
  const unitOf = (tag) => /** @type {GroupView | MarkerView} */ (context.fleets.unit(tag));
  const own = () =>
    context.play.choices.attacks.map(({ unit }) => unit).filter((tag) => isOwn(context, tag));
  /** @type {string | undefined} */
  let open = own()[0];
  const seen = new Set([open]);

  /** @param {string} [tag] */
  function turnTo(tag) {
    open = tag;
    if (tag) seen.add(tag);
    context.draw();
    bringIntoView(".block.open");
  }

  /** @param {AttackChoices} choices */
  function row(choices) {
    const unit = unitOf(choices.unit);
    const { tag } = unit;
    const said = declared(unit);
    const title = heading(
      context,
      tag,
      html("span", said ? "order" : "order dim", said || "Nothing"),
    );
    const options = {
      key: `attack ${tag}`,
      className: "unit-row",
      ariaExpanded: `${tag === open}`,
    };
    const head = button(title, () => turnTo(tag === open ? undefined : tag), options);
    if (tag !== open) return block(head);
    if ("targets" in unit) return html("div", "block open", head, strike(context, unit, choices));
    const bursts = unit.flight === "bursts";
    const targets = (bursts ? burst : seek)(context, unit, choices.targets);
    const how = html("p", "", `From ${unit.ship}. ${unit.instruction}`);
    return html(
      "div",
      "block open",
      head,
      how,
      captioned(bursts ? "Tap each one that is near" : "Tap its target", targets, "units"),
    );
  }

  return () => {
    const left = own().filter((tag) => !seen.has(tag) && !declared(unitOf(tag)));
    const markers = left.filter((tag) => "flight" in unitOf(tag));
    return {
      body: context.play.choices.attacks.map(row),
      next: left.length ? nextButton(`Next: ${left[0]}`, () => turnTo(left[0])) : undefined,
      unfinished: markers.length
        ? `You have not measured from ${markers.join(", ")}. Each will hit nothing.`
        : "",
    };
  };
}

/** @param {DefenceWeapon[]} weapons */
const heldBack = (weapons) =>
  tallied(weapons.filter((each) => each.suggested && !each.chosen).map(({ name }) => name));

/** @type {(context: Context, choices: DefenceChoices) => HTMLElement} */
function defender(context, { ship, weapons }) {
  /** @param {(weapon: DefenceWeapon) => DefenceOption | null} choice */
  const send = (choice) => {
    const shots = weapons.flatMap((each) => {
      const chosen = choice(each);
      return chosen ? [{ system: each.system, split: each.split, ...chosen }] : [];
    });
    return context.act({ do: "defend", ship, shots });
  };
  /** @type {(weapon: DefenceWeapon, option: DefenceOption | null) => unknown} */
  const assign = (weapon, option) => send((each) => (each === weapon ? option : each.chosen));
  const buttons = weapons.map((weapon) => {
    const { system, name, chosen, arcs, cover, close, split, cost } = weapon;
    const idle = split ? "With the first" : "Holds fire";
    /** @param {DefenceOption} option */
    const forWhom = ({ covering, far }) =>
      [covering && `for ${covering}`, far && `beyond ${close} mu`].filter(Boolean).join(", ");
    const options = () => [
      ...weapon.options.map((option) => {
        const pressed = option.threat === chosen?.threat && forWhom(option) === forWhom(chosen);
        return closing(
          unitLabel(context, option.threat, forWhom(option)),
          () => assign(weapon, option),
          { pressed },
        );
      }),
      closing(split ? idle : "Hold fire", () => assign(weapon, null), { pressed: !chosen }),
    ];
    const covers = weapon.options.some(({ covering }) => covering);
    const loose = weapon.options.some(
      ({ threat }) =>
        !declared(/** @type {GroupView | MarkerView} */ (context.fleets.unit(threat))),
    );
    const note = [
      cost,
      arcs.length ? `Only in arcs ${arcs.join(" ")}.` : "",
      covers ? `A friend must be within ${cover} mu.` : "",
      loose ? `A target that attacks nothing must be within ${cover} mu.` : "",
    ];
    const text = twoLines(
      chosen ? `At ${chosen.threat} ${forWhom(chosen)}` : idle,
      `${name} #${system + 1}${split ? ", second die" : ""}`,
    );
    const tap = () => pick(`${ship}'s ${name} fires at`, options(), note.join(" "));
    return button(text, tap, {
      key: `defence ${ship} ${system}${split ? " split" : ""}`,
      className: chosen ? "chosen" : "",
    });
  });
  const held = heldBack(weapons);
  const costs = new Set(
    weapons.flatMap(({ name, suggested, cost }) => (suggested && cost ? `${name}: ${cost}` : [])),
  );
  const more = button(
    twoLines(`Fire ${held}`, [...costs].join(" ")),
    () => send((each) => each.suggested),
    { key: `suggested ${ship}` },
  );
  return block(
    heading(context, ship),
    chips(`${ship}'s point defence`, buttons, "thirds"),
    chips(`Suggested for ${ship}`, held ? [more] : [], "wide"),
  );
}

/** @type {MakeScreen} */
export const defence = (context) => () => {
  const { choices, markers, groups } = context.play;
  const named = choices.defence.flatMap(({ weapons }) => weapons.flatMap(({ options }) => options));
  const threats = [...markers, ...groups]
    .filter(({ tag }) => named.some(({ threat }) => threat === tag))
    .map((unit) => {
      const size = "fighters" in unit ? ` ×${unit.fighters}` : "";
      return html(
        "p",
        "",
        context.fleets.title(unit.tag),
        `${size} → ${declared(unit) || "nothing"}`,
      );
    });
  const list = threats.length ? [block(hint("Incoming"), ...threats)] : [];
  const holding = choices.defence
    .filter(({ ship, weapons }) => isOwn(context, ship) && heldBack(weapons))
    .map(({ ship, weapons }) => `${ship} holds back ${heldBack(weapons)}.`);
  return {
    body: [...list, ...choices.defence.map((each) => defender(context, each))],
    unfinished: holding.join(" "),
  };
};
