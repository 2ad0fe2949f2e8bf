#include "base/launcher.h"

#include <sys/prctl.h>

static void stop_with_parent(gpointer signal) {
    prctl(PR_SET_PDEATHSIG, GPOINTER_TO_INT(signal));
}

GSubprocessLauncher *lq_launcher_new(GSubprocessFlags flags, int signal) {
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);
    g_subprocess_launcher_set_child_setup(launcher, stop_with_parent, GINT_TO_POINTER(signal),
                                          NULL);
    return launcher;
}
