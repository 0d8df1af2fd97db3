import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import tls from 'node:tls';

/** Where systems keep their CAs. As in Go, only the first bundle found is used, but every folder is. */
const BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/pki/tls/cacert.pem',
  '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const FOLDERS = ['/etc/ssl/certs', '/etc/pki/tls/certs'];

function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const certificatesIn = (file: string): string[] =>
  orNone(() => readFileSync(file, 'latin1').match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []);

/** From Node.js 22.15, this reads the certificate stores of macOS and Windows. */
const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };

/** The CAs that kubectl trusts where none is named. Node alone would trust only the list that it was built with. */
export function systemAuthorities(): string[] {
  const { SSL_CERT_FILE: file, SSL_CERT_DIR: folders, NODE_EXTRA_CA_CERTS: extra = '' } = process.env;
  const bundle = (file ? [file] : BUNDLES).map(certificatesIn).find((found) => found.length > 0) ?? [];
  const files = (folders ? folders.split(delimiter) : FOLDERS).flatMap((folder) =>
    orNone(() => readdirSync(folder).map((name) => join(folder, name))),
  );
  const nodes = file || folders ? [] : [...tls.rootCertificates, ...(getCACertificates?.('system') ?? [])];
  return [...new Set([...bundle, ...[...files, extra].flatMap(certificatesIn), ...nodes])];
}

/** The CAs that a kubeconfig holds in base64, or else names by their file. */
export function namedAuthority(data: string | undefined, file: string | undefined): string | undefined {
  if (data) return Buffer.from(data, 'base64').toString();
  return file ? readFileSync(file, 'utf8') : undefined;
}
