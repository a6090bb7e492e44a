export const HELP = `Send messages and commands to a running pi.

Usage:
  pi-inject "Fix the tests"             Send a message; while pi works, it steers
  pi-inject /compact                    Run a command
  git diff | pi-inject "Review this" -  "-" stands for standard input, which is plain text

Sending:
  --steer              Have it read after pi's current step
  --followup           Have it read when pi has finished
  --insert             Add the text to pi's editor without submitting it
  --wait               Print the answer, or wait for the command's end; fail if it fails
  --abort              Stop pi; messages that were waiting become drafts

Pages (models, sessions, drafts, commands, root, ...):
  --page <id>          Print every row: id, label and description, between tabs
  --query <text>       Only the rows that match
  --param <key=value>  A parameter of the page
  --pick <row>         Run the primary action of a row, given as its id or its whole line
  --action <id>        Run this action instead; without --pick, one of the page's own

Finding pi:
  --list               Print the running pis
  --ping               Check that pi answers
  --doctor             Say why there is no link to pi, and what to do
  --to <pid|name|folder>
                       The pi to use. Otherwise the owner of PI_INJECTOR_SOCKET,
                       the one in this folder, or the only one

Other:
  -y, --yes            Agree to what the action asks to have confirmed
  --json               Print JSON
  --timeout <seconds>  Give up after this long (30; --ping 5; --wait never)
  -v, --verbose        Say which pi was used and what it did
  -h, --help, --version

Exit status: 0 when pi accepted it, 1 otherwise.`;
