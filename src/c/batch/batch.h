/* The BatchCore type: the card play of three players at many tables at once, with the
 * results as arrays for a neural network.
 *
 * Each thread has a *shard*, which is a range of tables. A step makes two passes over
 * every shard, both without the GIL:
 *
 *   1. Make each table's move, deal again if the game ended, and list the new legal
 *      moves. Only now are the lengths of the arrays of moves known.
 *   2. Fill in the arrays.
 *
 * The tables are double-buffered. The first pass reads one buffer and writes the other,
 * and the two are swapped only at the end. So a step that fails changes nothing.
 *
 * A deal depends only on the seed, the table's index and how many deals that table has
 * had. So the number of threads never changes a result.
 */
#pragma once

#include "../base/objects.h"

extern PyType_Spec batch_spec;
