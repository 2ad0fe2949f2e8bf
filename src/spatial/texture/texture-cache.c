#include "texture-cache.h"

#include "mipmaps.h"
#include "threads/thread-pool.h"

/* Decoded bytes waiting or being made; one image may exceed it alone. */
#define MAX_BYTES_IN_FLIGHT (256U << 20)

struct LqTextureCache {
    const LqTextureEntryType *type;
    GHashTable *entries; /* counted. An image that is used as colour and as data has two. */
    gpointer *slots;     /* the same entries, by material and then by role */
};

/* An entry that is still to be filled. */
typedef struct {
    const LqTextureImage *image;
    gboolean is_srgb;
    gpointer entry;
    GPtrArray *levels;
    GError *error;
    LqTask *task; /* until it has been waited for */
} DecodeJob;

static gboolean holds_color(const LqMaterial *material, LqTextureRole role) {
    return role == LQ_TEXTURE_BASE_COLOR || role == LQ_TEXTURE_EMISSIVE ||
           role == LQ_TEXTURE_SPECULAR_COLOR || role == LQ_TEXTURE_SHEEN_COLOR ||
           (role == LQ_TEXTURE_METALLIC_ROUGHNESS && material->specular_glossiness);
}

static gboolean is_chosen(const LqMaterial *material, LqTextureRole role, LqTextureChoice choice) {
    gboolean is_base = role == LQ_TEXTURE_BASE_COLOR;
    return material->textures[role].image != LQ_NONE &&
           (choice == LQ_TEXTURES_ALL || (is_base && material->alpha_mode != LQ_ALPHA_OPAQUE) ||
            (choice == LQ_TEXTURES_COLOR && (is_base || role == LQ_TEXTURE_EMISSIVE)));
}

/* Adds the job to `jobs` unless its image is decoded or queued already. */
static gpointer find_or_queue(LqTextureCache *cache, const LqTextureCache *previous, DecodeJob job,
                              GArray *jobs) {
    gpointer key = GSIZE_TO_POINTER((gsize)2 * job.image->id + (job.is_srgb ? 1 : 0));
    gpointer entry = g_hash_table_lookup(cache->entries, key);
    if (entry)
        return entry;
    entry = previous ? g_hash_table_lookup(previous->entries, key) : NULL;
    if (entry) {
        g_atomic_rc_box_acquire(entry);
    } else {
        job.entry = entry = g_atomic_rc_box_alloc0(cache->type->size);
        g_array_append_val(jobs, job);
    }
    g_hash_table_insert(cache->entries, key, entry);
    return entry;
}

static LqTextureCache *new_cache(const LqScene *scene, LqTextureChoice choice,
                                 const LqTextureEntryType *type, const LqTextureCache *previous,
                                 GArray *jobs) {
    LqTextureCache *cache = g_new(LqTextureCache, 1);
    gpointer *slot = g_new0(gpointer, (gsize)scene->materials.count * LQ_TEXTURE_COUNT);
    *cache = (LqTextureCache){type, g_hash_table_new(NULL, NULL), slot};
    LQ_EACH (material, scene->materials)
        for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++, slot++)
            if (is_chosen(material, role, choice)) {
                const LqTextureImage *image = &scene->images.items[material->textures[role].image];
                *slot = find_or_queue(cache, previous,
                                      (DecodeJob){image, holds_color(material, role)}, jobs);
            }
    return cache;
}

/* Of the first level. */
static guint64 count_bytes(const DecodeJob *job) {
    return (guint64)job->image->width * job->image->height * 4 * (job->image->bits / 8);
}

/* Large images go first, so that the threads finish together. */
static int compare_jobs(gconstpointer a, gconstpointer b) {
    return (count_bytes(a) < count_bytes(b)) - (count_bytes(a) > count_bytes(b));
}

static void decode(gpointer data) {
    DecodeJob *job = data;
    g_autoptr(LqImage) image = lq_texture_image_decode(job->image, &job->error);
    if (image)
        job->levels = lq_mipmaps_make(image, job->is_srgb);
}

/* Keeps every core busy while the first job is awaited and used. */
static void start_jobs(DecodeJob *jobs, guint count) {
    guint64 bytes = 0;
    for (guint i = 0; i < MIN(count, lq_thread_pool_get_size() + 2); i++) {
        bytes += count_bytes(&jobs[i]);
        if (!jobs[i].task && (i == 0 || bytes <= MAX_BYTES_IN_FLIGHT))
            jobs[i].task = lq_task_start(decode, &jobs[i]);
    }
}

static gboolean finish_job(DecodeJob *job, const LqTextureEntryType *type, gpointer data,
                           GError **error) {
    g_clear_pointer(&job->task, lq_task_wait);
    g_autoptr(GPtrArray) levels = g_steal_pointer(&job->levels);
    if (!levels)
        g_propagate_error(error, g_steal_pointer(&job->error));
    return levels && type->fill(job->entry, levels, job->is_srgb, data, error);
}

static void clear_job(gpointer data) {
    DecodeJob *job = data;
    g_clear_pointer(&job->task, lq_task_wait);
    g_clear_pointer(&job->levels, g_ptr_array_unref);
    g_clear_error(&job->error);
}

LqTextureCache *lq_texture_cache_load(const LqScene *scene, LqTextureChoice choice,
                                      const LqTextureEntryType *type, gpointer data,
                                      const LqTextureCache *previous, const LqMonitor *monitor,
                                      GError **error) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(DecodeJob));
    g_array_set_clear_func(jobs, clear_job);
    g_autoptr(LqTextureCache) cache = new_cache(scene, choice, type, previous, jobs);
    g_array_sort(jobs, compare_jobs);
    for (guint i = 0; i < jobs->len; i++) {
        DecodeJob *job = &g_array_index(jobs, DecodeJob, i);
        start_jobs(job, jobs->len - i);
        if (!finish_job(job, type, data, error) ||
            !lq_monitor_report(monitor, i + 1, jobs->len, error))
            return NULL;
    }
    return g_steal_pointer(&cache);
}

static void release_entry(gpointer key, gpointer entry, gpointer cache) {
    g_atomic_rc_box_release_full(entry, ((LqTextureCache *)cache)->type->clear);
}

void lq_texture_cache_free(LqTextureCache *cache) {
    g_hash_table_foreach(cache->entries, release_entry, cache);
    g_hash_table_unref(cache->entries);
    g_free(cache->slots);
    g_free(cache);
}

gpointer lq_texture_cache_find(const LqTextureCache *cache, guint material, LqTextureRole role) {
    return cache->slots[(gsize)material * LQ_TEXTURE_COUNT + role];
}

guint64 lq_texture_cache_estimate_memory(const LqScene *scene, LqTextureChoice choice) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(DecodeJob));
    lq_texture_cache_free(new_cache(scene, choice, &(LqTextureEntryType){1}, NULL, jobs));
    guint64 bytes = 0;
    LQ_EACH_IN_ARRAY (DecodeJob, job, jobs)
        bytes += count_bytes(job);
    return bytes + bytes / 3; /* mipmaps add a third */
}
