"use client";

import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { InputField } from "#components/ui/field.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { MAX_NAME_LENGTH, type Offer } from "#lib/schema/access/access.ts";
import { homeOf } from "#lib/schema/access/pages.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { Doorstep } from "./doorstep.tsx";

interface JoinFormProps {
  token: string;
  offer: Offer;
  workbench: Workbench;
}

function wordsFor({ kind, study, role }: Offer): { title: string; says: string } {
  if (kind === "sign-in") {
    const who = role === "owner" ? " as the owner" : "";
    return {
      title: "Sign in",
      says: `This link works once, and keeps this browser signed in${who}.`,
    };
  }
  if (study) {
    return {
      title: study.name,
      says: "You are invited to read short stories, and to judge how a language model reasoned about them.",
    };
  }
  return {
    title: "Look around tomscope",
    says: "You are invited to read the runs, traces and results here.",
  };
}

function JoinForm({ token, offer, workbench }: JoinFormProps) {
  const viewer = useViewerQuery().data;
  const [needsName, setNeedsName] = useState(offer.name === null);
  const [name, setName] = useState("");
  const joining = useMutation({
    mutationFn: () => workbench.join(token, needsName ? { name } : {}),
    // A whole new page: nothing fetched for whoever was here before may stay in memory.
    onSuccess: ({ page }) => window.location.replace(page),
  });
  const { title, says } = wordsFor(offer);
  const replacesOwner = viewer?.isOwner && offer.role !== "owner";

  function submit(event: FormEvent): void {
    event.preventDefault();
    joining.mutate();
  }

  return (
    <Doorstep title={title}>
      <p className="text-muted">{says}</p>
      {replacesOwner && (
        <Notice>
          This browser is the owner's. Once you join, it has only this link's access until you sign
          out. If you are just trying the link, join in a private window.
        </Notice>
      )}
      <form onSubmit={submit} className="flex flex-col gap-3">
        {needsName && (
          <InputField
            label="Your name"
            hint={
              offer.study
                ? "It is kept with your labels. A nickname will do."
                : "The owner sees it."
            }
            autoFocus
            required
            autoComplete="nickname"
            maxLength={MAX_NAME_LENGTH}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
        {joining.error && <Problem>{joining.error.message.replace(/^name: /, "")}</Problem>}
        <Button type="submit" tone="primary" disabled={joining.isPending || joining.isSuccess}>
          <span className="truncate">{needsName ? "Join" : `Continue as ${offer.name}`}</span>
        </Button>
        {!needsName && offer.kind === "invite" && (
          <Button tone="quiet" onClick={() => setNeedsName(true)}>
            I am somebody else
          </Button>
        )}
      </form>
    </Doorstep>
  );
}

export function JoinScreen({ token }: { token: string }) {
  const { workbench } = useSource();
  const role = useViewerQuery().data?.role;
  const offer = useQuery({
    queryKey: ["offer", token],
    queryFn: workbench ? () => workbench.getOffer(token) : skipToken,
  });
  if (workbench && offer.data) {
    return <JoinForm token={token} offer={offer.data} workbench={workbench} />;
  }
  if (!offer.error) return <LoadingState what="your link" />;
  const { code, message } = toFailure(offer.error);
  if (code !== "not-found") return <ErrorState error={offer.error} onRetry={offer.refetch} />;
  return (
    <Doorstep title="This link does not work">
      <p className="text-muted">{message}</p>
      {role && (
        <Link href={homeOf(role)} className={buttonClass("primary")}>
          Go on without it
        </Link>
      )}
    </Doorstep>
  );
}
