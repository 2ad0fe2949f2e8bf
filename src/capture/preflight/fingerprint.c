#include "fingerprint.h"

#include "storage/hash.h"

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

LqRunBuild lq_fingerprint_build(void) {
    static LqHash program = {"unknown"};
    static gsize is_hashed;
    if (g_once_init_enter(&is_hashed)) {
        lq_hash_file("/proc/self/exe", &program, NULL);
        g_once_init_leave(&is_hashed, TRUE);
    }
    return (LqRunBuild){LQ_VERSION, COMPILER, program.text};
}

/* A software driver and Embree select code by instruction set, which changes their rounding. */
static const char *name_instruction_set(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return "x86-64 AVX-512";
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return "x86-64 AVX2 FMA";
    if (__builtin_cpu_supports("avx"))
        return "x86-64 AVX";
    return __builtin_cpu_supports("sse4.1") ? "x86-64 SSE4.1" : "x86-64 SSE2";
#else
    return LQ_CPU_FAMILY;
#endif
}

LqRunDevice lq_fingerprint_device(const LqDevice *device, const LqRenderSettings *settings) {
    gboolean uses_cpu = device->is_software || lq_render_settings_need_passes(settings);
    return (LqRunDevice){device->name, device->driver, device->api_version,
                         uses_cpu ? name_instruction_set() : NULL};
}
