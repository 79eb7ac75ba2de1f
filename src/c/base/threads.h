/* Threads that stay alive between tasks, because a task can be too short to repay
 * starting a thread. */
#pragma once

#include "objects.h"

#define MAX_THREADS 256

typedef void Task(void *argument);
typedef struct Thread Thread;

/* Starts a thread that waits for tasks. Returns NULL with an exception on failure. */
Thread *thread_new(void);
void thread_offer(Thread *thread, Task *task, void *argument);
/* Waits for the offered task. If the thread has not started it, the caller runs it. */
void thread_wait(Thread *thread);
/* Tells a thread to exit and free itself. Does nothing for NULL. */
void thread_stop(Thread *thread);
