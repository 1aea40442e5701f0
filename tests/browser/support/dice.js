// What the tests of the dice page share.
import { readFile } from "node:fs/promises";

export const box = (player, at = 0) => player.find("textbox", "Dice expression").nth(at);

/** The page's fragment. A string is a row's text, and a pair is any other part of the query. */
export const link = (...parts) => `/dice?${new URLSearchParams(parts.map((part) => (typeof part === "string" ? ["e", part] : part)))}`;

/** Presses a button, and reads the file that it saves. */
export async function savedLines(player, button = "Save CSV") {
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.press(button)]);
  return (await readFile(await download.path(), "utf8")).trim().split("\r\n");
}
