import { describe, expect, it } from "vitest";
import { analyseItem } from "./analyse-item.ts";

const PUTS = "Mia and Tom are in the kitchen. Mia puts her coin in the jar.";
const GONE = `${PUTS} Mia leaves.`;
const MOVED = `${GONE} Tom moves the coin to the tin.`;
const BACK = `${MOVED} Mia returns.`;
const MIA = "Where will Mia look for the coin?";
const TOM = "Where will Tom look for the coin?";
const REAL = "Where is the coin?";
const TOM_ON_MIA = "Where does Tom think Mia will look for the coin?";

function analyse(story: string, question: string): ReturnType<typeof analyseItem> {
  return analyseItem({ story, question, choices: null });
}

function answers(claim: string, cases: [string, string, string | null][]): void {
  describe(claim, () => {
    it.each(cases)("%s %s", (story, question, expected) => {
      expect(analyse(story, question).answer).toBe(expected);
    });
  });
}

answers("two things of one name are never merged", [
  [`${GONE} Tom puts his coin in the tin.`, REAL, null],
  [`${GONE} Tom moves his coin to the tin.`, REAL, null],
  [`${GONE} Lucy hides her coin in the tin.`, REAL, null],
  [`${GONE} Lucy moves her own coin to the tin.`, REAL, null],
  [`${GONE} Lucy puts Tom's coin in the tin.`, REAL, null],
  [`${GONE} Tom puts another coin in the tin.`, REAL, null],
  [`${GONE} Tom puts a second coin in the tin.`, REAL, null],
  [`${GONE} Lucy puts hers in the tin.`, REAL, null],
  [MOVED, "Where is Tom's coin?", null],
  [`${GONE} Tom puts her coin in the tin.`, "Where is Mia's coin?", "tin"],
  [`${GONE} Lucy takes her coin and puts it in the tin.`, REAL, "tin"],
  [`${GONE} Tom moves Mia's coin to the tin.`, REAL, "tin"],
]);

answers("finding is not looking", [
  [MOVED, "Where will Mia find the coin?", null],
  [MOVED, "Where is Mia going to find the coin?", null],
  [MOVED, "Where will Mia retrieve the coin?", null],
  [MOVED, "Where will Mia go to find the coin?", "jar"],
  [MOVED, "Where will Mia try to get the coin?", "jar"],
]);

const LIE = "Tom tells Mia that the coin is in the bag.";
answers("a lie does not outweigh what was just seen", [
  [`${PUTS} Tom moves it to the tin. ${LIE}`, MIA, "tin"],
  [`${PUTS} Tom moves it to the tin. ${LIE}`, TOM_ON_MIA, "tin"],
  [`${MOVED} Mia watches through the window. Mia returns. ${LIE}`, MIA, "tin"],
  [`${MOVED} Mia watches through the window. Mia returns. ${LIE}`, TOM_ON_MIA, "bag"],
  [`${BACK} Mia looks in the tin. ${LIE}`, MIA, "tin"],
  [`${PUTS} Mia falls asleep. Mia wakes up. ${LIE}`, MIA, "bag"],
  [`${BACK} ${LIE}`, MIA, "bag"],
  [`${GONE} Mia returns. ${LIE}`, MIA, "bag"],
]);

answers("only a room can be left", [
  [`${PUTS} Mia is out of sight. Tom moves the coin to the tin.`, MIA, null],
  [`${PUTS} Mia steps out of Tom's view. Tom moves the coin to the tin.`, MIA, null],
  [`${PUTS} Mia runs out of milk. Tom moves the coin to the tin.`, MIA, null],
  [`${PUTS} Mia is out of the kitchen. Tom moves the coin to the tin.`, MIA, "jar"],
]);

const PAIR = "Mia puts the coin in the jar, the pen in the bag and the key in the box.";
answers("shared subjects and verbs", [
  ["Mia and Tom hide a coin in the jar. Tom leaves. Mia moves it to the tin.", TOM, "jar"],
  [`${PUTS} Tom and Lucy secretly move it to the tin.`, MIA, "jar"],
  [`${PUTS} Lucy and Tom secretly move it to the tin.`, TOM, "tin"],
  ["Mia and Tom put their coins in the jar.", "Where are the coins?", null],
  [PAIR, "Where is the pen?", "bag"],
  [PAIR, "Where is the key?", "box"],
  [`${PAIR} Tom moves it to the tin.`, REAL, null],
  [`${GONE} Tom moves it to the tin, then to the bag, and finally into the box.`, REAL, "box"],
  [`${GONE} Tom moves it to the tin and then back to the jar.`, REAL, "jar"],
  [`${PUTS} Tom moves it to the tin and then to the bag. Mia doesn't notice.`, MIA, null],
]);

answers("following and showing", [
  [`${GONE} Tom follows her out. Lucy moves the coin to the tin.`, TOM, "jar"],
  [`${PUTS} Mia goes to the garden. Tom follows. Lucy moves the coin to the tin.`, TOM, "jar"],
  [`${GONE} Tom follows her with his eyes. Lucy moves the coin to the tin.`, TOM, null],
  [`${BACK} Tom shows her the coin in the tin.`, MIA, "tin"],
  [`${BACK} Tom shows the coin in the tin to Mia.`, TOM_ON_MIA, "tin"],
  [`${BACK} Tom shows Mia that the coin is in the tin.`, MIA, "tin"],
  [`${BACK} Tom shows Mia the coin.`, MIA, null],
  [`${MOVED} Tom shows Mia the coin in the tin.`, MIA, null],
]);

const AUNT = `${GONE} Her aunt moves the coin to the tin.`;
const TERRACE = `Xiao Li and Tom are on the terrace. Xiao Li puts the coin in the jar and leaves.
  Tom moves the coin to the tin. Xiao Li returns to the terrace.`;
answers("relatives and lead-ins in questions", [
  [AUNT, "Where does Mia's aunt think the coin is?", "tin"],
  [AUNT, "Where does Tom's aunt think the coin is?", null],
  [TERRACE, "After Xiao Li returns to the terrace, where does Xiao Li look for the coin?", "jar"],
  [TERRACE, "After Xiao Li returns to the terrace, where does he think the coin is?", "jar"],
  [MOVED, "After Mia returns to the kitchen, where does Tom look for the coins?", "tin"],
  [MOVED, `After Tom has moved the coin to the tin, ${MIA}`, "jar"],
  [MOVED, `After Tom moves the coin to the bag, ${REAL}`, null],
  [`${BACK} Tom moves the coin to the bag.`, `When Mia returns, ${MIA}`, null],
]);

it("does not blame a function word for an unread sentence", () => {
  const { abstention } = analyse("Noor is working as an engineer at a busy plant.", REAL);
  expect(abstention?.reason).toMatch(/^Its wording is not understood/);
});
