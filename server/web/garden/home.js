// The front page: the ways to start a garden game, or to go on with one.
import { html, refill } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { icon } from "../ui/icons.js";
import { way } from "../ui/way.js";
import { drawGarden } from "./drawing.js";
import { gamePath, gameTitle, playedDaily, playedGames, standing, startPath } from "./games.js";
import { levelChoice, SECRETS } from "./levels.js";
import { gardenOf } from "./squares.js";

/** Every level has a garden of the day, but people can compare results only if they play the same one. */
const DAILY_LEVEL = { level: 2, rulebook: "full" };

const PORTRAIT = gardenOf(
  [0, 2, "small black plant"], [0, 3, "large grey plant"], [1, 0, "large black stone"],
  [1, 2, "large white buddha"], [2, 0, "small white stone"], [2, 3, "water"], [3, 2, "water"]);

const MINUTE = 60 * 1000;

/** The player's own day, written "2026-01-31". */
const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);

/** Calls back each time that the date turns, until `signal` aborts. @param {AbortSignal} signal @param {() => void} onTurn */
function onNewDay(signal, onTurn) {
  let day = today();
  const look = () => {
    if (signal.aborted) return;
    if (day !== today()) {
      day = today();
      onTurn();
    }
    // A timer stands still while a device sleeps, so none is trusted for more than a minute.
    setTimeout(look, Math.min(new Date().setHours(24, 0, 0, 0) - Date.now(), MINUTE));
  };
  look();
}

/** Learns what the player did on other devices. Its modules come after the page, which needs none of them. */
async function catchUp() {
  const [{ adoptGames, fetchGames }, { describeRecord, fetchProfile }] = await Promise.all([import("../base/owned.js"), import("../base/player.js")]);
  await adoptGames();
  const [profile] = await Promise.all([fetchProfile(), fetchGames()]);
  return profile && describeRecord(profile);
}

/** @param {import("../base/address.js").Visit} visit */
export function render({ signal }) {
  // Whoever played before there was a choice has been playing the classic rulebook.
  const isOldHand = playedGames().some(({ notes }) => notes.level && !notes.rulebook);
  const chosen = { level: recall("level", 1), rulebook: recall("rulebook", isOldHand ? "classic" : "full") };
  const [firstWays, levelWays, ownWays] = ["ways first", "ways", "ways"].map((look) => html("div", { class: look }));
  /** @type {string | undefined} */
  let record;

  function show() {
    for (const [name, value] of Object.entries(chosen)) remember(name, value);
    const games = playedGames();
    const unfinished = games.find(({ status }) => status === "active");
    const daily = playedDaily(today(), DAILY_LEVEL);
    refill(firstWays,
      games.length === 0 &&
        way({ picture: icon("hint"), title: "Learn by playing", detail: "A guided game of two minutes.", to: "/garden/learn", primary: true }),
      unfinished !== undefined &&
        way({ picture: icon("undo"), title: "Continue", detail: gameTitle(unfinished.notes), to: gamePath(unfinished.id), primary: true }),
      way({
        picture: icon(daily?.status === "won" ? "check" : "sun"),
        title: "Today's garden",
        detail: daily ? standing(daily) : "The same secret for everyone.",
        to: startPath(DAILY_LEVEL, today()),
      }));
    refill(levelWays,
      way({
        picture: icon("rake"),
        title: "New game",
        detail: SECRETS[chosen.rulebook][chosen.level - 1],
        to: startPath(chosen),
        primary: games.length > 0 && !unfinished,
      }),
      way({ picture: icon("flag"), title: "Play the house", detail: "Race a house Student to the rule.", to: "/party/house" }));
    refill(ownWays,
      way({ picture: icon("people"), title: "Play together", detail: "Take turns at one garden, each on your own phone.", to: "/party/together" }),
      way({ picture: icon("guess"), title: "Be the Master", detail: "Make up a rule, and watch the house work it out.", to: "/party/master" }),
      way({ picture: icon("link"), title: "Challenge your friends", detail: "One link, a game each, and live standings.", to: "/garden/compose" }),
      (games.length > 0 || record !== undefined) && way({ picture: icon("list"), title: "My games", detail: record ?? "All that you have played.", to: "/me" }));
  }

  show();
  onNewDay(signal, show);
  // Fetched while the player reads, as it is most likely what comes next. The page works without either.
  setTimeout(() => import("./start.js").then(catchUp).then((counts) => {
    record = counts;
    if (!signal.aborted) show();
  }).catch(() => {}));

  return html("div", { class: "sheet garden-home" },
    html("div", { class: "portrait", "aria-hidden": true }, drawGarden(PORTRAIT)),
    html("div", { class: "welcome" },
      html("h1", {}, "Karensansui"),
      html("p", { class: "lead" }, "The Master has a secret rule. Build rock gardens until you see it.")),
    html("div", { class: "starts stack" },
      firstWays,
      levelChoice(chosen, show),
      levelWays,
      ownWays,
      html("div", { class: "row even" },
        html("button", { class: "button quiet", onclick: async () => (await import("./help.js")).openHelp() }, icon("help"), "How to play"),
        html("a", { class: "button quiet", href: "#/garden/learn" }, icon("hint"), "Guided game"))),
    html("p", { class: "credit muted" }, "Karensansui is a game by zhoekstra, after Zendo."));
}
