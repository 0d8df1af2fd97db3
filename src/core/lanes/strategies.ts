import { argocd } from './argocd';
import type { Strategy } from './assignment';
import { flux } from './flux';
import { helm } from './helm';
import { move } from './move';
import type { StrategyName } from './options';
import { references } from './references';
import { single } from './single';

export const STRATEGIES: Readonly<Record<StrategyName, Strategy>> = { move, references, flux, helm, argocd, single };
