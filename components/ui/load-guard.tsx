import { Component, type ReactNode } from "react";
import { ErrorState } from "./states.tsx";

/** A screen's code is fetched when it is opened, which on a phone can fail. */
export class LoadGuard extends Component<{ children: ReactNode }, { error: unknown }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? (
      <ErrorState error={error} onRetry={() => location.reload()} />
    ) : (
      this.props.children
    );
  }
}
