import type { Metadata } from "next";
import { RoutedTrace } from "./routed-trace.tsx";

export const metadata: Metadata = { title: "Trace" };

export default function TracePage() {
  return <RoutedTrace />;
}
