/* Threads that share a step, which is too short to start them for.
 *
 * Two locks serve as signals, and both are held while there is nothing to do. Releasing
 * `offered` offers a task, and whoever then acquires it has to do that task. Usually
 * that is the helper, which releases `done` afterwards. But the offering thread takes
 * its offer back rather than wait for a helper that has not begun. So a step does not
 * hang on one that has no core to run on.
 *
 * A forked child has no helpers. It must not even try their locks: where a lock has a
 * mutex inside, as on macOS, a helper may have held that at the fork.
 */
#include "threads.h"

#ifdef HAVE_FORK
#include <unistd.h>
#define THIS_PROCESS ((long)getpid())
#else
#define THIS_PROCESS 0L
#endif

/* Waking a thread can take as long as its task, so each tries this often before it
 * sleeps. That is about a tenth of a millisecond. */
#define TRIES 3000

struct Helper {
    PyThread_type_lock offered, done;
    Task *task; /* NULL to end */
    void *argument;
    long process;
};

static void wait_for(PyThread_type_lock signal)
{
    for (int i = 0; i < TRIES; i++)
        if (PyThread_acquire_lock(signal, NOWAIT_LOCK))
            return;
    PyThread_acquire_lock(signal, WAIT_LOCK);
}

static PyThread_type_lock new_signal(void)
{
    PyThread_type_lock signal = PyThread_allocate_lock();
    if (signal)
        PyThread_acquire_lock(signal, WAIT_LOCK);
    return signal;
}

static void free_signal(PyThread_type_lock signal)
{
    if (signal) {
        PyThread_release_lock(signal);
        PyThread_free_lock(signal);
    }
}

static void free_helper(Helper *helper)
{
    free_signal(helper->offered);
    free_signal(helper->done);
    PyMem_RawFree(helper);
}

static void serve(void *argument)
{
    Helper *helper = argument;
    for (wait_for(helper->offered); helper->task; wait_for(helper->offered)) {
        helper->task(helper->argument);
        PyThread_release_lock(helper->done);
    }
    free_helper(helper);
}

Helper *helper_new(void)
{
    Helper *helper = PyMem_RawCalloc(1, sizeof *helper);
    if (!helper)
        return (Helper *)PyErr_NoMemory();
    helper->process = THIS_PROCESS;
    if (!(helper->offered = new_signal()) || !(helper->done = new_signal()))
        PyErr_NoMemory();
    else if (PyThread_start_new_thread(serve, helper) == PYTHREAD_INVALID_THREAD_ID)
        PyErr_SetString(PyExc_RuntimeError, "cannot start another thread");
    else
        return helper;
    free_helper(helper);
    return NULL;
}

void helper_offer(Helper *helper, Task *task, void *argument)
{
    helper->task = task;
    helper->argument = argument;
    if (helper->process == THIS_PROCESS)
        PyThread_release_lock(helper->offered);
}

void helper_finish(Helper *helper)
{
    if (helper->process != THIS_PROCESS ||
        PyThread_acquire_lock(helper->offered, NOWAIT_LOCK))
        helper->task(helper->argument);
    else
        wait_for(helper->done);
}

void helper_dismiss(Helper *helper)
{
    helper_offer(helper, NULL, NULL);
}
