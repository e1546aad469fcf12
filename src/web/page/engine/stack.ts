// A browser's stack holds few of the student's calls, so the engine asks here before going deeper.
// `host/stack/browser.rs` is the other side.

/** `stride` is how many bytes of the engine's own stack it may use before it asks again. */
type Resume<Result> = (job: number, stride: number) => Result;

const STRIDE_ON_NEW_STACK = 128 << 10;
const STRIDE_ON_THIS_STACK = 8 << 10;
/** This many calls to `descend` take more of the browser's stack than a short stride does. */
const MARGIN = 2000;

function descend(calls: number): number {
  return calls === 0 ? 0 : descend(calls - 1) + 1;
}

function hasRoom(): boolean {
  try {
    return descend(MARGIN) === MARGIN;
  } catch {
    return false;
  }
}

/** Runs a job only where there is stack for it. The engine sees for itself how far it got. */
export function withRoom(resume: Resume<void>): (job: number) => void {
  const { promising } = WebAssembly as { promising?(run: Resume<void>): Resume<Promise<void>> };
  // Such a function runs on a stack of its own, and at once, since the engine never suspends it.
  const onNewStack = promising?.(resume);
  return (job) => {
    if (onNewStack) onNewStack(job, STRIDE_ON_NEW_STACK).catch(() => {});
    else if (hasRoom()) resume(job, STRIDE_ON_THIS_STACK);
  };
}
