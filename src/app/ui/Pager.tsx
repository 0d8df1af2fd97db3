import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '../../core/util/prose';
import { IconButton } from './Button';

interface Props {
  /** From 0. Beyond the end it means the last. */
  page: number;
  pages: number;
  onChange(page: number): void;
}

export function Pager({ page: asked, pages, onChange }: Props): ReactElement | null {
  if (pages <= 1) return null;
  const page = Math.min(asked, pages - 1);
  return (
    <div className="row muted">
      <IconButton
        label="Previous page"
        icon={ChevronLeft}
        quiet
        disabled={page === 0}
        onClick={() => onChange(page - 1)}
      />
      Page {formatNumber(page + 1)} of {formatNumber(pages)}
      <IconButton
        label="Next page"
        icon={ChevronRight}
        quiet
        disabled={page + 1 === pages}
        onClick={() => onChange(page + 1)}
      />
    </div>
  );
}
