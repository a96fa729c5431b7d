import type { Metadata } from "next";
import { MethodsScreen } from "#components/training/methods-screen.tsx";

export const metadata: Metadata = { title: "Comparison of methods" };

export default async function MethodsPage({ params }: { params: Promise<{ id: string }> }) {
  return <MethodsScreen id={(await params).id} />;
}
