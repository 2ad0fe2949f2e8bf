/* Draws one tile. The headers of this folder are its stages. They form one translation unit, which
 * is compiled once for each instruction set, as the kernel that LQ_KERNEL names. */
#include "geometry.h"
#include "resolve.h"
#include "shadow-edges.h"
#include "translucency.h"

/* Texels and pixels are read and written as words. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static void shade(LqTile *tile, const LqShadingJob *job) {
    rasterize(tile, job->mask_bias, TRUE);
    Shader shader = make_shader(tile, job);
    clear_fragments(tile, job);
    shade_opaque(&shader);
    if (lq_shading_job_smooths_shadows(job))
        smooth_shadows(&shader);
    if (tile->translucencies.count > 0)
        compose_translucency(&shader);
    if (job->film)
        add_to_film(tile, job->film);
    else
        resolve_to_image(tile, job);
}

static void find_visible(LqTile *tile, const LqVisibilityJob *job) {
    rasterize(tile, job->mask_bias, FALSE);
    LqElement elements[LQ_TILE_PIXELS];
    EACH_BLOCK (x, y, tile)
        LQ_EACH_BIT (lane, lq_mask_get_bits(get_lanes_within(tile, x, y, 0)))
            elements[(y + LANE_Y[lane]) * tile->width + x + LANE_X[lane]] =
                get_element(tile, tile->visible[0][find_block(x, y) + lane]);
    guint left = (guint)tile->left, top = (guint)tile->top;
    job->take(job->data,
              (LqPixelRect){left, top, left + (guint)tile->width, top + (guint)tile->height},
              elements);
}

const LqCpuKernel LQ_KERNEL = {shade, find_visible};
