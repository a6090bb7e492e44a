import * as v from 'valibot';
import { command, option } from './command';

export const capabilityCommands = {
  capabilities: command(
    'capabilities',
    'Tools and Skills',
    'Chooses the extension tools and skills that the model sees in this session.',
    { profile: option(v.string(), 'The saved profile to apply.') },
  ),
};
