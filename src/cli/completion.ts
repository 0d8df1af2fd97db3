// @bomb.sh/tab is imported on demand, so that other commands do not wait for it.

import { Argument, Command } from 'commander';

const NAME = 'moveorder';

export const completion = new Command('completion')
  .description('print the script that lets a shell complete commands and flags')
  .addArgument(new Argument('<shell>').choices(['bash', 'zsh']))
  .action(async (shell: string) => {
    const { script } = await import('@bomb.sh/tab');
    script(shell, NAME, NAME);
    // Without this, bash offers no file names.
    if (shell === 'bash') console.log(`compopt -o default ${NAME}`);
  });

/** The completion script calls this hidden command at each Tab. */
export const complete = new Command('complete').argument('[words...]').action(async (words: string[]) => {
  const { default: tab } = await import('@bomb.sh/tab/commander');
  const { ShellCompDirective } = await import('@bomb.sh/tab');
  // The library adds a `complete` of its own, so it gets a program without ours.
  const program = new Command(NAME);
  for (const command of complete.parent?.commands ?? []) if (command !== complete) program.addCommand(command);
  const completer = tab(program);
  completer.commands.delete(complete.name());
  // The library always tells the shell to offer no files, but most of our arguments are files.
  const { ShellCompDirectiveDefault: files, ShellCompDirectiveNoFileComp: noFiles } = ShellCompDirective;
  Object.defineProperty(completer, 'directive', {
    get: () => (completer.completions.length > 0 ? noFiles : files),
    set: () => {},
  });
  completer.parse(words);
});
