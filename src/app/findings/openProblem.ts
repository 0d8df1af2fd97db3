import type { ProblemPlace } from '../../view/types';
import { showFinding } from '../store/findings';
import { showDetails } from '../store/session';
import { SHOWN_FINDING } from './FindingCard';

export function openProblem(problem: ProblemPlace | undefined): void {
  showFinding(problem?.cause);
  showDetails('findings', problem ? SHOWN_FINDING : 'findings');
}
