/* The profiles that Vulkan draws, behind LqRenderer, whose rules it follows. */
#pragma once

#include "device.h"
#include "film.h"

typedef struct LqRasterizer LqRasterizer;

/* It needs a scene before it draws. */
LqRasterizer *lq_rasterizer_new(LqDevice *device, GError **error);
void lq_rasterizer_free(LqRasterizer *rasterizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRasterizer, lq_rasterizer_free)

gboolean lq_rasterizer_set_scene(LqRasterizer *rasterizer, const LqScene *scene,
                                 const LqMonitor *monitor, GError **error);

/* The raster profile. */
LqImage *lq_rasterizer_draw(LqRasterizer *rasterizer, const LqTake *take,
                            const LqRenderSettings *settings, GError **error);
LqSharedImage *lq_rasterizer_share(LqRasterizer *rasterizer, const LqTake *take,
                                   const LqRenderSettings *settings, GError **error);
/* The converged profile: adds all of the take's samples to the film. */
gboolean lq_rasterizer_converge(LqRasterizer *rasterizer, const LqTake *take,
                                const LqRenderSettings *settings, LqFilm *film, GError **error);
