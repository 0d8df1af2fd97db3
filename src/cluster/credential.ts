export interface Credential {
  authorization?: string;
  cert?: string;
  key?: string;
  /** In milliseconds since 1970. */
  expiresAt?: number;
}

/** A failed sign-in is remembered this long, so that waiting requests do not prompt the user again. */
const FAILURE_LASTS_MS = 10_000;

/** Fetches a credential once for all the requests that need it, and again when it has run out. */
export class CredentialCache {
  private pending: Promise<Credential> | undefined;
  private held: Credential | undefined;
  private until = 0;

  constructor(private readonly fetch: () => Promise<Credential>) {}

  get(): Promise<Credential> {
    if (!this.pending || Date.now() >= this.until) this.pending = this.renew();
    return this.pending;
  }

  /** Ignores a late 401 for a credential that has been replaced already. */
  forget(refused: Credential): void {
    if (refused === this.held) this.until = 0;
  }

  private async renew(): Promise<Credential> {
    [this.held, this.until] = [undefined, Infinity];
    try {
      this.held = await this.fetch();
    } catch (error) {
      this.until = Date.now() + FAILURE_LASTS_MS;
      throw error;
    }
    // A new credential that looks expired means clock skew, so it is used until the server refuses it.
    const { expiresAt = 0 } = this.held;
    if (expiresAt > Date.now()) this.until = expiresAt;
    return this.held;
  }
}

let turn: Promise<unknown> = Promise.resolve();

/** A source and a target must not prompt at one terminal at once, or both spend one refresh token. */
export function oneAtATime(signIn: () => Promise<Credential>): Promise<Credential> {
  const result = turn.then(signIn);
  turn = result.catch(() => {});
  return result;
}
