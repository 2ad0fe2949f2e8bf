/* While a scene is committed, Embree calls Luseq's bounds function on TBB's threads. The types are
 * left opaque, so that this suits both versions of Embree. */
#include "annotations.h"

#include <glib.h>

typedef void (*BoundsFunc)(const void *arguments);

void rtcCommitScene(void *scene);
void rtcSetGeometryBoundsFunction(void *geometry, BoundsFunc bounds, void *data);

static guint64 commit_began, bounds_returned;
static BoundsFunc bounds_func; /* Luseq has only one */

static void run_bounds(const void *arguments) {
    tsan_acquire(&commit_began);
    __atomic_load_n(&bounds_func, __ATOMIC_RELAXED)(arguments);
    tsan_release(&bounds_returned);
}

void rtcSetGeometryBoundsFunction(void *geometry, BoundsFunc bounds, void *data) {
    BoundsFunc before = __atomic_exchange_n(&bounds_func, bounds, __ATOMIC_RELAXED);
    g_assert_true(!before || before == bounds);
    REAL(rtcSetGeometryBoundsFunction)(geometry, run_bounds, data);
}

void rtcCommitScene(void *scene) {
    tsan_release(&commit_began);
    REAL(rtcCommitScene)(scene);
    tsan_acquire(&bounds_returned);
}
