import { Component, createContext, type ReactNode } from 'react';
import { Button } from './Button';

/** When this value changes, a crashed panel tries to render again. */
export const Shown = createContext<unknown>(undefined);

interface Props {
  /** As in "The rules could not be shown". */
  what: string;
  children: ReactNode;
  onCrash?(message: string): void;
}

/** Keeps a crash inside one panel, so that the rest of the work can still be exported. */
export class Boundary extends Component<Props, { error: Error | undefined }> {
  static override contextType = Shown;
  override state: { error: Error | undefined } = { error: undefined };
  private crashedOn: unknown;

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidCatch({ message }: Error): void {
    this.crashedOn = this.context;
    this.props.onCrash?.(`${this.props.what} could not be shown: ${message}`);
  }

  override componentDidUpdate(_: Props, before: { error: Error | undefined }): void {
    if (this.state.error && before.error && this.context !== this.crashedOn) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="callout error" role="alert">
        <strong>{this.props.what} could not be shown.</strong>
        <p>{this.state.error.message}</p>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
      </div>
    );
  }
}
