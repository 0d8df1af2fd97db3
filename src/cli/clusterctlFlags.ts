// Scripts are written for clusterctl, whose parser takes more spellings than commander does.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from './exit';

const TRUE = /^(1|t|T|true|True|TRUE)$/;
const FALSE = /^(0|f|F|false|False|FALSE)$/;

/** For these flags an empty value means the default. An empty --cluster must not widen a move to all. */
const MAY_BE_EMPTY = /^--(namespace|context|(to-)?kubeconfig(-context)?|(to|from)-directory)$/;
/** Exceptions, where an unset shell variable would restore into the current cluster, or print Secrets. */
const MUST_NOT_BE_EMPTY = ['restore --kubeconfig', 'mutate --to-directory'];

function level(text: string): string {
  if (!/^[-+]?\d+$/.test(text)) throw new InvalidArgumentError('Give a number.');
  return text;
}

/** Empty values are cleared after parsing, so that flags which exclude each other still do, as in clusterctl. */
export function withClusterctlFlags(program: Command): Command {
  // Scripts pass these two flags to every clusterctl command, so they are accepted and ignored.
  program.addOption(new Option('--config <file>').hideHelp());
  program.addOption(new Option('-v, --v <level>').argParser(level).hideHelp());
  return program.hook('preAction', (_, command) => {
    for (const option of command.options) {
      const mayBeEmpty =
        MAY_BE_EMPTY.test(option.long ?? '') && !MUST_NOT_BE_EMPTY.includes(`${command.name()} ${option.long}`);
      if (mayBeEmpty && command.getOptionValue(option.attributeName()) === '')
        command.setOptionValue(option.attributeName(), undefined);
    }
  });
}

/** One flag with its value, or a word that is no known flag. */
interface Part {
  words: string[];
  option?: Option;
}

function valued(option: Option, flag: string, value: string | undefined): Part {
  if (value === undefined) return { option, words: [flag] };
  // As a separate word, a value that starts with a dash would be read as a flag.
  return { option, words: /^-./.test(value) ? [`${option.long}=${value}`] : [flag, value] };
}

/** Handles `--flag=true` and `--flag=false`. False becomes `--no-flag` if that exists, and is dropped otherwise. */
function switched(option: Option, flag: string, value: string, options: readonly Option[]): Part {
  if (TRUE.test(value)) return { option, words: [flag] };
  if (!FALSE.test(value)) throw new UsageError(`${flag} is either true or false, not "${value}".`);
  const opposite = options.find((one) => one !== option && one.attributeName() === option.attributeName());
  return { option, words: opposite?.long ? [opposite.long] : [] };
}

function partsOf(words: readonly string[], options: readonly Option[]): Part[] {
  const rest = [...words];
  const parts: Part[] = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') return [...parts, { words: [word, ...rest] }];
    const [, flag = '', tail = ''] = /^(--[^=]+|-.)(.*)$/s.exec(word) ?? [];
    const option = options.find(({ long, short }) => flag === long || flag === short);
    if (!option) parts.push({ words: [word] });
    else if (option.required) parts.push(valued(option, flag, tail ? tail.replace(/^=/, '') : rest.shift()));
    else if (tail.startsWith('=')) parts.push(switched(option, flag, tail.slice(1), options));
    else {
      parts.push({ option, words: [flag] });
      // Short flags may be run together.
      if (tail) rest.unshift(`-${tail}`);
    }
  }
  return parts;
}

/** The same command line in commander's spelling, with the command first. */
export function plainWords(words: readonly string[], program: Command): string[] {
  const { commands } = program;
  const all = [program, ...commands].flatMap(({ options }) => options);
  const name = partsOf(words, all).find(({ words: [first = '-'] }) => !first.startsWith('-'))?.words[0];
  const command = commands.find((one) => one.name() === name);
  const parts = partsOf(words, [...program.options, ...(command?.options ?? [])]);
  const head = command && parts.find((part) => part.words[0] === name);
  // The last mention of a switch counts.
  const last = new Map(parts.map((part) => [part.option?.attributeName(), part]));
  const counts = (part: Part): boolean =>
    !part.option || part.option.required || last.get(part.option.attributeName()) === part;
  return [...(head?.words ?? []), ...parts.filter((part) => part !== head && counts(part)).flatMap((one) => one.words)];
}
