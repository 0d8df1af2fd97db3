import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'small';
  icon?: LucideIcon;
}

export function Button({ look, icon: Icon, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${look ?? ''}`} {...rest}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  label: string;
  icon: LucideIcon;
  quiet?: boolean;
}

export function IconButton({ label, icon: Icon, quiet, className = '', ...rest }: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`button icon ${quiet ? 'quiet' : ''} ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon size={quiet ? 14 : 15} aria-hidden />
    </button>
  );
}
