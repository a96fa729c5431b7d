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
    it.each(cases)("after %j, %j is answered with %s", (story, question, expected) => {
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

const MOVES = "Tom moves the coin to the tin.";
answers("a flashback is not read as the next event", [
  [`${GONE} Mia returns an hour later. In the meantime, Tom moved it to the tin.`, MIA, null],
  [`${PUTS} Mia left. Mia showed up. Tom moved it to the tin.`, MIA, "tin"],
  [`${GONE} Mia returns. Meanwhile, ${MOVES}`, MIA, null],
  [`${GONE} Mia returns. Tom moved it to the tin.`, MIA, null],
  [`${GONE} Mia returns. Tom moves it to the tin beforehand.`, MIA, null],
  [`${PUTS} Mia falls asleep. Mia wakes up. Tom has moved it to the tin.`, MIA, null],
  [`${GONE} Mia returns. While she was away, Tom moved it to the bag.`, MIA, "jar"],
  [`${GONE} Mia returns. While she was away, Tom moved it to the bag. ${MOVES}`, MIA, null],
  [`${GONE} In the meantime, ${MOVES} Mia returns.`, MIA, "jar"],
]);

answers("nobody stands by through a jump in time", [
  [`${PUTS} The next day, ${MOVES}`, MIA, null],
  [`${PUTS} Two hours later, ${MOVES}`, MIA, null],
  [`${PUTS} Tom moves it to the tin overnight.`, MIA, null],
  [`Mia puts her coin in the jar. Later, ${MOVES}`, MIA, null],
  [`${GONE} Mia watches through the window. The next day, ${MOVES}`, MIA, null],
  [`${PUTS} The next day, Mia returns. In the meantime, Tom moved it to the tin.`, MIA, null],
  ["Mia and Tom are friends. One day, Mia puts her coin in the jar.", TOM, "jar"],
  [`${PUTS} A moment later, ${MOVES}`, MIA, "tin"],
  [`${PUTS} The next day, Tom moves it to the tin while Mia watches.`, MIA, "tin"],
  [`${PUTS} Later that night, Tom sneaks in and moves it to the tin.`, MIA, "jar"],
  [`${PUTS} Mia goes to bed. During the night, ${MOVES}`, MIA, "jar"],
]);

const PEEKS = "Mia watches through the window.";
answers("a watcher who is noticed is no secret", [
  [`${MOVED} ${PEEKS} Tom sees Mia watching.`, TOM_ON_MIA, "tin"],
  [`${GONE} ${PEEKS} Tom notices her watching. ${MOVES}`, TOM_ON_MIA, "tin"],
  [`${MOVED} ${PEEKS} Tom doesn't see her watching.`, TOM_ON_MIA, "jar"],
  [`${MOVED} ${PEEKS} Tom sees her.`, TOM_ON_MIA, null],
  [`${MOVED} ${PEEKS} Tom sees her shadow.`, TOM_ON_MIA, null],
  [`${MOVED} ${PEEKS} Tom waves at Mia.`, TOM_ON_MIA, null],
  [`${PUTS} Tom secretly moves it to the tin while Mia watches.`, MIA, "tin"],
]);

const TRIO = `Mia, Tom and Lucy are in the kitchen. Mia puts her coin in the jar.
  Everyone except Tom leaves. ${MOVES} Mia and Lucy return.`;
const TOLD = `${TRIO} Tom tells Lucy that the coin is in the tin.`;
answers("no answer rests on whether a bystander hears", [
  [TOLD, MIA, null],
  [TOLD, "Where will Lucy look for the coin?", "tin"],
  [`${TOLD} Mia overhears.`, MIA, "tin"],
  [`${TOLD} Mia overhears.`, TOM_ON_MIA, "jar"],
  [`${TOLD} Mia doesn't hear.`, MIA, "jar"],
  [`${TRIO} Tom whispers to Lucy that the coin is in the tin.`, MIA, "jar"],
  [`${TRIO} Tom shouts to Lucy that the coin is in the tin.`, MIA, "tin"],
]);

answers("a hearer may doubt", [
  [`${BACK} ${LIE} She doesn't believe him.`, MIA, "jar"],
  [`${BACK} ${LIE} Mia doubts it.`, TOM_ON_MIA, "bag"],
  [`${BACK} ${LIE} Mia believes him.`, MIA, "bag"],
  [`${BACK} ${LIE} Mia doesn't trust Tom. ${LIE}`, MIA, null],
  [`${BACK} Mia doesn't trust Tom. ${LIE}`, MIA, null],
]);

answers("ways of missing a move", [
  [`${PUTS} Mia goes upstairs to shower. ${MOVES} Mia comes back hungry.`, MIA, "jar"],
  [`${PUTS} Mia goes to take a bath. ${MOVES} Mia comes back alone.`, MIA, "jar"],
  [`${PUTS} Mia leaves Tom alone in the kitchen. ${MOVES}`, MIA, "jar"],
  [`${PUTS} While Mia's back is turned, ${MOVES}`, MIA, "jar"],
  [`${PUTS} Tom moves it to the tin behind Mia's back.`, MIA, "jar"],
  [`${PUTS} Mia looks away. Tom moves it to the bag. Mia looks back. ${MOVES}`, MIA, "tin"],
  [`${GONE} Mia looks back. ${MOVES}`, MIA, null],
  [`${PUTS} Tom is alone. ${MOVES}`, MIA, null],
]);

const SWAPPED = `${GONE} Tom puts a pen in the bag. Tom swaps the coin and the pen.`;
const SCHOOL = `${PUTS} Mia leaves for school. At school, Mia tells Finn that the coin is in the jar.`;
answers("swaps and settings", [
  [SWAPPED, REAL, "bag"],
  [SWAPPED, "Where is the pen?", "jar"],
  [`${GONE} Tom swaps the coin for a pen.`, REAL, null],
  [`${SCHOOL} At home, ${MOVES}`, "Where does Finn think the coin is?", "jar"],
  [`${GONE} In the garden, ${MOVES}`, REAL, null],
]);

const CALLED = `${MOVED} Tom calls Mia and tells her the coin is in the tin.`;
answers("questions as experimenters put them", [
  [MOVED, "When Mia returns, where is the first place she will look for the coin?", "jar"],
  [MOVED, "Mia will look for the coin in the", "jar"],
  [MOVED, "Tom thinks that Mia thinks the coin is in the ___.", "jar"],
  [MOVED, "Where did Mia put the coin?", "jar"],
  [MOVED, "Where did Tom move it?", "tin"],
  [`${MOVED} Tom moves it to the bag.`, "Where did Tom put the coin?", null],
  [`${MOVED} Tom moves it to the bag.`, "Where did Tom put the coin first?", "tin"],
  [MOVED, "Where should Mia look to find the coin?", "tin"],
  [CALLED, "Where did Mia think the coin was before the call?", "jar"],
  [CALLED, "Where did Mia think the coin was before Tom told her?", "jar"],
  [MOVED, "Where did Mia think the coin was before the call?", null],
]);

it("does not blame a function word for an unread sentence", () => {
  const { abstention } = analyse("Noor is working as an engineer at a busy plant.", REAL);
  expect(abstention?.reason).toMatch(/^Its wording is not understood/);
});
