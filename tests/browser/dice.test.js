import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";

import { FIRST_TRIES, RECIPES } from "../../server/web/dice/examples.js";
import { eventually } from "../api/support/server.js";
import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { box, link, savedLines } from "./support/dice.js";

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
      await player.reads(".method", ["= Exact", "= Exact", "= Exact to a trillionth"]);
      await player.find("combobox", "Method").selectOption("1,000 samples");
      await player.reads(".method", Array(3).fill("≈ Sampled"));
      assert.equal(await player.page.locator(".band").count(), 3);
      await player.check("dice-mixed");
    }));
  }

  it("underline a slip, ask for values, and keep labels as text", () => play(PHONE, async (player) => {
    player.provoke("/roll", 422);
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
    await player.sees(/^\d+ a<img src=x> $/);
    await player.page.getByText("The numbers").click();
    await player.reads(".number-table code", ["{n}: {n}d6[a<img src=x>] + 1d4, with n = 3"]);
    assert.equal(await player.page.locator("main img").count(), 0);
    await box(player).fill("{a} + {b} + {bonus}");
    await player.reads(".values label", ["{a}", "{b}", "{bonus}"]);
    assert.equal(await player.find("textbox", "{bonus}").inputValue(), "10");
    assert.equal(await box(player).getAttribute("aria-invalid"), "false");
    await box(player).fill("3d6 count > 6");
    await player.sees("Is this meant?");
    player.provoke("/estimate", 422);
    await box(player).fill("2d6 + 1.5");
    await player.page.locator("mark").waitFor();
  }));

  it("open the list that any release has stored", () => play(PHONE, async (player) => {
    player.provoke("/roll", 422);
    await player.store("dice", String(new URLSearchParams([["e", "{n}: {n}d8"], ["1.Arguments", "2"], ["e", "2d6"]])));
    await player.go("/dice");
    await player.sees("Give {n} a value.");
    await player.sees("2 to 12");
  }));

  it("are shared as a link and saved as CSV", () => play(DESKTOP, async (player) => {
    await player.go(`/dice?${new URLSearchParams({ e: "-1d2+{a b}", "1.{a b}": "5" })}`);
    await player.sees("3 to 4");
    assert.deepEqual(await savedLines(player), [
      "expression,value,probability,at_most,at_least,method,error_bound,variables",
      `"'-1d2+{a b}",3,0.5,0.5,1,exact,,"a b = 5"`,
      `"'-1d2+{a b}",4,0.5,1,0.5,exact,,"a b = 5"`,
    ]);
    await player.choose("At most");
    await player.find("slider").press("Home");
    await player.press("Share");
    const shared = await player.page.locator(".share-text").textContent();
    await play(PHONE, async (friend) => {
      await friend.page.goto(shared);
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

  it("keep a job running whose row is edited or removed, and say why another waits", () => play(PHONE, async (player) => {
    const run = async () => {
      const [created] = await Promise.all([player.page.waitForResponse(/jobs$/), player.click(player.find("button", "Run it as a job").first())]);
      const { id } = await created.json();
      return (status) => eventually(async () => (await server.get(`/v1/dice/jobs/${id}`)).status === status);
    };
    player.provoke("/estimate", 422);
    await player.go("/dice?e=500d6&e=501d6&method=1e9");
    await player.find("button", "Run it as a job").nth(1).waitFor();
    assert.doesNotMatch(await player.page.locator(".dice-rows").textContent(), /POST|samples asks/);
    const firstIs = await run();
    await firstIs("running");
    const secondIs = await run();
    await player.sees("This one starts when those before it end.");
    await box(player).press("Backspace");
    await box(player).fill("500d8");
    await player.click(player.find("button", "Remove this expression").last());
    await player.page.reload();
    await eventually(async () => (await player.page.locator(".jobs-aside progress").count()) === 2);
    await player.check("dice-jobs");
    await Promise.all([firstIs("running"), secondIs("queued")]);

    await player.click(player.page.locator(".jobs-aside li", { hasText: "501d6" }).getByRole("button", { name: "Cancel" }));
    await secondIs("cancelled");
    await player.reads(".jobs-aside code", ["500d6"]);
    await player.press("Go back to it");
    await player.reads(".jobs-aside code", []);
    assert.equal(await box(player, 1).inputValue(), "500d6");
    await player.press("Cancel");
    await firstIs("cancelled");
  }));

  it("show a link's job only under the expression and values that it was run for", () => play(PHONE, async (player) => {
    const { id } = await server.post("/v1/dice/jobs", { expression: "d6 + {n}", variables: { n: 100 }, samples: 1000 }, { status: 201 });
    for (const [expression, n, seen] of [["d6 + {n}", 100, "101 to 106"], ["d4 + {n}", 100, "101 to 104"], ["d6 + {n}", 200, "201 to 206"]]) {
      await player.go(link(expression, ["1.{n}", n], ["1.job", id]));
      await player.sees(seen);
      await player.reads(".method", [seen === "101 to 106" ? "≈ Sampled" : "= Exact"]);
    }
  }));

  it("show a link's reader the sender's samples, and leave the reader's own list alone", () => play(DESKTOP, async (sender) => {
    await sender.go("/dice?e=10d10&method=1e3");
    await sender.sees("1,000 samples, good");
    const seen = await sender.page.locator(".summary, .readout").allTextContents();
    await play(PHONE, async (reader) => {
      await reader.go("/dice");
      await box(reader).fill("7d7");
      await reader.sees("7 to 49");
      await reader.page.goto(sender.page.url());
      await reader.reads(".summary, .readout", seen);
      await reader.check("dice-linked");
      await box(reader).fill("2d2");
      await reader.sees("2 to 4");
      await reader.follow("Back to mine");
      await reader.sees("7 to 49");
      await reader.page.reload();
      await reader.sees("7 to 49");
      assert.equal(await reader.find("link", "Back to mine").count(), 0);
      await reader.go("/dice?e=d100");
      await reader.press("Keep it");
      await eventually(async () => (await reader.stored("dice")) === "e=d100");
    });
  }));

  it("state the chance of a question, and the mean of anything else", () => play(PHONE, async (player) => {
    await player.go(link("(5d6 largest set) == 5"));
    await player.reads(".summary b", ["0.077%", "1 in 1,296"]);
    await player.reads(".readout > *", ["Yes", "0.077%"]);
    await player.check("dice-question");
    await player.go(link("d2 >= 2", ["method", "1e3"]));
    await player.sees("1,000 samples");
    await player.reads(".readout span", [await player.page.locator(".summary b").textContent()]);
    await player.go(link("(5d6 largest set) == 5"));
    await player.sees("1 in 1,296");
    await player.press("Roll");
    await player.sees(/^Rolled (No|Yes)$/);
    await box(player).fill("5d6 count sets = 5");
    await player.reads(".summary b", ["0.00077", "0.028", "0 to 1"]);
    await player.go(link("max(d6 - {armour}, 0)", ["1.{armour}", "5 to 6"], ["sweep", "grid"]));
    await player.reads(".sweep-grid td", ["0.17", "0"]);
  }));

  it("offer each way to write what is refused, in place", () => play(PHONE, async (player) => {
    player.provoke("/v1/dice/", 422);
    await player.go(link("4d6k3 + 1"));
    await player.reads(".offer", ["Write 4d6kh3 + 1", "Write 4d6kl3 + 1"]);
    await player.check("dice-offers");
    await player.press("Write 4d6kh3 + 1");
    await player.sees("13.24");
    await box(player).fill("{2d6,1d8}kh1");
    await player.press(/^Write pool/);
    await player.sees("7.44");
    await box(player).fill("d20+str");
    await player.press(/^Write .*\{str\}/);
    await player.page.keyboard.type("3");
    await player.sees("4 to 23");
  }));

  it("name what a file leaves out, and save odds and a sweep each on its own press", () => play(DESKTOP, async (player) => {
    player.provoke("/v1/dice/", 422);
    await player.go(link("d2", "d6 +", "d{x}"));
    assert.equal((await savedLines(player)).length, 3);
    await player.sees("The file leaves out d6 + and d{x},");
    await player.find("textbox", "{x}").fill("1 to 3");
    await player.press("Save CSV");
    assert.deepEqual([(await savedLines(player, "Save the odds")).length, (await savedLines(player, "Save the sweep")).length], [3, 4]);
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
    player.provoke("/roll", 422);
    await player.go(link("(d20 + {bonus}) >= {ac}", ["1.{bonus}", "5"]));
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
    assert.match((await savedLines(player)).join("\n"), /^expression,bonus,ac,mean,.*\n"\(d20.*",-1,10,0.5,/);
  }));

  it("are swept with their margin, their condition and their impossible values, on one scale", () => play(PHONE, async (player) => {
    await player.go(link("let {x} = d4; {x} given {x} >= {n}", ["1.{n}", "3 to 6"], "10 * d{n}", ["2.{n}", "1 to 3"]));
    await player.sees("No answer for n = 5 and n = 6.");
    await player.sees("25% to 50% of the time");
    const heights = () => player.page.locator(".sweep-chart .marker").evaluateAll((all) => all.map(({ transform }) => transform.baseVal[0].matrix.f));
    await eventually(async () => (await heights()).length === 5);
    const [three, four, ten, fifteen] = await heights();
    assert.ok(Math.abs((three - four) / (4 - 3.5) - (ten - fifteen) / (15 - 10)) < 0.01 && ten < four);
    await player.check("dice-sweeps");
    await player.choose("Grid");
    await player.reads(".sweep-grid tbody tr:nth-child(n+3) > *", ["3", "3.5 given 50%", "20", "4", "4 given 25%", "", "5", "no answer", "", "6", "no answer", ""]);
    assert.deepEqual((await savedLines(player)).slice(2, 4).map((line) => line.split('"').at(-1)), [",4,4,0,4,4,exact,,,0.25,", ",5,,,,,,,,,impossible_condition"]);

    await player.go(link("d20 >= {n}", ["1.{n}", "5 to 15"], ["method", "1e3"]));
    await player.sees("each good to ± 4.29%");
    assert.equal(await player.page.locator(".sweep-chart .band").count(), 1);
    player.provoke("/sweep", 422);
    await player.find("combobox", "Method").selectOption("1 billion samples");
    await player.sees("This sweep is too much work.");
    assert.doesNotMatch(await player.page.locator(".dice-rows").textContent(), /job/);
  }));

  it("have their notation one tap away, and offer only what is answered", () => play(PHONE, async (player) => {
    const fetched = player.requests();
    await player.go("/dice?e=d2");
    await player.sees("1 to 2");
    assert.deepEqual(fetched.filter((path) => /dice\/(program|sweep|job|notation|roll)/.test(path)), []);
    await player.press("Notation");
    const examples = await player.page.evaluate(async () => {
      const { NOTATION } = await import(new URL("dice/notation.js", document.querySelector("script").src));
      return Object.values(NOTATION).flat();
    });
    await player.check("dice-notation");
    await player.press(/Parameters, named first$/);
    await player.sees("3 to 24");
    for (const [expression, , texts = {}] of [...examples, ...FIRST_TRIES]) {
      const variables = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name.slice(1, -1), parseInt(text)]));
      const values = expression.includes("}:") ? { args: Object.values(variables) } : { variables };
      const { warnings, method } = await (expression.includes("output") ? server.post("/v1/dice/programs", { program: expression })
        : server.post("/v1/dice/estimate", { expression, ...values }));
      assert.deepEqual([warnings, method === "sampled"], [[], false], expression);
    }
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
    await player.press(/A sweep$/);
    await player.sees("55 cases");
    await player.check("dice-cookbook");
  }));

  it("show a roll as a line, with what each label comes to", () => play(PHONE, async (player) => {
    await player.go(link("(8d6/2)[fire] + 5 [to hit]"));
    const [reply] = await Promise.all([player.page.waitForResponse(/roll$/), player.press("Roll")]);
    const { result, text } = await reply.json();
    await player.reads(".roll-text, .roll-labels span", [text, `${result - 5} fire `, "5 to hit "]);
    await player.check("dice-roll");
  }));

  it("show a roll's successes, and lose no row to an example or a link", () => play(PHONE, async (player) => {
    await player.go(link("20d10 count >= (4 + 4)", ...[2, 3, 4, 5, 6, 7, 8, 9].map((size) => `d${size}`)));
    await player.sees("The link has 9, and the rest are left out.");
    await player.click(player.find("button", "Roll").first());
    await player.page.locator(".result").waitFor();
    await player.reads(".die.success", (await player.page.locator(".die").allTextContents()).filter((face) => face >= 8));
    await player.press(/^3d6!/);
    await player.sees("Remove one first.");
    assert.equal(await box(player, 7).inputValue(), "d8");
  }));
});
