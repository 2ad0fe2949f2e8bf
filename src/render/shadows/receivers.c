#include "receivers.h"

/* The image is cut into square cells, so many along its longer side. */
#define CELLS 32
/* Of a depth: far more than a device's is off. */
#define SHARE 1e-3

typedef struct {
    guint left, top, right, bottom; /* half-open */
    float nearest, farthest;
} Cell;

static void measure_cell(Cell *cell, const float *depths, guint width) {
    float nearest = 0, farthest = 1;
    for (guint y = cell->top; y < cell->bottom; y++)
        for (guint x = cell->left; x < cell->right; x++) {
            float depth = depths[(gsize)y * width + x];
            nearest = MAX(nearest, depth);
            farthest = MIN(farthest, depth > 0 ? depth : 1);
        }
    cell->nearest = nearest;
    cell->farthest = farthest;
}

static double get_metres(const LqLens *lens, double depth) {
    return 1 / lq_lerp(1 / lens->far, 1 / lens->near, depth);
}

static LqBox surround_cell(const Cell *cell, const LqCamera *camera) {
    const double metres[] = {get_metres(&camera->view.lens, cell->nearest * (1 + SHARE)),
                             get_metres(&camera->view.lens, cell->farthest * (1 - SHARE))};
    LqBox box = LQ_BOX_EMPTY;
    for (int i = 0; i < 8; i++) {
        LqVec3 corner = {i & 1 ? cell->right : cell->left, i & 2 ? cell->bottom : cell->top,
                         metres[i / 4]};
        box = lq_box_include(box, lq_camera_unproject(camera, corner));
    }
    return box;
}

void lq_receivers_add_samples(GArray *boxes, const LqView *view, const float *depths, guint width,
                              guint height) {
    LqCamera camera = lq_camera_make(view, width, height);
    guint side = (MAX(width, height) + CELLS - 1) / CELLS;
    for (guint top = 0; top < height; top += side)
        for (guint left = 0; left < width; left += side) {
            Cell cell = {left, top, MIN(left + side, width), MIN(top + side, height)};
            measure_cell(&cell, depths, width);
            if (cell.nearest == 0)
                continue;
            LqBox box = surround_cell(&cell, &camera);
            g_array_append_val(boxes, box);
        }
}
