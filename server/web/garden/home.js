// The front page: the ways to start a garden game, and the games played so far.
import { fill, html } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { counted } from "../base/words.js";
import { choice, numberOptions } from "../ui/choice.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { way } from "../ui/way.js";
import { streak, today } from "./calendar.js";
import { GUIDED_GAME } from "./coach.js";
import { drawGarden } from "./drawing.js";
import { gamePath, gameTitle, playedDaily, playedGames, startGame } from "./games.js";
import { openHelp } from "./help.js";
import { gardenOf } from "./squares.js";

/** @import { Bookmark } from "../base/bookmarks.js" */

const GAMES_LISTED = 6;

const LEVELS = [
  "One thing to count.",
  "Where one thing lies from another, or something missing.",
  "Something that must not be, or two things at once.",
  "One thing or another, or one without the other.",
  "One but not both, or three things together.",
];

const PORTRAIT = gardenOf(
  [0, 2, "small black plant"], [0, 3, "large grey plant"], [1, 0, "large black stone"],
  [1, 2, "large white buddha"], [2, 0, "small white stone"], [2, 3, "water"], [3, 2, "water"]);

/** @param {Bookmark} game */
function standing({ status, notes }) {
  if (status === "active") return `In play, ${counted(notes.built ?? 0, "garden")} built`;
  return status === "won" ? `Solved with ${counted(notes.built, "garden")}` : "Not solved";
}

/** @param {Bookmark} game */
function portrait({ notes }) {
  return html("div", { class: "thumbnail", "aria-hidden": true }, notes.latest && drawGarden(notes.latest));
}

/** @param {Bookmark[]} games */
function pastGames(games) {
  const solved = games.filter(({ status, token }) => status === "won" && token);
  const days = streak(solved.map(({ notes }) => notes.daily), today());
  return html("section", { class: "past-games stack" },
    html("h2", { class: "eyebrow" }, `Your gardens · ${solved.length} solved`, days > 1 && ` · ${days} days running`),
    html("div", { class: "ways" }, games.slice(0, GAMES_LISTED).map((game) =>
      way({ picture: portrait(game), title: gameTitle(game.notes), detail: standing(game), to: gamePath(game.id) }))));
}

export function render() {
  const games = playedGames();
  const last = games.find(({ token }) => token);
  const unfinished = last?.status === "active" ? last : undefined;
  const notice = new Notice();
  const levelWays = html("div", { class: "ways" });
  const learn = () => notice.attempt(() => startGame(GUIDED_GAME, { guided: true }));

  /** @param {number} level */
  function showLevel(level) {
    remember("level", level);
    const daily = playedDaily(today(), level);
    fill(levelWays,
      way({
        picture: icon("rake"),
        title: "New game",
        detail: LEVELS[level - 1],
        to: () => notice.attempt(() => startGame({ level })),
        primary: games.length > 0 && !unfinished,
      }),
      way({
        picture: icon(daily?.status === "won" ? "check" : "sun"),
        title: "Today's garden",
        detail: daily ? standing(daily) : "The same secret for everyone.",
        to: daily ? gamePath(daily.id) : () => notice.attempt(() => startGame({ level, daily: "today" })),
      }));
  }
  const level = recall("level", 1);
  showLevel(level);

  return html("div", { class: "sheet garden-home" },
    html("div", { class: "portrait", "aria-hidden": true }, drawGarden(PORTRAIT)),
    html("div", { class: "welcome" },
      html("h1", {}, "Karensansui"),
      html("p", { class: "lead" }, "The Master has a secret rule. Build rock gardens until you see it.")),
    html("div", { class: "starts stack" },
      games.length === 0 &&
        way({ picture: icon("hint"), title: "Learn by playing", detail: "A guided game of two minutes.", to: learn, primary: true }),
      unfinished &&
        way({ picture: icon("undo"), title: "Continue", detail: gameTitle(unfinished.notes), to: gamePath(unfinished.id), primary: true }),
      html("div", { class: "labelled" },
        html("span", { class: "eyebrow", "aria-hidden": true }, "Level"),
        choice({ label: "Level", options: numberOptions(1, LEVELS.length), chosen: level, onChoose: showLevel })),
      levelWays,
      notice.element,
      way({ picture: icon("link"), title: "Challenge a friend", detail: "Make up a rule and send it as a link.", to: "/garden/compose" }),
      html("div", { class: "row even" },
        html("button", { class: "button quiet", onclick: () => openHelp() }, icon("help"), "How to play"),
        games.length > 0 && html("button", { class: "button quiet", onclick: learn }, icon("hint"), "Guided game"))),
    games.length > 0 && pastGames(games),
    html("p", { class: "credit muted" }, "Karensansui is a game by zhoekstra, after Zendo."));
}
