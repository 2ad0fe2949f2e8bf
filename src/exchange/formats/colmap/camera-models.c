#include "model.h"

/* In the order of COLMAP's ids. */
static const LqColmapCameraModel models[] = {
    {"SIMPLE_PINHOLE", 1, 3},
    {"PINHOLE", 2, 4},
    {"SIMPLE_RADIAL", 1, 4},
    {"RADIAL", 1, 5},
    {"OPENCV", 2, 8},
    {"OPENCV_FISHEYE", 2, 8, TRUE},
    {"FULL_OPENCV", 2, 12},
    {"FOV", 2, 5},
    {"SIMPLE_RADIAL_FISHEYE", 1, 4, TRUE},
    {"RADIAL_FISHEYE", 1, 5, TRUE},
    {"THIN_PRISM_FISHEYE", 2, 12, TRUE},
    {"RAD_TAN_THIN_PRISM_FISHEYE", 2, 16, TRUE},
    {"SIMPLE_DIVISION", 1, 4},
    {"DIVISION", 2, 5},
    {"SIMPLE_FISHEYE", 1, 3, TRUE},
    {"FISHEYE", 2, 4, TRUE},
    {"EUCM", 2, 6},
    {"EQUIRECTANGULAR", 0, 2, TRUE},
};

const LqColmapCameraModel *lq_colmap_find_camera_model(const char *name) {
    for (guint id = 0; id < G_N_ELEMENTS(models); id++)
        if (g_ascii_strcasecmp(models[id].name, name) == 0)
            return &models[id];
    return NULL;
}

const LqColmapCameraModel *lq_colmap_get_camera_model(guint64 id) {
    return id < G_N_ELEMENTS(models) ? &models[id] : NULL;
}
