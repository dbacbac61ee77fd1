import { useEffect, useRef } from 'react';
import { create } from 'zustand';

const useQuestion = create(() => ({ question: null }));

// Resolves to true only when the person agrees. A new question, or a cancelled call, declines the open one.
export function ask(text, signal) {
  useQuestion.getState().question?.answer(false);
  return new Promise(resolve => {
    const decline = () => answer(false);
    function answer(agreed) {
      signal?.removeEventListener('abort', decline);
      useQuestion.setState({ question: null });
      resolve(agreed);
    }
    signal?.addEventListener('abort', decline);
    useQuestion.setState({ question: { text, answer } });
  });
}

export function Confirm() {
  const question = useQuestion(state => state.question);
  const dialog = useRef(null);
  useEffect(() => dialog.current?.showModal(), [question]);
  return question && (
    <dialog ref={dialog} onCancel={() => question.answer(false)}>
      <p>{question.text}</p>
      <button onClick={() => question.answer(false)}>Go back</button>
      <button onClick={() => question.answer(true)}>Confirm</button>
    </dialog>
  );
}
