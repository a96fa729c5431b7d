import type { Metadata } from "next";
import { TracesScreen } from "#components/traces/traces-screen.tsx";

export const metadata: Metadata = { title: "Traces" };

export default function TracesPage() {
  return <TracesScreen />;
}
