// The boards of programs, with the house's own marks beside them: whole strategies, on a month's priced
// deck or by their guesses, which are scored exactly, and matches, which are partly luck.
import { go, rewriteQuery } from "../base/address.js";
import { fill, html } from "../base/dom.js";
import { fetchProfile } from "../base/player.js";
import { recoverImport } from "../base/problem.js";
import { recall } from "../base/storage.js";
import { watch } from "../base/watch.js";
import { number } from "../base/words.js";
import { labelledChoice } from "../ui/choice.js";
import { Ranking } from "../ui/ranking.js";
import { copyMark } from "./score.js";
import { MATCHES, pricedSize, sizeChoice } from "./sessions.js";
import { uploadForm } from "./upload.js";

/** @import { Column } from "../ui/ranking.js" */
/** @import { Board, MatchRow, SeasonRow, StrategyRow } from "./types.js" */

/** @type {Column<StrategyRow>[]} */
const RANK_AND_NAME = [
  { heading: "Rank", cell: ({ rank }) => rank },
  { heading: "Player", cell: (row) => [html("bdi", {}, row.name), copyMark(row)] },
];

/** @type {Column<SeasonRow>[]} */
const SEASON_COLUMNS = [
  ...RANK_AND_NAME,
  { heading: "Cost", cell: ({ cost }) => number(cost) },
  { heading: "Per hand", cell: ({ mean_cost: mean }) => mean.toFixed(3) },
];

/** @type {Column<StrategyRow>[]} */
const STRATEGY_COLUMNS = [
  ...RANK_AND_NAME,
  { heading: "Mean", cell: ({ mean }) => mean.toFixed(4) },
  { heading: "Total", cell: ({ total }) => number(total) },
  { heading: "Worst", cell: ({ worst }) => worst },
];

/** @type {Column<MatchRow>[]} */
const MATCH_COLUMNS = [
  { heading: "Rank", cell: ({ rank, best_rank: best, worst_rank: worst }) => [rank, best !== worst && html("small", {}, ` (${best}–${worst})`)] },
  { heading: "Player", cell: ({ name, provisional }) => [html("bdi", {}, name), " ", provisional && html("small", {}, "provisional")] },
  { heading: "Mean", cell: ({ mean, margin }) => [mean.toFixed(3), " ", html("small", {}, `± ${margin.toFixed(3)}`)] },
  {
    heading: "Matches",
    cell: ({ name, matches }) => html("span", { class: "row" }, matches.map((id, at) =>
      html("a", { href: `#${MATCHES.page}/${id}`, "aria-label": `Match ${at + 1} of ${name}` }, at + 1))),
  },
];

/** @type {Record<string, {face: string, route: string, columns: Column<any>[], empty: string, about?: string}>} */
const BOARDS = {
  season: {
    face: "Season",
    route: "strategies",
    columns: SEASON_COLUMNS,
    empty: "No one has entered a strategy of this size for this deck.",
  },
  strategies: {
    face: "Strategies",
    route: "strategies",
    columns: STRATEGY_COLUMNS,
    empty: "No one has entered a strategy of this size yet.",
    about: "Each is played against every possible hand, so there is no luck in it. Fewer guesses are better.",
  },
  leaderboard: {
    face: "Matches",
    route: "leaderboard",
    columns: MATCH_COLUMNS,
    empty: "No one has played a ranked match of this size yet.",
    about: "Programs play dealt hands, so the order is partly luck. The brackets give the ranks that a margin allows.",
  },
};

/** On a priced deck only `thrifty` is a mark worth beating. @param {Board<unknown>["house"]} rows */
function houseMarks(rows) {
  return rows.filter(({ strategy, cost }) => !cost || strategy === "thrifty").map(({ strategy, mean, cost, optimal }) => cost
    ? html("li", {}, html("b", {}, number(cost)), " the house's cost, to beat")
    : html("li", {}, html("b", {}, mean.toFixed(3)), ` the house's ${strategy}`, optimal && ", optimal"));
}

/** @param {import("../base/address.js").Visit} visit */
export async function render(visit) {
  const [board] = visit.parts;
  const { face, route, columns, empty, about } = BOARDS[board];
  const month = board === "season" ? await (await import("./season.js").catch(recoverImport)).loadSeason(visit.query.get("season"), visit.signal) : undefined;
  const where = month && { season: month.season };
  const house = html("ul", { class: "felt house wall-aside", "aria-label": month ? "The house's cost" : "The house's mean guesses" });
  const heading = html("h1");
  const upload = html("div", { class: "stack" });
  let cards = Number(/^[1-5]$/.exec(visit.query.get("cards") ?? "") ?? recall("cards", 2));
  if (month) cards = pricedSize(cards);
  let playerName = (await fetchProfile())?.name;

  /** @returns {import("../ui/ranking.js").Source<any>} */
  function source() {
    const path = (/** @type {object} */ query) => `/v1/cards/${route}?${new URLSearchParams({ cards: String(cards), ...where, ...query })}`;
    return {
      columns,
      empty,
      isOwn: ({ name }) => name === playerName,
      csvPath: (name) => path({ ...(name && { name }), format: "csv" }),
      follow: ({ name, ...part }, signal, show) => watch(path({ ...(name && { name }), ...part }), { signal }, (/** @type {Board<any>} */ reply) => {
        fill(house, houseMarks(reply.house));
        show(reply.players);
      }),
    };
  }

  async function onNewKey() {
    playerName = (await fetchProfile())?.name;
    showSize();
  }

  /** A first upload gives the player a name, by which its row is marked. */
  async function onScored() {
    playerName ??= (await fetchProfile())?.name;
    ranking.draw();
  }

  function showSize() {
    heading.textContent = `${month?.title ?? face}, ${cards}\u00A0${cards === 1 ? "card" : "cards"}`;
    const takesTrees = month ? month.isOpen : route === "strategies";
    fill(upload, takesTrees && [html("h2", {}, "Enter yours"), ...uploadForm({ cards, ranked: true, ...where }, playerName, onNewKey, onScored)]);
    if (!visit.signal.aborted) rewriteQuery({ cards });
  }

  /** @param {number} size */
  function chooseSize(size) {
    cards = size;
    showSize();
    ranking.restart(source());
  }

  const ranking = new Ranking(source(), visit);
  const boards = Object.entries(BOARDS).map(([value, each]) => ({ value, face: each.face }));
  showSize();
  return html("div", { class: "sheet wall" },
    html("div", { class: "stack page-title" }, heading, html("p", { class: "lead" }, month?.about ?? about)),
    html("div", { class: "form" },
      labelledChoice("Board", { label: "Board", options: boards, chosen: board, onChoose: (other) => go(`/cards/${other}?cards=${cards}`) }),
      sizeChoice(Boolean(month), cards, chooseSize)),
    house, ranking.element, month?.deck, upload, month?.winners);
}
