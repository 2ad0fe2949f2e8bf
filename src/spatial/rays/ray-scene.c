#include "ray-scene-private.h"

/* Measured with Embree 3.13, during a build. */
#define BYTES_PER_ELEMENT 160
#define BYTES_PER_COPY 1024

LqRayScene *lq_ray_scene_new_full(const LqScene *scene, const LqRaySceneOptions *options,
                                  GError **error) {
    const LqRayScene *previous = options->previous;
    g_autoptr(LqRayScene) rays = g_new(LqRayScene, 1);
    *rays = (LqRayScene){
        .scene = lq_scene_ref(scene),
        .textures =
            lq_texture_set_load(scene, options->textures, previous ? previous->textures : NULL,
                                &options->monitor, error),
        .posed = lq_posed_scene_new_subset(scene, options->drawables),
        .device = previous ? previous->device : lq_embree_new_device(),
        .world_instances = g_array_new(FALSE, FALSE, sizeof(LqWorldInstance)),
        .world_box = LQ_BOX_EMPTY,
    };
    if (previous)
        rtcRetainDevice(rays->device);
    if (!rays->textures || !lq_embree_check(rays->device, NULL, error))
        return NULL;
    rays->items = g_new(LqRayItem, rays->posed->list.count);
    for (guint i = 0; i < rays->posed->list.count; i++) {
        const LqSceneItem *item = &rays->posed->list.items[i];
        const LqBoundTexture *textures =
            lq_texture_set_bind(rays->textures, item->primitive->material, item->material);
        rays->items[i] = (LqRayItem){item, textures, .number = i};
        for (guint role = 0; role < LQ_TEXTURE_COUNT; role++)
            rays->items[i].texture_roles |= (textures[role].mips ? 1U : 0U) << role;
    }
    rays->bottom =
        lq_blas_instances_new(rays->posed, rays->items, previous ? &previous->bottom : NULL);
    return g_steal_pointer(&rays);
}

LqRayScene *lq_ray_scene_new(const LqScene *scene, GError **error) {
    return lq_ray_scene_new_full(scene, &(LqRaySceneOptions){0}, error);
}

void lq_ray_scene_free(LqRayScene *rays) {
    g_clear_pointer(&rays->line_bvh, rtcReleaseScene);
    g_clear_pointer(&rays->line_quads, g_array_unref);
    g_clear_pointer(&rays->camera_bvh, rtcReleaseScene);
    g_clear_pointer(&rays->world_bvh, rtcReleaseScene);
    g_array_unref(rays->world_instances);
    lq_blas_instances_clear(&rays->bottom);
    g_clear_pointer(&rays->device, rtcReleaseDevice);
    g_free(rays->items);
    lq_posed_scene_free(rays->posed);
    g_clear_pointer(&rays->textures, lq_texture_set_free);
    lq_scene_unref(rays->scene);
    g_free(rays);
}

char *lq_ray_scene_describe_library(void) {
    RTCDevice device = lq_embree_new_device();
    guint version = (guint)rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_VERSION);
    rtcReleaseDevice(device);
    return g_strdup_printf("Embree %u.%u.%u", version / 10000, version / 100 % 100, version % 100);
}

guint64 lq_ray_scene_estimate_memory(const LqScene *scene, LqTextureChoice textures) {
    guint64 elements = 0, copies = 0;
    g_autofree gboolean *is_counted = g_new0(gboolean, scene->meshes.count);
    LQ_EACH (drawable, scene->drawables) {
        guint64 count = MAX(drawable->instances.count, 1);
        LQ_EACH (primitive, scene->meshes.items[drawable->mesh].primitives) {
            guint64 own = lq_primitive_count_elements(primitive);
            if (primitive->topology != LQ_TOPOLOGY_TRIANGLES)
                elements += 2 * own * count;
            else if (!is_counted[drawable->mesh] || lq_primitive_deforms(primitive, drawable))
                elements += own;
            copies += count;
        }
        is_counted[drawable->mesh] = TRUE;
    }
    return lq_texture_cache_estimate_memory(scene, textures) + elements * BYTES_PER_ELEMENT +
           copies * BYTES_PER_COPY;
}

guint64 lq_ray_scene_count_builds(const LqRayScene *rays) {
    return rays->builds;
}

const LqPosedScene *lq_ray_scene_get_posed(const LqRayScene *rays) {
    return rays->posed;
}

LqRayItems lq_ray_scene_get_items(const LqRayScene *rays) {
    return (LqRayItems){rays->items, rays->posed->list.count};
}

static void pose_instance(LqBlasInstance *instance) {
    if (instance->kind == LQ_BLAS_BATCH)
        lq_blas_batch_find_detached(instance);
    instance->placed = NULL;
    for (guint i = 0; i < instance->items.count; i++) {
        LqRayItem *ray_item = lq_blas_instance_get_item(instance, i);
        const LqSceneItem *item = ray_item->item;
        ray_item->is_opaque = item->visible && lq_scene_item_get_layer(item) == LQ_DRAW_OPAQUE;
        if (item->visible && lq_blas_instance_holds(instance, ray_item))
            instance->placed = ray_item;
    }
}

gboolean lq_ray_scene_pose_bottom_level(LqRayScene *rays, const LqFrame *frame,
                                        LqBlasQuality quality, GCancellable *cancellable,
                                        GError **error) {
    lq_posed_scene_pose(rays->posed, frame);
    for (guint i = 0; i < rays->bottom.instances->len; i++) {
        LqBlasInstance *instance = lq_ray_scene_get_instance(rays, i);
        pose_instance(instance);
        if (!instance->placed || lq_blas_is_current(instance->blas, instance->items, quality))
            continue;
        rays->builds++;
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !lq_blas_build(instance->blas, instance->items, rays->device, quality, cancellable,
                           error))
            return FALSE;
    }
    return TRUE;
}

void lq_ray_query_filter(const struct RTCFilterFunctionNArguments *arguments) {
    const LqRayQuery *query = (const LqRayQuery *)arguments->context;
    const struct RTCRay *ray = (const struct RTCRay *)arguments->ray;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    const LqBlasInstance *instance =
        query->instance ? query->instance : lq_ray_scene_get_instance(query->rays, hit->instID[0]);
    const LqRayItem *ray_item = lq_blas_instance_get_item(instance, hit->geomID);
    /* The ray and the hit are in the mesh's own axes, so a mirroring matrix changes nothing. */
    if (!lq_blas_instance_holds(instance, ray_item) ||
        (query->filter->is_camera_ray && !ray_item->item->material->double_sided &&
         ray->dir_x * hit->Ng_x + ray->dir_y * hit->Ng_y + ray->dir_z * hit->Ng_z > 0 &&
         !(query->filter->refracts && lq_material_has_volume(ray_item->item->material)))) {
        arguments->valid[0] = 0;
    } else if (!ray_item->is_opaque) {
        LqSurfacePoint point = lq_blas_instance_get_point(instance, hit);
        if (!ray_item->item->visible || !query->filter->any_hit(query->filter->data, &point))
            arguments->valid[0] = 0;
    }
}
