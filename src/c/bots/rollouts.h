/* Playing deals to the end, with the policy in every seat. */
#pragma once

#include "bot.h"

PyObject *bot_rollouts(PyObject *module, PyObject *args);
