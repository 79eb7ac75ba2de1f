/* Threads that take tasks. helpers.c says how. */
#ifndef DOUDIZHU_HELPERS_H
#define DOUDIZHU_HELPERS_H

#include "../core/core.h"

#define MAX_THREADS 256

typedef void Task(void *argument);
typedef struct Thread Thread;

/* Starts a thread that waits for tasks; NULL with an exception if that fails. */
Thread *thread_new(void);
void thread_offer(Thread *thread, Task *task, void *argument);
/* Returns once the offered task is done, which this thread may have had to do. */
void thread_wait(Thread *thread);
void thread_stop(Thread *thread);

#endif
