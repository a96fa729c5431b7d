import JSON5 from "json5";

/** Strings are matched too, so that the words inside them are passed over. */
const PYTHON_STRING = /'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?/;

const PYTHON_TOKEN = new RegExp(`(${PYTHON_STRING.source})(\\s+(?=["']))?|None|nan`, "gs");

/** JSON5 reads Python's lists and dictionaries too. NumPy prints its arrays without commas. */
export function parseLiteral(text: string): unknown {
  const list = text.startsWith("(") ? `[${text.slice(1, -1)}]` : text;
  const json = list.replace(PYTHON_TOKEN, (_, string?: string, gap?: string) => {
    if (string === undefined) return "null";
    return gap ? `${string},` : string;
  });
  try {
    return JSON5.parse(json);
  } catch {
    return undefined;
  }
}
