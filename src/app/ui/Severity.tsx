import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };

/** Each severity has its own shape as well as its own colour. */
export function SeverityIcon({ severity, size = 14 }: { severity: keyof typeof ICONS; size?: number }): ReactElement {
  const Icon = ICONS[severity];
  return <Icon size={size} aria-hidden />;
}
