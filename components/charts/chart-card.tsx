import { Download } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { Card } from "#components/ui/card.tsx";
import { saveFile } from "#components/ui/save-file.ts";
import { type CsvRow, toCsv } from "./chart-csv.ts";
import { ChartShare } from "./chart-share.tsx";
import { standaloneSvg } from "./standalone-svg.ts";
import { svgToPng } from "./svg-to-png.ts";
import { useWidth } from "./use-width.ts";

/** A saved chart is drawn afresh, so that it is the same from a phone as from a projector. */
const SAVED_WIDTH = 760;

export interface Chart {
  title: string;
  /** What the figures are of, such as the dataset. A saved chart has lost the page around it. */
  subject: string;
  caption: string;
  figures: CsvRow[];
  draw: (width: number) => ReactNode;
  savedWidth?: number;
}

interface CsvDownloadProps extends Pick<Chart, "title" | "figures"> {
  subject?: string;
  /** Buttons for other formats. */
  children?: ReactNode;
}

interface FormatButtonProps {
  title: string;
  format: string;
  onClick: () => void;
}

function FormatButton({ title, format, onClick }: FormatButtonProps) {
  return (
    <button
      type="button"
      aria-label={`${title} as ${format}`}
      onClick={onClick}
      className="h-7 rounded-md px-1.5 hover:bg-sunken hover:text-ink pointer-coarse:h-9"
    >
      {format}
    </button>
  );
}

export function CsvDownload({ title, subject = "", figures, children }: CsvDownloadProps) {
  function save(): void {
    saveFile(`${title} ${subject}`, "csv", new Blob([toCsv(figures)], { type: "text/csv" }));
  }
  return (
    <span className="-mr-1.5 flex items-center text-muted text-xs">
      <Download aria-hidden size={12} className="mr-0.5" />
      {children}
      <FormatButton title={title} format="CSV" onClick={save} />
    </span>
  );
}

export function ChartDownloads(chart: Chart) {
  const { title, subject, caption, figures, draw, savedWidth = SAVED_WIDTH } = chart;
  const [isDrawing, setDrawing] = useState(false);
  const easel = useRef<HTMLDivElement>(null);

  async function save(format: "svg" | "png"): Promise<void> {
    flushSync(() => setDrawing(true));
    const drawn = easel.current?.querySelector("svg");
    const text = drawn && standaloneSvg(drawn, title, `${subject}. ${caption}`);
    setDrawing(false);
    if (!text) return;
    const svg = new Blob([text], { type: "image/svg+xml" });
    saveFile(`${title} ${subject}`, format, format === "svg" ? svg : await svgToPng(svg));
  }

  return (
    <span className="flex items-center gap-2">
      <ChartShare title={title} />
      <CsvDownload title={title} subject={subject} figures={figures}>
        <FormatButton title={title} format="SVG" onClick={() => save("svg")} />
        <FormatButton title={title} format="PNG" onClick={() => save("png")} />
        {isDrawing &&
          createPortal(
            <div ref={easel} inert className="scheme-light fixed right-full bg-card text-ink">
              {draw(savedWidth)}
            </div>,
            document.body,
          )}
      </CsvDownload>
    </span>
  );
}

interface ChartCardProps extends Chart {
  controls?: ReactNode;
  /** Goes above the chart. */
  lead?: ReactNode;
  /** Goes between the chart and its caption. */
  children?: ReactNode;
}

export function ChartCard({ controls, lead, children, ...chart }: ChartCardProps) {
  const [measure, width] = useWidth();
  const aside = (
    <span className="flex items-center gap-3">
      {controls}
      <ChartDownloads {...chart} />
    </span>
  );
  return (
    <Card title={chart.title} aside={aside}>
      {lead}
      <div className="mx-4 grow overflow-x-auto overflow-y-hidden">
        <div ref={measure}>{width > 0 && chart.draw(width)}</div>
      </div>
      {children}
      <p className="px-4 pt-2 pb-3 text-muted text-xs">{chart.caption}</p>
    </Card>
  );
}
