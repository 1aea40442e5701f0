// Priced decks: scoring, games, contests and seasons, and the naming of copies.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";

import { parlor } from "./support/binary.js";
import { DECK, houseCost, houseTree, priceOf } from "./support/cards.js";
import { CARD_GAMES, clockAt, CONTESTS, enter, ME, newPlayer, standings, twoNodes } from "./support/company.js";
import { startServer } from "./support/server.js";
import { sql } from "./support/store.js";

const STRATEGIES = "/v1/cards/strategies";
const SEASONS = "/v1/cards/seasons";
const PRICES = DECK.map((_, at) => 1 + ((at * 5) % 9));

/** A valid tree for two cards that is not the house's on any deck that a server draws. */
const ownTree = (step) => houseTree(2, "thrifty", DECK.map((_, at) => 1 + ((at * step) % 9)));

describe("a priced deck", () => {
  const [server, other] = twoNodes();
  let best;
  before(async () => {
    best = await houseTree(2, "best");
  });

  it("gives a tree its cost, for practice only", async () => {
    const cost = await houseCost(2, "best", PRICES);
    const score = await server.post(STRATEGIES, { tree: best, prices: PRICES });
    assert.deepEqual([score.total, score.cost, score.mean_cost], [4697, cost, cost / 1326]);
    const key = await newPlayer(server, "Practiser");
    const contest = await server.open(CONTESTS, { kind: "card_strategy" });
    for (const [more, pointer] of [
      [{ ranked: true }, "/ranked"],
      [{ season: "current" }, "/season"],
      [{ contest: contest.id }, "/prices"],
      [{ cards: 4 }, "/cards"],
      [{ prices: [0, ...PRICES.slice(1)] }, "/prices/0"],
      [{ prices: undefined, season: "current", contest: contest.id }, "/season"],
      [{ prices: undefined, season: "current", cards: 1 }, "/cards"],
    ]) {
      assert.equal((await server.refused(STRATEGIES, { tree: best, prices: PRICES, ...more }, 400, "bad_request", key)).pointer, pointer);
    }
  });

  it("makes a game's score its cost, on any node and in its record", async () => {
    const game = await server.open(CARD_GAMES, { priced: true, seed: "1", answer: "KS AS" });
    const { prices, cost } = game.first;
    assert.deepEqual([prices.join(""), cost], ["8541294432837984779689336432923468697454965182253188", 0]);
    assert.equal((await game.move("guesses", { guess: "2C AD" })).cost, priceOf(["2C", "AD"], prices));
    await game.move("guesses", { guess: "KS AS" });
    const paid = priceOf(["2C", "AD", "KS", "AS"], prices);
    assert.equal((await other.get(game.path)).cost, paid);
    const record = await game.record();
    assert.equal((await parlor(["verify", "-"], { input: JSON.stringify(record) })).status, 0);
    assert.equal((await parlor(["verify", "-"], { input: JSON.stringify(record).replace(`"cost":${paid}`, '"cost":1') })).status, 1);
    for (const size of [{ cards: 1 }, { cards: 4 }, { answer: "2C" }]) await server.refused(CARD_GAMES, { priced: true, ...size }, 400, "bad_request");
    assert.equal((await server.open(CARD_GAMES, { priced: false, cards: 5 })).first.prices, undefined);
  });

  it("ranks a contest of games by cost, not by guesses", async () => {
    const contest = await server.open(CONTESTS, { kind: "card_game", options: { priced: true, answer: "KS AS" } });
    const { prices } = await other.get(contest.path);
    const cards = DECK.slice(0, 50).sort((a, b) => priceOf([a], prices) - priceOf([b], prices));
    const games = { slow: [cards.slice(0, 2), cards.slice(1, 3), ["KS", "AS"]], dear: [cards.slice(-2), ["KS", "AS"]] };
    for (const name of ["dear", "slow"]) {
      const game = await enter(contest, name);
      assert.deepEqual(game.first.prices, prices);
      for (const guess of games[name]) await game.move("guesses", { guess });
    }
    assert.deepEqual(await standings(contest), ["slow", "dear"].map((name, at) => [at + 1, name, "won", priceOf(games[name].flat(), prices)]));
  });

  it("is new for each contest of strategies, which ranks by cost", async () => {
    const [contest, second] = await Promise.all([1, 2].map(() => server.open(CONTESTS, { kind: "card_strategy", options: { priced: true } })));
    const { prices, options } = await other.get(contest.path);
    assert.deepEqual([options, contest.first.prices], [{ cards: 2, priced: true }, prices]);
    assert.notDeepEqual(second.first.prices, prices);
    const thrifty = await houseTree(2, "thrifty", prices);
    await server.post(STRATEGIES, { contest: contest.id, tree: thrifty }, { token: await newPlayer(server, "Thrifty") });
    const { entries } = await other.get(`${contest.path}/standings`);
    assert.deepEqual(entries.map(({ score, same_as }) => [score, same_as]), [[await houseCost(2, "thrifty", prices), "house"]]);
    await server.delete(contest.path, contest.first.token);
    assert.equal(await sql(server.store, `SELECT count(*) FROM house_marks WHERE board = '${contest.id}'`), "0");
    const { pointer } = await server.refused(CONTESTS, { kind: "card_strategy", options: { priced: true, cards: 5 } }, 400, "bad_request");
    assert.equal(pointer, "/options/cards");
  });

  it("names copies on every page, by whoever has had the tree longest", async () => {
    const contest = await server.open(CONTESTS, { kind: "card_strategy" });
    const [mine, another] = await Promise.all([ownTree(2), ownTree(4)]);
    const keys = {};
    for (const [name, tree] of Object.entries({ Zed: mine, Bo: `# really\n${mine}`, Al: mine, Di: another, Ed: best })) {
      keys[name] = await newPlayer(server, name);
      for (const where of [{ ranked: true }, { contest: contest.id }]) await server.post(STRATEGIES, { tree, ...where }, { token: keys[name] });
    }
    await server.post(STRATEGIES, { tree: mine, ranked: true }, { token: keys.Zed });
    const copies = async (path) => {
      const { players, entries } = await other.get(path);
      return Object.fromEntries((players ?? entries).map(({ name, same_as }) => [name, same_as]));
    };
    for (const path of [STRATEGIES, `${contest.path}/standings`]) {
      assert.deepEqual(await copies(path), { Ed: "house", Zed: null, Bo: "Zed", Al: "Zed", Di: null });
    }
    assert.deepEqual(await copies(`${STRATEGIES}?name=al`), { Al: "Zed" });
    assert.match((await other.send("GET", `${contest.path}/standings?format=csv`)).text, /,sha256,same_as\r\n1,Ed,.*,house\r\n/);
    await server.delete(ME, keys.Zed);
    assert.deepEqual(await copies(STRATEGIES), { Ed: "house", Bo: null, Al: "Bo", Di: null });
  });
});

describe("a season", () => {
  const year = new Date().getUTCFullYear() + 1;
  const [december, january] = [`${year}-12`, `${year + 1}-01`];

  it("has a deck that nobody knows early, and a board that is kept once it closes", async (t) => {
    const server = await startServer(t, { flags: clockAt(`${december}-31T23:50:00Z`) });
    const season = await server.get(`${SEASONS}/current`);
    assert.deepEqual([season.season, season.status, Date.parse(season.closes_at)], [december, "open", Date.parse(`${january}-01T00:00:00Z`)]);
    assert.notDeepEqual((await (await startServer(t, { flags: server.flags })).get(`${SEASONS}/${december}`)).prices, season.prices);
    const trees = { best: await houseTree(2, "best"), thrifty: await houseTree(2, "thrifty", season.prices) };
    const costs = { best: await houseCost(2, "best", season.prices), thrifty: await houseCost(2, "thrifty", season.prices) };
    for (const path of [`${SEASONS}/${january}`, `${STRATEGIES}?season=${january}`]) assert.equal(await server.outcome("GET", path), "not_found");
    await server.refused(STRATEGIES, { season: january, tree: trees.best }, 404, "not_found");
    for (const name of [`${year}-13`, `${year}-12-01`, "December", ""]) await server.refused(STRATEGIES, { season: name, tree: trees.best }, 400, "bad_request");

    const [ann, bo] = await Promise.all(["Ann", "Bo"].map((name) => newPlayer(server, name)));
    const send = (token, tree, name = december) => server.post(STRATEGIES, { season: name, ranked: true, tree: trees[tree] }, { token });
    await send(bo, "best", " Current ");
    await send(ann, "thrifty");
    const again = [await send(ann, "best"), await send(bo, "best")];
    assert.deepEqual(again.map(({ rank, cost, best }) => [rank, cost, best]), [[1, costs.best, costs.thrifty], [2, costs.best, costs.best]]);
    assert.deepEqual([(await server.get(STRATEGIES)).players, (await server.get(SEASONS)).winners], [[], []]);

    await server.restart(clockAt(`${january}-01T00:10:00Z`));
    assert.deepEqual(await server.get(`${SEASONS}/${december}`), { ...season, status: "closed" });
    assert.notDeepEqual((await server.get(`${SEASONS}/current`)).prices, season.prices);
    await server.refused(STRATEGIES, { season: december, ranked: true, tree: trees.thrifty }, 409, "season_closed", bo);
    assert.equal((await server.post(STRATEGIES, { season: december, tree: trees.best })).cost, costs.best);
    await send(bo, "best", "current");
    const board = await server.get(`${STRATEGIES}?season=${december}`);
    assert.deepEqual(board.players.map(({ name, cost, same_as }) => [name, cost, same_as]), [["Ann", costs.thrifty, "house"], ["Bo", costs.best, "house"]]);
    assert.deepEqual([board.players[1].total, board.players[1].mean_cost], [4697, costs.best / 1326]);
    assert.deepEqual(board.house.filter(({ strategy }) => strategy in costs).map(({ cost }) => cost), [costs.best, costs.thrifty]);
    assert.deepEqual((await server.get(SEASONS)).winners, [{ season: december, cards: 2, name: "Ann", cost: costs.thrifty }]);
    assert.match((await server.send("GET", `${STRATEGIES}?season=${december}&format=csv`)).text, /^\uFEFFrank,name,cost,mean_cost,.*\r\n1,Ann,\d+,/);
  });

  it("works the house's costs out once, for every caller and restart", async (t) => {
    const server = await startServer(t);
    const path = `${STRATEGIES}?season=2020-02&cards=3`;
    const boards = await Promise.all([1, 2, 3, 4].map(() => server.get(path)));
    assert.deepEqual(boards, boards.map(() => boards[0]));
    assert.equal(server.events().filter(({ event }) => event === "house_played").length, 1);
    await server.restart();
    assert.deepEqual(await server.get(path), boards[0]);
    assert.equal(server.events().filter(({ event }) => event === "house_played").length, 1);
  });
});
