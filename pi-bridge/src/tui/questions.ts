import type { Answer, Question } from '../../../common/src/protocol/interaction';
import { ChoicePrompt } from './choice-prompt';
import { isCancel } from './keys';
import { QuestionText } from './question-text';
import type { Prompt, Screen, Screens } from './screens';
import { EditorPrompt, InputPrompt } from './text-prompts';

function promptFor(question: Question, screens: Screens, answer: (answer: Answer) => void): Prompt {
  if (question.kind === 'input') return new InputPrompt(question, answer);
  if (question.kind === 'editor') return new EditorPrompt(question, screens.renderer, answer);
  if (question.kind === 'select') return new ChoicePrompt(new QuestionText(question.title), question.choices, answer);
  const options = [
    { id: 'yes', label: question.confirmLabel },
    { id: null, label: 'Cancel' },
  ];
  return new ChoicePrompt(new QuestionText(question.title, question.detail), options, answer);
}

/** Asks in the overlay, never in the place of pi's editor. `keep` gets what was typed into a withdrawn question. */
export function ask(
  screens: Screens,
  question: Question,
  { signal, keep }: { signal?: AbortSignal; keep?: (text: string) => void } = {},
): Promise<Answer> {
  if (signal?.aborted) return Promise.resolve(null);
  return new Promise((resolve) => {
    const finish = (answer: Answer): void => {
      signal?.removeEventListener('abort', withdraw);
      screens.remove(screen);
      screens.holdKeys();
      resolve(answer);
    };
    const withdraw = (): void => {
      finish(null);
      if (prompt.typed?.trim()) keep?.(prompt.typed);
    };
    const prompt = promptFor(question, screens, finish);
    const screen: Screen = {
      layer: 'question',
      draw: (canvas) => prompt.draw(canvas),
      handleKey: (data) => {
        if (!isCancel(data)) prompt.handleKey(data);
        else if (question.kind === 'editor') withdraw();
        else finish(null);
      },
      withdraw,
    };
    screens.show(screen);
    signal?.addEventListener('abort', withdraw);
  });
}
