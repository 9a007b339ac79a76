/** `step` is what the machine does, and `nextState` an index into the list of states. */
export interface Transition {
  readonly step: number;
  readonly nextState: number;
}

/**
 * Merges the states that act alike on all further input, by Moore's partition refinement. Each state has one transition
 * for each input. State 0 remains state 0.
 */
export function minimizeStates(states: readonly (readonly Transition[])[]): Transition[][] {
  let classOf = states.map(() => 0);
  for (let classCount = 1; ;) {
    const classes = new Map<string, number>();
    const previous = classOf;
    classOf = states.map((transitions) => {
      const behavior = transitions.map(({ step, nextState }) => `${step}>${previous[nextState]}`).join();
      return classes.getOrInsert(behavior, classes.size);
    });
    if (classes.size === classCount) break;
    classCount = classes.size;
  }
  return Array.from(new Set(classOf), (stateClass) =>
    states[classOf.indexOf(stateClass)].map(({ step, nextState }) => ({ step, nextState: classOf[nextState] })),
  );
}
