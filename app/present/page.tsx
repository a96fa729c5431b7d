import type { Metadata } from "next";
import { PresentScreen } from "#components/present/present-screen.tsx";

export const metadata: Metadata = { title: "Presenting" };

export default function PresentPage() {
  return <PresentScreen />;
}
