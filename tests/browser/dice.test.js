import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";

import { RECIPES } from "../../server/web/dice/examples.js";
import { eventually } from "../api/support/server.js";
import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";

const box = (player, at = 0) => player.find("textbox", "Dice expression").nth(at);

describe("dice in the browser", () => {
  const { server, play } = sharedBrowser({ flags: ["--call-samples", 1e6, "--job-threads", 1, "--job-runners", 1] });

  for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    it(`are charted side by side as they are typed on a ${name}`, () => play(device, async (player) => {
      await player.go("/dice");
      await player.reads(".readout > *", ["Exactly 11", "12.5%", "11.42%"]);
      await player.find("button", "Roll").last().click();
      await player.page.locator(".die.dropped").waitFor();
      const kept = await player.page.locator(".die.kept").allTextContents();
      await player.reads(".result", [`Rolled ${kept.reduce((sum, text) => sum + parseInt(text), 0)}`]);
      await player.check("dice-exact");

      await box(player, 0).fill("2d6");
      await box(player, 1).fill("1d12");
      await player.reads(".readout > *", ["Exactly 7", "16.67%", "8.33%"]);
      assert.equal(await player.page.locator(".bar").count(), 11 + 12);
      await player.choose("At least");
      await player.find("slider").press("ArrowRight");
      await player.reads(".readout > *", ["At least 8", "41.67%", "41.67%"]);
      await player.choose("At most");
      await player.find("slider").press("Home");
      await player.reads(".readout > *", ["At most 1", "0%", "8.33%"]);

      await player.press("Compare");
      await box(player, 2).fill("2d6!");
      await player.reads(".method", ["= Exact", "= Exact", "= Exact to a billionth"]);
      await player.find("combobox", "Method").selectOption("1,000 samples");
      await player.reads(".method", Array(3).fill("≈ Sampled"));
      assert.equal(await player.page.locator(".band").count(), 3);
      await player.check("dice-mixed");
    }));
  }

  it("underline a slip, ask for values, and keep labels as text", () => play(PHONE, async (player) => {
    await player.go(`/dice?e=${encodeURIComponent("1d6[a🎲] + {bonus}")}`);
    await player.sees("Give {bonus} a value.");
    await player.check("dice-variable");
    await player.find("textbox", "{bonus}").fill("10");
    await player.sees("11 to 16");
    await box(player).fill("{n}: {n}d6[a<img src=x>] + 1d4");
    await player.find("textbox", "{n}").fill("three");
    await player.sees("{n} needs a whole number");
    await player.find("textbox", "{n}").fill("3");
    await player.sees("4 to 22");
    await player.press("Roll");
    await player.sees(/^\d+ a<img src=x>$/);
    await player.page.getByText("The numbers").click();
    await player.reads(".number-table code", ["{n}: {n}d6[a<img src=x>] + 1d4, with n = 3"]);
    assert.equal(await player.page.locator("main img").count(), 0);
    await box(player).fill("{a} + {b} + {bonus}");
    await player.reads(".values label", ["{a}", "{b}", "{bonus}"]);
    assert.equal(await player.find("textbox", "{bonus}").inputValue(), "10");
    assert.equal(await box(player).getAttribute("aria-invalid"), "false");
    await box(player).fill("3d-1");
    await player.sees("Is this meant?");
    player.provoke("/estimate", 422);
    await box(player).fill("2d6 + 1.5");
    await player.page.locator("mark").waitFor();
  }));

  it("open the list that any release has stored", () => play(PHONE, async (player) => {
    await player.store("dice", String(new URLSearchParams([["e", "{n}: {n}d8"], ["1.Arguments", "2"], ["e", "2d6"]])));
    await player.go("/dice");
    await player.sees("Give {n} a value.");
    await player.sees("2 to 12");
  }));

  it("are shared as a link and saved as CSV", () => play(DESKTOP, async (player) => {
    await player.go(`/dice?${new URLSearchParams({ e: "-1d2+{a b}", "1.{a b}": "5" })}`);
    await player.sees("3 to 4");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Save CSV")]);
    assert.deepEqual((await readFile(await download.path(), "utf8")).trim().split("\r\n"), [
      "expression,value,probability,at_most,at_least,method,error_bound,variables",
      `"'-1d2+{a b}",3,0.5,0.5,1,exact,,"a b = 5"`,
      `"'-1d2+{a b}",4,0.5,1,0.5,exact,,"a b = 5"`,
    ]);
    await player.choose("At most");
    await player.find("slider").press("Home");
    await player.press("Share");
    const link = await player.page.locator(".share-text").textContent();
    await play(PHONE, async (friend) => {
      await friend.page.goto(link);
      await friend.reads(".readout > *", ["At most 3", "50%"]);
      await friend.choose("Exactly");
      await box(friend).fill("3d6");
      await friend.find("combobox", "Method").selectOption("1,000 samples");
      await friend.sees("1,000 samples, good to ± 4.29%");
      await friend.check("dice-sampled");
    });
  }));

  it("run as a job that outlasts a reload and can be cancelled", () => play(PHONE, async (player) => {
    player.provoke("/estimate", 422);
    await player.go("/dice?e=50d6&method=1e10");
    const [created] = await Promise.all([player.page.waitForResponse(/jobs$/), player.press("Run it as a job")]);
    const { id } = await created.json();
    await player.find("progressbar").waitFor();
    await player.page.reload();
    await player.find("progressbar").waitFor();
    await eventually(() => player.find("progressbar").evaluate(({ value }) => value > 0));
    await player.press("Cancel");
    await player.sees("The job was cancelled.");
    assert.equal(await box(player).getAttribute("aria-invalid"), "false");
    assert.equal((await server.get(`/v1/dice/jobs/${id}`)).status, "cancelled");

    await player.go("/dice?e=1d6&method=1e7");
    await player.press("Run it as a job");
    await player.sees("10,000,000 samples");
    await play(DESKTOP, async (friend) => {
      await friend.page.goto(player.page.url());
      await friend.sees("10,000,000 samples");
    });
  }));

  it("cancel a job whose row is edited or removed, and say why another waits", () => play(PHONE, async (player) => {
    const run = async () => {
      const [created] = await Promise.all([player.page.waitForResponse(/jobs$/), player.click(player.find("button", "Run it as a job").first())]);
      const { id } = await created.json();
      return (status) => eventually(async () => (await server.get(`/v1/dice/jobs/${id}`)).status === status);
    };
    player.provoke("/estimate", 422);
    await player.go("/dice?e=50d6&e=51d6&method=1e10");
    await player.find("button", "Run it as a job").nth(1).waitFor();
    assert.doesNotMatch(await player.page.locator(".dice-rows").textContent(), /POST|samples asks/);
    const firstIs = await run();
    await firstIs("running");
    const secondIs = await run();
    await player.sees("This one starts when those before it end.");
    await box(player).fill("52d6");
    await firstIs("cancelled");
    await player.click(player.find("button", "Remove this expression").last());
    await secondIs("cancelled");
  }));

  it("are saved only once the odds are those of what is typed", () => play(DESKTOP, async (player) => {
    await player.go("/dice?e=3d6");
    await player.sees("3 to 18");
    let release;
    const pressed = new Promise((resolve) => (release = resolve));
    await player.page.route("**/estimate", (route) => pressed.then(() => route.continue()));
    await box(player).fill("1d2 + 100");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Save CSV").then(release)]);
    const lines = (await readFile(await download.path(), "utf8")).trim().split("\r\n");
    assert.deepEqual(lines.slice(1).map((line) => line.split(",", 2).join()), ['"1d2 + 100",101', '"1d2 + 100",102']);
  }));

  it("can be read however wide they are", () => play(PHONE, async (player) => {
    await player.go("/dice?e=2d6*100");
    await player.sees("200 to 1,200");
    await player.find("slider").click({ position: { x: 52, y: 80 } });
    await player.reads(".readout > *", ["Exactly 200", "2.78%"]);
    await player.find("slider").press("ArrowRight");
    await player.reads(".readout > *", ["Exactly 300", "5.56%"]);
    await box(player).fill("1000d6");
    await player.sees("1,000 to 6,000");
    await player.page.getByText("The numbers").click();
    await player.reads(".number-table tbody tr:nth-child(51) > *", ["3,500", "0.74%"]);
    await player.press("Higher");
    await player.reads(".number-table tbody tr:nth-child(51) > th", ["3,600"]);
  }));

  it("are swept over ranges, as a chart or a grid that a link keeps", () => play(PHONE, async (player) => {
    await player.go(`/dice?${new URLSearchParams({ e: "(d20 + {bonus}) >= {ac}", "1.{bonus}": "5" })}`);
    await player.find("textbox", "{ac}").fill("10–20 by 5");
    await player.sees("3 cases");
    assert.equal(await player.page.locator(".sweep-chart .marker").count(), 3);
    await player.find("textbox", "{bonus}").fill("-1..0");
    await player.reads(".sweep .readout > *", ["ac = 10", "ac = 15", "ac = 20"]);
    await player.check("dice-sweep");
    await player.choose("Grid");
    await player.page.reload();
    await player.reads(".sweep-grid tbody tr > *", ["-1", "50%", "25%", "0%", "0", "55%", "30%", "5%"]);
    await player.check("dice-grid");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Save CSV")]);
    assert.match(await readFile(await download.path(), "utf8"), /^\uFEFFexpression,bonus,ac,mean,.*\r\n"\(d20.*",-1,10,0.5,/);
  }));

  it("offer the manual's cookbook, and say how likely a condition is", () => play(DESKTOP, async (player) => {
    const cookbook = await readFile("docs/dice-cookbook.md", "utf8");
    assert.deepEqual(RECIPES.map(([expression]) => expression), [...cookbook.matchAll(/^odds '(.*?)'/gms)].map(([, text]) => text.replace(/\s+/g, " ")));
    await player.go("/dice?e=");
    await player.page.getByText("From real games").click();
    for (const [, meaning] of RECIPES) {
      await player.press(RegExp(`${meaning}$`));
      await player.sees(meaning.includes("given") ? "55% of the time" : "= Exact");
      await player.press("Remove this expression");
    }
    await player.press(/A sweep of the chance to hit$/);
    await player.sees("55 cases");
    await player.check("dice-cookbook");
  }));

  it("show a roll's successes, and lose no row to an example", () => play(PHONE, async (player) => {
    await player.go(`/dice?${["20d10 count >= 8", "d2", "d3", "d4", "d5"].map((e) => new URLSearchParams({ e })).join("&")}`);
    await player.click(player.find("button", "Roll").first());
    await player.page.locator(".result").waitFor();
    const faces = (await player.page.locator(".die").allTextContents()).map((text) => parseInt(text)).filter((face) => face >= 8);
    await player.reads(".die.success", faces.map((face) => `${face} success, `));
    await player.sees(new RegExp(`^${faces.length} success(es)?$`));
    await player.press(/^4dF/);
    await player.sees("Remove one first.");
    assert.equal(await box(player, 4).inputValue(), "d5");
  }));
});
