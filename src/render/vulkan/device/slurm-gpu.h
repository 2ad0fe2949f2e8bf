/* Which of a node's GPUs a Slurm job may use. Vulkan ignores CUDA_VISIBLE_DEVICES, so unless the
 * cluster hides the others (ConstrainDevices), every job sees all of them. A pure function. */
#pragma once

#include <glib.h>

/* An index below `count`, the number of GPUs that can be seen, in the order of their PCI addresses.
 * It is one that the job was given, and tasks of an array that were given several take them in
 * turn. 0 outside Slurm. */
guint lq_slurm_choose_gpu(GStrv environment, guint count);
