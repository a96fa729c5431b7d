import { expect, test } from "vitest";
import { modelSize } from "./model-size.ts";

test.each([
  ["Qwen2.5-0.5B-Instruct · GRPO step 800", 5e8, "Qwen2.5-Instruct · GRPO step 800"],
  ["Qwen2.5-7B-Instruct · GRPO step 800", 7e9, "Qwen2.5-Instruct · GRPO step 800"],
  ["Qwen2.5-7B-Instruct-1M", 7e9, "Qwen2.5-Instruct-1M"],
  ["SmolLM2-135M-Instruct · rules", 135e6, "SmolLM2-Instruct · rules"],
  ["llama3.2:3b · think", 3e9, "llama3.2 · think"],
  ["gpt-oss-20b", 20e9, "gpt-oss"],
])("%s has %d parameters", (name, parameters, series) => {
  expect(modelSize({ model: name, name })).toEqual({ parameters, series });
});

test.each(["gpt-4o-mini-2024-07-18", "deepseek-chat", "Mixtral-8x7B"])("%s has no size", (name) => {
  expect(modelSize({ model: name, name })).toBeNull();
});
