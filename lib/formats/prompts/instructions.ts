const ORDERS = [
  "answer|assume|choose|complete|consider|decide|determine|do not|don't|end|enclose|explain",
  "fill in|finish|format|give|keep|list|make sure|output|pick|provide|put|read|reason|remember|reply",
  "respond|return|select|show|solve|start|state|think|track|use|work|wrap|write",
].join("|");
const LEAD_IN =
  "(?:(?:now|then|first|next|finally|also|always|only|just|carefully|please),? ){0,2}";
const TASK_WORDS =
  "story|stories|question|questions|answer|answers|task|passage|scenario|context|text|problem|test";

const INSTRUCTION = new RegExp(
  [
    // A name such as Reed or Pick would be followed by a verb in the past.
    String.raw`^${LEAD_IN}(?:${ORDERS})\b(?! (?:\w+ed|left|went|put|took|saw|is|was|and)\b)`,
    String.raw`^you\b(?! (?:and|\w+ed|left|went|put|took|saw)\b)`,
    String.raw`^(?:please|let's|let us|your|i will|i'll|i am going to|we will)\b`,
    String.raw`^(?:given|based on|using|according to|before|after|when|if|for|in|to)\b.{0,120}\b(?:${TASK_WORDS}|answering|you|your)\b`,
    String.raw`^(?:here is|here's|here are|below is|below are|this is|the following)\b.{0,80}\b(?:${TASK_WORDS})\b`,
    String.raw`^the (?:assistant|user|entire|last line|final answer|answer|reasoning)\b`,
    String.raw`^\/(?:no_)?think$|^thank`,
    "^(?:请|你是|阅读)",
  ].join("|"),
  "i",
);

/** Speaks to the model about its task, and so narrates nothing. */
export function isInstruction(sentence: string): boolean {
  return INSTRUCTION.test(sentence);
}

const ABOUT_THE_ANSWER =
  /^(?:wh(?:at|ich)\b.{0,40}\b(?:answer|option|choice)s?\b|why\?|are you (?:sure|certain)|(?:can|could) you (?:explain|check|double|think|reason|show))/i;

const LACKS_ITS_MARK = /^(?:Where|What|Who) (?:is|are|was|were|will|would|does|do|did)\b[^.!]*$/;

/** Asks about the story, unlike "What is the correct answer?". */
export function isQuestion(sentence: string): boolean {
  const asks = /[?？]\*{0,2}$/.test(sentence) || LACKS_ITS_MARK.test(sentence);
  return asks && !ABOUT_THE_ANSWER.test(sentence);
}
