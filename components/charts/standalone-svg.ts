import { FONT_FAMILY, FONT_SIZE, wrapText } from "./text-width.ts";

const NAMESPACE = "http://www.w3.org/2000/svg";
const PADDING = 20;
const LINE_HEIGHT = 17;

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-linejoin", "opacity"];
const TYPE = ["font-size", "font-weight", "paint-order"];
const TRANSPARENT = "rgba(0, 0, 0, 0)";
const PAGE_ONLY_ATTRIBUTE = /^(class|href|role|aria-|data-)/;
const NOT_ALLOWED_IN_XML = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

function create(name: string, attributes: Record<string, string | number>, text = ""): Element {
  const element = document.createElementNS(NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(text);
  return element;
}

/** A copy that needs no style sheet and has no links. */
function flatten(source: Element): Element {
  const isGroup = ["a", "svg", "g"].includes(source.localName);
  const copy = create(isGroup ? "g" : source.localName, {});
  for (const { name, value } of source.attributes) {
    const isPaint = PAINT.includes(name);
    if (!isPaint && !PAGE_ONLY_ATTRIBUTE.test(name)) copy.setAttribute(name, value);
  }
  const style = getComputedStyle(source);
  const shapeProperties = source.localName === "text" ? [...PAINT, ...TYPE] : PAINT;
  for (const property of isGroup ? ["opacity"] : shapeProperties) {
    copy.setAttribute(property, style.getPropertyValue(property).replace(TRANSPARENT, "none"));
  }
  for (const child of source.childNodes) {
    copy.append(child instanceof Element ? flatten(child) : child.cloneNode());
  }
  return copy;
}

/** A chart that is on the page, as a file that stands alone with its title and caption. */
export function standaloneSvg(chart: SVGSVGElement, title: string, caption: string): string {
  const { color, backgroundColor } = getComputedStyle(chart.parentElement ?? chart);
  const chartWidth = chart.width.baseVal.value;
  const captionLines = wrapText(caption, chartWidth);
  const top = PADDING + 1.5 * LINE_HEIGHT;
  const bottom = top + chart.height.baseVal.value + LINE_HEIGHT / 2;
  const width = chartWidth + 2 * PADDING;
  const height = bottom + captionLines.length * LINE_HEIGHT + PADDING;

  const drawing = create("g", { transform: `translate(${PADDING} ${top})` });
  drawing.append(...Array.from(chart.children, flatten));
  const lineAt = (y: number) => ({ x: PADDING, y, fill: color });
  const file = create("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": FONT_FAMILY,
    "font-size": FONT_SIZE,
  });
  file.append(
    create("title", {}, title),
    create("rect", { width, height, fill: backgroundColor }),
    create("text", { ...lineAt(PADDING + FONT_SIZE), "font-size": 16, "font-weight": 600 }, title),
    drawing,
    ...captionLines.map((line, index) =>
      create("text", lineAt(bottom + (index + 1) * LINE_HEIGHT), line),
    ),
  );
  return new XMLSerializer().serializeToString(file).replace(NOT_ALLOWED_IN_XML, " ");
}
