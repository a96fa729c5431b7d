import type { Metadata } from "next";
import { DatasetsScreen } from "#components/datasets/datasets-screen.tsx";

export const metadata: Metadata = { title: "Datasets" };

export default function DatasetsPage() {
  return <DatasetsScreen />;
}
