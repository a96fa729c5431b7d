"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, type ReactNode, useContext, useState } from "react";
import type { DataSource } from "#lib/client/source.ts";
import { toFailure } from "#lib/schema/errors.ts";

const SourceContext = createContext<DataSource | null>(null);

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The server is usually on this machine, so the browser being offline says nothing.
      queries: {
        networkMode: "always",
        staleTime: 5000,
        retry: (failures, error) => failures < 2 && toFailure(error).code === "unreachable",
      },
      mutations: { networkMode: "always" },
    },
  });
}

export function SourceProvider({ source, children }: { source: DataSource; children: ReactNode }) {
  const [queryClient] = useState(createQueryClient);
  return (
    <SourceContext value={source}>
      <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>
    </SourceContext>
  );
}

export function useSource(): DataSource {
  const source = useContext(SourceContext);
  if (!source) throw new Error("No source provider is above this component.");
  return source;
}
