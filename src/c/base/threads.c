/* Two locks serve as signals, and both are held while there is no task. Releasing
 * `offered` offers a task, and whoever acquires it next must run that task. Usually
 * that is the worker thread, which releases `done` afterwards. But the caller takes the
 * task back if the worker has not started it, so nobody waits for a thread that has no
 * core to run on.
 *
 * A forked child process has none of these threads, and must not touch their locks. On
 * macOS a lock contains a mutex, which a thread may have held during the fork.
 */
#include "threads.h"

#ifdef HAVE_FORK
#include <unistd.h>
#define THIS_PROCESS ((long)getpid())
#else
#define THIS_PROCESS 0L
#endif

/* Waking a sleeping thread can take as long as its task. So a thread tries a lock this
 * many times, for about 0.1 ms, before it sleeps. */
#define TRIES 3000

struct Thread {
    PyThread_type_lock offered, done;
    Task *task; /* NULL tells the thread to exit */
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
    if (thread)
        thread_offer(thread, NULL, NULL);
}
