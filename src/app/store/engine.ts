import { proxy } from 'comlink';
import { Connection, intercepted, type RemoteEngine, Stopped } from './connection';
import { withdrawInputs } from './inputs';
import { notify, type RunningTask, useSession } from './session';
import { dropStaleSettings, type LoadedInput, undo, useWorkspace, type Workspace } from './workspace';

export type Question<T> = (engine: RemoteEngine) => Promise<T>;

/** Planning that takes longer is shown as a task. */
const SLOW_MS = 500;
/** After this many crashes with no edit in between, the worker is not restarted. */
const MAX_DEATHS = 3;

let connection: Connection | undefined;
let revision = 0;
let running: Promise<void> | undefined;
/** Ends after the last of the edits that wait for the worker. */
let editing: Promise<void> | undefined;
let deaths = 0;
/** The workspace that the view shows. */
let shown: Workspace = useWorkspace.getState();
let beingRead: LoadedInput | undefined;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
const showTask = (task: RunningTask | undefined): void => useSession.setState({ task });
const unshownInputs = (): LoadedInput[] => useWorkspace.getState().inputs.filter((one) => !shown.inputs.includes(one));

export function reportFailure(error: unknown): void {
  if (!(error instanceof Stopped)) useSession.setState({ failure: messageOf(error) });
}

async function read(worker: Connection, input: LoadedInput): Promise<void> {
  const isNew = !shown.inputs.includes(input);
  const task = { title: `${isNew ? 'Reading' : 'Restoring'} ${input.name}`, canCancel: isNew };
  beingRead = input;
  showTask(task);
  // Progress has a channel of its own, so it can arrive after the answer.
  const onProgress = proxy(
    (progress: RunningTask['progress']) => beingRead === input && showTask({ ...task, progress }),
  );
  if (input.isCutDown) await worker.engine.loadCutDown(input.id, input.files, input.isTarget === true);
  else await worker.engine.loadInput(input.id, input.files, onProgress);
  worker.loaded.add(input.id);
  beingRead = undefined;
  showTask({ ...task, title: 'Working out the plan' });
}

async function plan(worker: Connection, asked: number): Promise<void> {
  const workspace = useWorkspace.getState();
  const { inputs, awaited, settings } = workspace;
  for (const input of inputs) {
    if (!worker.loaded.has(input.id)) await read(worker, input);
    if (asked !== revision) return;
  }
  const inputIds = inputs.map(({ id }) => id);
  const targetIds = inputs.filter(({ isTarget }) => isTarget).map(({ id }) => id);
  worker.loaded = new Set(inputIds);
  const { unfolded, openAt, cluster } = useSession.getState();
  const timer = setTimeout(showTask, SLOW_MS, { title: 'Working out the plan', canCancel: workspace !== shown });
  const view = await worker.engine
    .update({ inputIds, targetIds, settings: { ...settings, awaited }, unfolded, openAt, cluster })
    .finally(() => clearTimeout(timer));
  if (asked !== revision) return;
  shown = workspace;
  useSession.setState({
    view,
    task: undefined,
    failure: undefined,
    cluster: view.filter && cluster,
  });
  if (view.staleSettings) dropStaleSettings(view.staleSettings);
}

/** Brings the worker up to date. Changes made meanwhile are taken together, and a stale view is never shown. */
async function synchronise(): Promise<void> {
  for (let answered = -1; answered !== revision && deaths < MAX_DEATHS; ) {
    answered = revision;
    connection ??= new Connection(recover);
    await plan(connection, answered).catch((error) => error instanceof Stopped || recover(messageOf(error)));
  }
}

export function replan(): void {
  revision++;
  running ??= synchronise().finally(() => {
    running = undefined;
  });
}

function stopWorker(): void {
  connection?.stop();
  connection = undefined;
  beingRead = undefined;
  showTask(undefined);
}

/** Restarts the worker from the workspace. An input that has crashed it twice in a row is left out. */
function recover(reason: string, hadStarted = true): void {
  const unshown = unshownInputs();
  const suspects = beingRead && unshown.includes(beingRead) ? [beingRead] : unshown;
  stopWorker();
  // A worker that never started has already been retried, and no input is to blame.
  deaths = hadStarted ? deaths + 1 : MAX_DEATHS;
  if (hadStarted && deaths > 1 && suspects.length > 0) {
    withdrawInputs(suspects, shown.inputs);
    const names = suspects.map(({ name }) => name).join(', ');
    notify({ tone: 'refusal', lines: [[{ strong: names }, ' stopped the engine twice, and was left out.'], [reason]] });
  } else if (deaths < MAX_DEATHS) {
    notify({ tone: 'info', lines: [['The engine stopped and was restarted. Your work is intact.']] });
    replan();
  } else {
    notify(undefined);
    reportFailure(reason);
  }
}

export function restartEngine(): void {
  stopWorker();
  deaths = 0;
  useSession.setState({ failure: undefined });
  replan();
}

/** A busy worker cannot be interrupted, so it is replaced. The change that it worked on is undone in one step. */
export function cancelTask(): void {
  const unshown = unshownInputs();
  restartEngine();
  if (unshown.length > 0) withdrawInputs(unshown, shown.inputs);
  else useWorkspace.setState(shown);
  notify({
    tone: 'info',
    lines: [['Cancelled. Your earlier work is intact.']],
    actions: [{ label: 'Start again', run: undo }],
  });
}

/** The first screen needs no worker, so it is started on demand. */
export function startEngine(): void {
  if (!connection && !running) replan();
}

/** Resolves once the view matches the current workspace. */
export async function planned(): Promise<void> {
  while (running) await running;
}

/** The same, once the workspace also has every edit that the user has made. */
export async function settled(): Promise<void> {
  while (editing ?? running) await (editing ?? running);
}

const nextView = (): Promise<void> =>
  new Promise((resolve) => {
    const unsubscribe = useSession.subscribe(({ view }, before) => {
      if (view === before.view) return;
      unsubscribe();
      resolve();
    });
  });

/** Retries a read-only call on the next worker if this one stops, unless another workspace is open by then. */
export async function retried<T>(call: () => Promise<T>): Promise<T> {
  const { id } = useWorkspace.getState();
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      await nextView();
      if (useWorkspace.getState().id !== id) throw error;
    }
  }
}

/** Shows a task during a slow read-only call. It has no Cancel, since there is nothing to take back. */
export function whileShowing<T>(title: string, call: () => Promise<T>): Promise<T> {
  return retried(async () => {
    startEngine();
    await settled();
    const task = { title, canCancel: false };
    showTask(task);
    return call().finally(() => useSession.getState().task === task && showTask(undefined));
  });
}

/** Calls wait for a worker that has the plan, since a fresh one has no objects. */
const plannedEngine = intercepted(async (run) => {
  startEngine();
  await planned();
  if (!connection) throw new Stopped();
  return run(connection.engine);
});

/** Calls wait until the worker has the latest edit, or an export would be of the plan before it. */
export const engine = intercepted(async (run) => {
  await settled();
  return run(plannedEngine);
});

/**
 * For an edit that needs an answer first. Such edits take turns, and all other calls wait for them. So `edit` has to use
 * the engine that it is given, and `planned` in place of `settled`.
 */
export function editInTurn<T>(edit: (engine: RemoteEngine) => Promise<T> | T): Promise<T> {
  const made = Promise.resolve(editing).then(() => edit(plannedEngine));
  const turn = Promise.allSettled([made]).then(() => {
    if (editing === turn) editing = undefined;
  });
  editing = turn;
  return made;
}

/** The answer, or undefined if the plan changed or the worker stopped meanwhile. */
export async function ask<T>(question: Question<T>): Promise<{ answer: T } | undefined> {
  startEngine();
  await settled();
  const asked = revision;
  try {
    const answer = await question(engine);
    return asked === revision ? { answer } : undefined;
  } catch (error) {
    if (error instanceof Stopped) return undefined;
    throw error;
  }
}

export function followWorkspace(): void {
  shown = useWorkspace.getState();
  useWorkspace.subscribe(({ inputs }) => {
    // A notice and its buttons no longer apply once the user has made another edit.
    if (useWorkspace.temporal.getState().isTracking) notify(undefined);
    deaths = 0;
    if (beingRead && !inputs.includes(beingRead)) stopWorker();
    replan();
  });
  useSession.subscribe((now, before) => {
    const isStale = now.unfolded !== before.unfolded || (now.cluster !== before.cluster && now.view === before.view);
    if (isStale) replan();
  });
}
