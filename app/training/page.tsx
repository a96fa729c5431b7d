import type { Metadata } from "next";
import { TrainingListScreen } from "#components/training/training-list-screen.tsx";

export const metadata: Metadata = { title: "Training" };

export default function TrainingListPage() {
  return <TrainingListScreen />;
}
