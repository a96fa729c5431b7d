import { Download } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { Card } from "#components/ui/card.tsx";
import { saveFile } from "#components/ui/save-file.ts";
import { type CsvRow, toCsv } from "./chart-csv.ts";
import { ChartShare } from "./chart-share.tsx";
import { standaloneSvg } from "./standalone-svg.ts";
import { useWidth } from "./use-width.ts";

/** A saved chart is drawn afresh, so that it is the same from a phone as from a projector. */
const SAVED_WIDTH = 760;
const BUTTON = "h-7 rounded-md px-1.5 hover:bg-sunken hover:text-ink pointer-coarse:h-9";

export interface Chart {
  title: string;
  /** What the figures are of, such as the dataset. A saved chart has lost the page around it. */
  subject: string;
  caption: string;
  figures: CsvRow[];
  draw: (width: number) => ReactNode;
}

interface CsvDownloadProps extends Pick<Chart, "title" | "figures"> {
  /** Buttons for other formats. */
  children?: ReactNode;
}

export function CsvDownload({ title, figures, children }: CsvDownloadProps) {
  return (
    <span className="-mr-1.5 flex items-center text-muted text-xs">
      <Download aria-hidden size={12} className="mr-0.5" />
      {children}
      <button
        type="button"
        aria-label={`${title} as CSV`}
        onClick={() => saveFile(title, "csv", new Blob([toCsv(figures)], { type: "text/csv" }))}
        className={BUTTON}
      >
        CSV
      </button>
    </span>
  );
}

export function ChartDownloads({ title, subject, caption, figures, draw }: Chart) {
  const [isDrawing, setDrawing] = useState(false);
  const easel = useRef<HTMLDivElement>(null);

  function saveSvg(): void {
    flushSync(() => setDrawing(true));
    const chart = easel.current?.querySelector("svg");
    const svg = chart && standaloneSvg(chart, title, `${subject}. ${caption}`);
    setDrawing(false);
    if (svg) saveFile(title, "svg", new Blob([svg], { type: "image/svg+xml" }));
  }

  return (
    <span className="flex items-center gap-2">
      <ChartShare title={title} />
      <CsvDownload title={title} figures={figures}>
        <button type="button" aria-label={`${title} as SVG`} onClick={saveSvg} className={BUTTON}>
          SVG
        </button>
        {isDrawing &&
          createPortal(
            <div ref={easel} inert className="scheme-light fixed right-full bg-card text-ink">
              {draw(SAVED_WIDTH)}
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
