import type { Metadata } from "next";
import { TrainingScreen } from "#components/training/training-screen.tsx";

export const metadata: Metadata = { title: "Training" };

export default async function TrainingPage({ params }: { params: Promise<{ id: string }> }) {
  return <TrainingScreen id={(await params).id} />;
}
