// What the screen may know of steps. Running them, and their YAML, stay in the worker.
export type { Draft } from '../mutate/draft';
export { STEP_FORMS, STEP_TYPES, type Step, type StepType, summaryOf } from '../mutate/step';
