/* Threads that take tasks. helpers.c says how. */
#ifndef DOUDIZHU_HELPERS_H
#define DOUDIZHU_HELPERS_H

#include "../core/core.h"

#define MOST_THREADS 256

typedef void Task(void *argument);
typedef struct Helper Helper;

/* Starts a thread that waits for tasks; NULL with an exception if that fails. */
Helper *helper_new(void);
void helper_offer(Helper *helper, Task *task, void *argument);
/* Returns once the offered task is done, which this thread may have had to do. */
void helper_finish(Helper *helper);
void helper_dismiss(Helper *helper);

#endif
