import type { Metadata } from "next";
import { ToursScreen } from "#components/tours/tours-screen.tsx";

export const metadata: Metadata = { title: "Tours" };

export default function ToursPage() {
  return <ToursScreen />;
}
