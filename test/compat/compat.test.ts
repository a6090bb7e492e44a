import assert from 'node:assert/strict';
import { recordOf } from '../support/client';
import { checkCli, checkEditor, checkMessages, checkSession } from './main-job';
import { checkPackages } from './packages';
import { check } from './shared-pi';
import { target } from './target';
import { checkUnix } from './unix';
import { checkWindows } from './windows';

describe(`pi ${target.version} on ${target.runtime}`, () => {
  checkCli();
  checkMessages();
  checkEditor();
  checkSession();
  if (target.wine) checkWindows();
  else checkUnix();
  if (target.others) checkPackages();

  // Last, since the bridge may find a loss only when the feature is used.
  check('no feature is lost', async ({ sandbox, pi }) => {
    assert.deepEqual((await recordOf(sandbox, pi)).lost ?? [], []);
  });
});
