// The front page: the ways to start a garden game, or to go on with one.
import { html, refill } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { labelledChoice, numberOptions } from "../ui/choice.js";
import { icon } from "../ui/icons.js";
import { way } from "../ui/way.js";
import { onNewDay, today } from "./calendar.js";
import { drawGarden } from "./drawing.js";
import { gamePath, gameTitle, LEVELS, playedDaily, playedGames, RULEBOOKS, standing, startPath } from "./games.js";
import { gardenOf } from "./squares.js";

/** @type {Record<string, string[]>} */
const SECRETS = {
  full: [
    "One thing to count, perhaps in one place.",
    "More of this than that, odd or even, or where things lie.",
    "One condition, with more to notice in it.",
    "A count and one more condition: both, or either.",
    "Two conditions: both, either, or just one.",
  ],
  classic: [
    "One thing to count.",
    "Where one thing lies from another, or something missing.",
    "Something that must not be, or two things at once.",
    "One thing or another, or one without the other.",
    "One but not both, or three things together.",
  ],
};

/** @type {Record<string, string>} */
const RULEBOOK_WORDS = {
  full: "Full: a secret may be about large black stones, corners, or odd and even.",
  classic: "Classic: a secret only counts or relates single words, such as black or stone.",
};

/** Every level has a garden of the day, but people can compare results only if they play the same one. */
const DAILY_LEVEL = { level: 2, rulebook: "full" };

const PORTRAIT = gardenOf(
  [0, 2, "small black plant"], [0, 3, "large grey plant"], [1, 0, "large black stone"],
  [1, 2, "large white buddha"], [2, 0, "small white stone"], [2, 3, "water"], [3, 2, "water"]);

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
  const rulebookWords = html("p", { class: "muted rulebook-words", role: "status" });
  /** @type {string | undefined} */
  let record;

  /** @param {Partial<typeof chosen>} [change] */
  function show(change) {
    for (const [name, value] of Object.entries(Object.assign(chosen, change))) remember(name, value);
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
    rulebookWords.textContent = RULEBOOK_WORDS[chosen.rulebook];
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
      labelledChoice("Level", { label: "Level", options: numberOptions(1, LEVELS), chosen: chosen.level, onChoose: (level) => show({ level }) }),
      labelledChoice("Rules", { label: "Rulebook", options: RULEBOOKS, chosen: chosen.rulebook, onChoose: (rulebook) => show({ rulebook }) }),
      rulebookWords,
      levelWays,
      ownWays,
      html("div", { class: "row even" },
        html("button", { class: "button quiet", onclick: async () => (await import("./help.js")).openHelp() }, icon("help"), "How to play"),
        html("a", { class: "button quiet", href: "#/garden/learn" }, icon("hint"), "Guided game"))),
    html("p", { class: "credit muted" }, "Karensansui is a game by zhoekstra, after Zendo."));
}
