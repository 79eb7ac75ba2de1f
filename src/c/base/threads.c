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

struct Thread {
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

static void free_thread(Thread *thread)
{
    free_signal(thread->offered);
    free_signal(thread->done);
    PyMem_RawFree(thread);
}

static void serve(void *argument)
{
    Thread *thread = argument;
    for (wait_for(thread->offered); thread->task; wait_for(thread->offered)) {
        thread->task(thread->argument);
        PyThread_release_lock(thread->done);
    }
    free_thread(thread);
}

Thread *thread_new(void)
{
    Thread *thread = PyMem_RawCalloc(1, sizeof *thread);
    if (!thread)
        return (Thread *)PyErr_NoMemory();
    thread->process = THIS_PROCESS;
    if (!(thread->offered = new_signal()) || !(thread->done = new_signal()))
        PyErr_NoMemory();
    else if (PyThread_start_new_thread(serve, thread) == PYTHREAD_INVALID_THREAD_ID)
        PyErr_SetString(PyExc_RuntimeError, "cannot start another thread");
    else
        return thread;
    free_thread(thread);
    return NULL;
}

void thread_offer(Thread *thread, Task *task, void *argument)
{
    thread->task = task;
    thread->argument = argument;
    if (thread->process == THIS_PROCESS)
        PyThread_release_lock(thread->offered);
}

void thread_wait(Thread *thread)
{
    if (thread->process != THIS_PROCESS ||
        PyThread_acquire_lock(thread->offered, NOWAIT_LOCK))
        thread->task(thread->argument);
    else
        wait_for(thread->done);
}

void thread_stop(Thread *thread)
{
    thread_offer(thread, NULL, NULL);
}
