/* Scanners write the sRGB codes of their photographs, and Blender those that its user painted. */
#include "conversion.h"
#include "image/srgb.h"

/* Many programs write an alpha of 0 throughout where they have none. */
static gboolean has_alpha(const LqModelMesh *mesh) {
    LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
        LQ_EACH_IN_ARRAY (LqModelVertex, vertex, surface->vertices)
            if (surface->white > 0 && vertex->color[3] > 0)
                return TRUE;
    return FALSE;
}

static void decode_surface(LqModelSurface *surface, LqModelMaterial *material,
                           gboolean uses_alpha) {
    if (!material->has_color)
        material->factors.base_color = (LqVec3){1, 1, 1};
    LQ_EACH_IN_ARRAY (LqModelVertex, vertex, surface->vertices) {
        for (int part = 0; part < 4; part++) {
            double share = fmin(fmax(vertex->color[part] / surface->white, 0), 1);
            vertex->color[part] = (float)(part < 3     ? lq_srgb_decode(share)
                                          : uses_alpha ? share
                                                       : 1);
        }
        /* Exporters that truncate write 254 for 255. */
        if (vertex->color[3] < 0.995F)
            material->alpha_mode = LQ_ALPHA_BLEND;
    }
}

/* Beside a colour texture they are the same picture again, or a mask that no material shows. */
static void drop_colors(LqModelSurface *surface, const LqModelMaterial *material) {
    if (material->textures[LQ_TEXTURE_BASE_COLOR].map &&
        material->textures[LQ_TEXTURE_BASE_COLOR].map->role == LQ_MAP_COLOR)
        surface->white = 0;
}

void lq_model_decode_colors(LqModelData *model) {
    LQ_EACH_POINTER (LqModelMesh, mesh, model->meshes) {
        LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
            drop_colors(surface, model->materials->pdata[surface->material]);
        gboolean uses_alpha = has_alpha(mesh);
        LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
            if (surface->white > 0)
                decode_surface(surface, model->materials->pdata[surface->material], uses_alpha);
    }
}
