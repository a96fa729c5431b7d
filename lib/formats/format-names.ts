const PLAIN_TABLES = new Map([
  ["csv", "CSV table"],
  ["tsv", "TSV table"],
  ["jsonl", "JSON Lines table"],
  ["json", "JSON table"],
  ["parquet", "Parquet table"],
  ["xlsx", "Excel workbook"],
]);

const OTHERS = new Map([
  ["archive", "tomscope archive"],
  ["tomi", "ToMi stories"],
  ["tomi-fixed", "Fixed ToMi"],
  ["percept-tomi", "Percept-ToMi"],
  ["hi-tom", "Hi-ToM"],
  ["hi-tom-prompt", "Hi-ToM prompt"],
  ["bigtom", "BigToM templates"],
  ["bigtom-condition", "BigToM condition"],
  ["classic-false-belief", "Classic false-belief stories"],
  ["trl", "TRL completions"],
  ["verl", "verl rollouts"],
  ["tomchallenges", "ToMChallenges"],
  ["tom-rl", "ToM-RL prompts"],
  ["tom-rl-results", "ToM-RL results"],
  ["exploretom", "ExploreToM"],
  ["simpletom", "SimpleToM"],
  ["simpletom-router", "SimpleToM questions"],
  ["simpletom-results", "SimpleToM results"],
  ["simpletom-inference", "SimpleToM outputs"],
  ["opentom", "OpenToM"],
  ["tombench", "ToMBench"],
  ["fantom", "FANToM"],
  ["fantom-copy", "FANToM, reshaped"],
  ["decrypto", "Decrypto games"],
  ["adv-csfb", "Adv-CSFB"],
  ["inspect", "Inspect log"],
  ["lm-eval", "lm-evaluation-harness samples"],
  ["lm-eval-results", "lm-evaluation-harness totals"],
  ["openai-batch", "OpenAI batch output"],
  ["openai-batch-input", "OpenAI batch input"],
  ["chat-log", "Chat log"],
  ["promptfoo", "promptfoo results"],
]);

export function isPlainTable(format: string): boolean {
  return PLAIN_TABLES.has(format);
}

export function formatName(format: string): string {
  if (format.startsWith("tomscope-")) return "tomscope export";
  return PLAIN_TABLES.get(format) ?? OTHERS.get(format) ?? format;
}
