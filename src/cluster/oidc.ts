// Refreshes OIDC tokens. The client library's OpenID client can reject an answer that kubectl accepts, after it has
// spent the refresh token.
import { accessSync, constants } from 'node:fs';
import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as tlsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { causeOf } from '../core/util/errors';
import { type Json, textAt, valueAt } from '../core/util/json';
import { parseJson } from '../core/util/jsonText';
import { agentFor } from './agent';
import type { Credential } from './credential';
import { becomesUnlocked, lockOf, providerConfigIn, readKubeconfig, storeTokens } from './kubeconfigFile';
import { namedAuthority } from './trustStore';

/** A token that expires this soon could do so in flight. */
const MARGIN_MS = 10_000;
const TIMEOUT_MS = 30_000;

function credentialOf(token: string): Required<Pick<Credential, 'authorization' | 'expiresAt'>> {
  const claims = parseJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  return { authorization: `Bearer ${token}`, expiresAt: Number(valueAt(claims, 'exp')) * 1000 - MARGIN_MS };
}

interface Answer {
  status: number;
  body: Json | undefined;
}

/** Sends a GET, or a POST if there is a form. */
async function ask(url: string, ca: string | undefined, form?: Record<string, string>, auth?: string): Promise<Answer> {
  const options = {
    agent: agentFor({ server: url, ca }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
    auth,
    ...(form && { method: 'POST', headers: { 'Content-Type': 'application/x-www-form-urlencoded' } }),
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    (url.startsWith('https:') ? tlsRequest : plainRequest)(url, options, resolve)
      .on('error', reject)
      .end(form && String(new URLSearchParams(form))),
  );
  return { status: response.statusCode ?? 0, body: parseJson(await text(response)) };
}

async function freshTokens(config: Json | undefined): Promise<Record<string, string>> {
  const ca = namedAuthority(
    textAt(config, 'idp-certificate-authority-data'),
    textAt(config, 'idp-certificate-authority'),
  );
  const issuer = textAt(config, 'idp-issuer-url').replace(/\/$/, '');
  const about = await ask(`${issuer}/.well-known/openid-configuration`, ca);
  const url = textAt(about.body, 'token_endpoint');
  if (!url) throw new Error(`${issuer} names no token endpoint (HTTP ${about.status})`);
  const [id, secret] = [textAt(config, 'client-id'), textAt(config, 'client-secret')];
  const grant = { grant_type: 'refresh_token', refresh_token: textAt(config, 'refresh-token') };
  // Some providers want the client's credentials in a header, and others in the form.
  let answer = await ask(url, ca, grant, `${encodeURIComponent(id)}:${encodeURIComponent(secret)}`);
  if (answer.status >= 300 || textAt(answer.body, 'error'))
    answer = await ask(url, ca, { ...grant, client_id: id, ...(secret && { client_secret: secret }) });
  const [token, next] = [textAt(answer.body, 'id_token'), textAt(answer.body, 'refresh_token')];
  if (token || next) return { ...(token && { 'id-token': token }), ...(next && { 'refresh-token': next }) };
  // The rest of the answer can quote a token.
  const [code = `HTTP ${answer.status}`] =
    /^(invalid|unauthorized|unsupported)_[a-z]+/.exec(textAt(answer.body, 'error')) ?? [];
  throw new Error(`${issuer} gave no token (${code}), so sign in again`);
}

async function refresh(path: string, user: string, config: Json | undefined): Promise<string> {
  if (!textAt(config, 'refresh-token')) throw new Error('there is no refresh-token, so sign in again');
  const unstorable = (error: unknown): Error => new Error(`${path} cannot be written: ${causeOf(error)}`);
  // A refresh token may work only once, so it is not spent unless the next one can be stored.
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw unstorable(error);
  }
  if (!(await becomesUnlocked(path))) throw unstorable(`${lockOf(path)} exists`);
  const tokens = await freshTokens(config);
  await storeTokens(path, user, tokens).catch((error) => {
    throw unstorable(error);
  });
  if (!tokens['id-token']) throw new Error('the answer has no id_token, so sign in again');
  return tokens['id-token'];
}

/** The token of a user with `auth-provider: oidc`. `opened` is that provider's config as it was first read. */
export async function oidcCredential(path: string, user: string, opened: Json | undefined): Promise<Credential> {
  const lasts = (config: Json | undefined): boolean => credentialOf(textAt(config, 'id-token')).expiresAt > Date.now();
  // kubectl may have refreshed it meanwhile.
  const config = lasts(opened) ? opened : providerConfigIn(readKubeconfig(path).document, user);
  if (lasts(config)) return credentialOf(textAt(config, 'id-token'));
  return refresh(path, user, config).then(credentialOf, (error) => {
    throw new Error(`the OIDC token of ${user} could not be refreshed: ${causeOf(error)}`);
  });
}
