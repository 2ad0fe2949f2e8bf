#include "identity.h"

#include "hash.h"

#include <embree3/rtcore.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

LqRunBuild lq_identify_build(void) {
    static LqHash program = {"unknown"};
    static gsize is_hashed;
    if (g_once_init_enter(&is_hashed)) {
        lq_hash_file("/proc/self/exe", &program, NULL);
        g_once_init_leave(&is_hashed, TRUE);
    }
    return (LqRunBuild){LQ_VERSION, COMPILER, program.text};
}

/* A software driver and Embree choose their code for the processor, and the rounding follows. */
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

/* The library that is loaded, which the program's hash does not cover. */
static const char *name_embree(void) {
    RTCDevice embree = rtcNewDevice(NULL);
    guint version = (guint)rtcGetDeviceProperty(embree, RTC_DEVICE_PROPERTY_VERSION);
    rtcReleaseDevice(embree);
    g_autofree char *name =
        g_strdup_printf("Embree %u.%u.%u", version / 10000, version / 100 % 100, version % 100);
    return g_intern_string(name);
}

LqRunDevice lq_identify_device(const LqDevice *device, const LqRunSettings *settings) {
    if (!device)
        return (LqRunDevice){"CPU", name_embree(), "Embree", name_instruction_set()};
    const LqDeviceInfo *info = lq_device_get_info(device);
    gboolean uses_cpu = info->is_software || lq_run_settings_need_truth(settings);
    return (LqRunDevice){info->name, info->driver, info->api_version,
                         uses_cpu ? name_instruction_set() : NULL};
}
