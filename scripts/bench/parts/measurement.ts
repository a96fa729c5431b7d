export interface Measurement {
  summary: string;
  /** Absent where there is no target. */
  meetsTarget?: boolean;
}
