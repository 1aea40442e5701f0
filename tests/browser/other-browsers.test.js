// One game of each kind in the browsers that are not Chromium.
import { describe, it } from "node:test";

import { sharedServer } from "../api/support/server.js";
import { OTHER_BROWSERS } from "./support/other-browsers.js";

const button = (name) => `//main[not(@inert)]//button[not(@disabled) and not(ancestor::*[@hidden]) and (@aria-label="${name}" or contains(., "${name}"))]`;
const text = (words) => `//main//*[contains(., "${words}")]`;

describe("another browser", () => {
  const server = sharedServer();

  for (const [name, start] of Object.entries(OTHER_BROWSERS)) {
    it(`plays a garden, both card games and dice, and keeps its player in a cookie: ${name}`, async (t) => {
      const { go, click, type, sees, clearStorage } = await start(t);
      const press = async (...names) => {
        for (const each of names) await click(button(each));
      };

      await go(`${server.url}/#/garden/learn`);
      await click('//label[@title="Water"]');
      for (let built = 1; built <= 5; built++) {
        await click(`//*[@class="squares"]/button[${built}]`);
        await press("Predict white");
        await sees(text(built < 5 ? `${built} of 5 right` : "you may guess"));
      }
      await press("Guess", "at least", "1", "Water", "Guess this rule");
      await sees(text("You found the rule"));
      await sees(text("Checked: the secret never changed"));

      const { id } = await server.post("/v1/contests", { kind: "card_game", options: { answer: "3C" } }, { status: 201 });
      await go(`${server.url}/#/contest/${id}`);
      await type("//form//input", "Sam");
      await press("Play", "3 of clubs", "Guess");
      await click('//a[.="Standings"]');
      await sees('//tr[@class="own"][contains(., "1Sam1")]');

      await go(`${server.url}/#/cards/think/1`);
      await press("Keep it in your head", "That's my hand", "Yes, it is");
      await sees(text("The house found it in 1 guess."));

      await go(`${server.url}/#/dice?e=`);
      await type('//textarea[@aria-label="Dice expression"]', "2d6");
      await sees(text("Exactly 716.67%"));

      const comeBack = async () => {
        await go(`${server.url}/release.txt`);
        await clearStorage();
        await go(`${server.url}/#/me`);
      };
      await comeBack();
      await sees(text("1 garden solved"));
      await press("Sign out");
      await click('//dialog//button[.="Sign out"]');
      await sees(text("Learn by playing"));
      await comeBack();
      await sees(text("No games yet"));
    });
  }
});
