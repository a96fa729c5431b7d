import fc from "fast-check";
import { expect, test } from "vitest";
import { scrubbed } from "./scrub.ts";

test.each([
  ["/home/ada/checkpoints/qwen-7b", "qwen-7b"],
  ["/Users/Ada Quill/My Models/qwen", "qwen"],
  ["C:\\Users\\Ada Mary Quill\\models\\qwen", "qwen"],
  ["/home/ada/My Secret Project/runs/qwen", "qwen"],
  ["/lab/ada/qwen", "qwen"],
  ["/home/adaquill", "~"],
  ["~/models/qwen", "qwen"],
  ["C:\\Users\\Ada\\models\\qwen", "qwen"],
  ["\\\\lab\\ada\\qwen", "qwen"],
  ["file:///scratch/ada/run.json", "run.json"],
  ["pretrained=/mnt/ada/qwen,dtype=bf16", "pretrained=qwen,dtype=bf16"],
  ["hf//home/ada/qwen", "hf/qwen"],
  ["local:/opt/ada/qwen", "local:qwen"],
  ["Runs of /home/josé/qwen on ToMi", "Runs of qwen on ToMi"],
])("the folders of %s are left out", (given, wanted) => {
  expect(scrubbed({ model: given }).model).toBe(wanted);
});

test.each([
  `sk-proj-${"a1".repeat(12)}`,
  `hf_${"Z".repeat(34)}`,
  `tomscope_${"x-Y_".repeat(10)}`,
  `AIza${"b".repeat(35)}`,
])("%s is masked wherever it stands", (key) => {
  const record = { metadata: { note: [`with ${key}`] }, calls: [{ output: `It is ${key}.` }] };
  expect(JSON.stringify(scrubbed(record))).not.toContain(key.slice(-10));
});

test.each([
  "Authorization: Bearer hunter2hunter2hunter2",
  "https://ada:hunter2@lab.example/v1",
  "https://lab.example/v1?key=hunter2hunter2",
  '{"api_key": "hunter2hunter2"}',
  '{"api_key":"hunter2"}',
])("%s loses its secret", (text) => {
  expect(scrubbed(text)).not.toContain("hunter2");
});

test("a field that is named as a secret goes, and one that counts tokens stays", () => {
  const fieldsOf = (names: string) => Object.fromEntries(names.split(/\s+/).map((one) => [one, 1]));
  const secrets = fieldsOf(`apiKey OPENAI_API_KEY hf_token token password AWS_SECRET_ACCESS_KEY
    secret_key GITHUB_TOKEN clientSecret openaiApiKey wandb_key x-api-key`);
  const others = fieldsOf("max_tokens tokens completion_token_count secretary answer_key key");
  expect(scrubbed({ config: { ...secrets, ...others } })).toEqual({ config: others });
});

test.each([
  "Qwen/Qwen2.5-7B-Instruct",
  "openai/meta-llama/Llama-3-8B",
  "https://github.com/owner/repository/tree/main",
  "<think>yes/no/maybe</think><answer>a / b</answer>",
  "</rules>/x/y",
  "On 1/2/2026, he/she/they left. A:/B",
  "She kept the secret: unbeknownst-to-everyone it was moved.",
])("%s is left as it is", (text) => {
  expect(scrubbed({ story: text, output: text })).toEqual({ story: text, output: text });
});

test.each(["It is in the /jar/pot/ now.", "/red_box/jar/pot. So she looks there."])(
  "%s is left as it is where the story has those places",
  (output) => {
    const record = { story: "Mara moved it from the jar to the pot, then the red_box.", output };
    expect(scrubbed(record)).toEqual(record);
  },
);

test.each([
  "/nas/ada/secret-project/ckpt-500",
  "OSError: /share/u/ada/hf/Qwen2.5-7B not found",
  "Loaded /home/ada/models/qwen",
  "/scratch2/ada/run",
  "See /lab/ada/notes.txt for more.",
  "Saved in ~/ada/runs",
  "/jar/pot/ and then /Users/ada/x",
])("a path in the story or output %s still loses its folders", (text) => {
  expect(JSON.stringify(scrubbed({ story: text, output: text }))).not.toContain("ada");
});

test("an output keeps its length, so that steps and marks still point at their words", () => {
  const pieces = ["/home/", "a/", "𝒜/", "C:\\", " ", "sk-", "x".repeat(20), "~", "\n", "://", "@"];
  const outputs = fc
    .array(fc.constantFrom(...pieces), { maxLength: 30 })
    .map((all) => all.join(""));
  fc.assert(
    fc.property(outputs, (output) => {
      expect([...scrubbed({ output }).output]).toHaveLength([...output].length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
