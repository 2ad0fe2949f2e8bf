/* The working memory of one tile, which one thread at a time uses for one tile after another. Its
 * layout is the same for every kernel. */
#pragma once

#include "bins.h"

#define LQ_TILE_PIXELS (LQ_TILE_SIZE * LQ_TILE_SIZE)
/* Coverage samples in a pixel, with anti-aliasing. */
#define LQ_TILE_SAMPLES 4
/* Pixels a side of a cell of the hierarchical depth buffer. */
#define LQ_CELL_SIZE 8
#define LQ_TILE_CELLS (LQ_TILE_SIZE / LQ_CELL_SIZE)
/* Of the widest kernel. */
#define LQ_MAX_LANES 16
/* Occluders that are remembered for each light. */
#define LQ_CACHED_OCCLUDERS 6

/* A triangle, line or point that may have covered a sample. Number 0 is the background. */
typedef struct {
    const LqClusterElement *element;
    guint32 item;         /* in the bins */
    guint32 interpolants; /* LQ_NONE until they are needed */
} LqTileTriangle;

/* A plane (a, b, c) of nearness, whose value is a + b * x + c * y at a point of the tile. */
typedef struct {
    LqF4 plane;
    /* A sliver's plane is steep, so a sample just beside it must be clamped. */
    float least, greatest;
} LqNearness;

/* In fractions of a pixel. */
typedef struct {
    gint32 x, y;
} LqSubpixel;

/* Inclusive pixels of a tile. */
typedef struct {
    int left, top, right, bottom;
} LqTileRect;

/* A triangle on the screen, ready to scan. */
typedef struct {
    LqNearness nearness;
    LqSubpixel corners[3]; /* clockwise */
    LqTileRect rect;       /* the pixels that it may cover */
    float nearest;         /* its greatest nearness in those */
    guint32 triangle;
} LqScreenTriangle;

/* All that shading needs of a triangle. Planes are as in LqNearness.
 * An attribute is its value at the first corner, and its steps to the others.
 * Directions are in the World's axes, on the side that the camera sees. */
typedef struct {
    LqF4 nearness;   /* a plane; then its least value on the triangle */
    LqF4 weights[2]; /* planes of two barycentrics over W; after the first, the greatest nearness */
    LqF4 face;       /* the unit normal, and LqFace's epsilon */
    LqF4 uvs[3];     /* the first two sets */
    LqF4 normals[3];
    LqF4 tangents[3];
    LqF4 colors[3];
    LqF4 bulge;        /* how far the smooth surface rises over each edge, times four */
    LqF4 later_uvs[3]; /* the other two, if it has either */
} LqInterpolants;

/* The shaded part of one pixel that one smooth surface covers. */
typedef struct {
    LqF4 lit;    /* as in LqFilmPixel; then alpha */
    LqF4 flat;   /* then the share of direct light that shadows leave, or -1 with no such light */
    LqF4 passed; /* of glass: the share of what is behind it; then the pixels that it blurs by */
} LqFragment;

/* A tile's first fragments: the plain background, and what unused lanes write. */
enum { LQ_BACKGROUND_FRAGMENT, LQ_DROPPED_FRAGMENT };

/* A translucent triangle's part of one pixel. */
typedef struct {
    LqF4 nearness, coverage; /* at each sample; a coverage of 0 where it is not seen */
    guint32 triangle, fragment;
    guint32 next; /* of the same pixel, or LQ_NONE */
} LqTranslucentFragment;

/* Fragments that are shaded together. Each stage runs over all of them, so that the processor can
 * overlap their cache misses and divisions. */
#define LQ_BATCH_SIZE 128
/* A vector that is added may overshoot the batch. */
#define LQ_QUEUE_SIZE (LQ_BATCH_SIZE + LQ_MAX_LANES)

/* Fragments of one item that wait until they fill a batch. */
typedef struct {
    float x[LQ_QUEUE_SIZE], y[LQ_QUEUE_SIZE];
    /* With several samples: a point of the triangle itself. It differs where the fragment takes in
     * its neighbours. */
    float inner_x[LQ_QUEUE_SIZE], inner_y[LQ_QUEUE_SIZE];
    guint32 interpolants[LQ_QUEUE_SIZE], fragments[LQ_QUEUE_SIZE];
    guint32 item, count;
} LqShadingQueue;

/* A triangle as four planes (x, y, z, offset): its own, and one inside each edge. */
typedef struct {
    LqF4 face, edges[3];
    float margin; /* well over what rounding can move them */
} LqCachedOccluder;

/* The most recently useful comes first. */
typedef struct {
    LqCachedOccluder items[LQ_CACHED_OCCLUDERS];
    guint count;
} LqOccluderCache;

/* Buffers hold a vector's pixels side by side, so the order of pixels depends on the kernel. */
typedef struct {
    /* The visibility buffer. Nearness is 1 / depth, or minus the depth in a parallel view: either
     * is linear across the image, and keeps its digits wherever the far plane is. */
    float nearness[LQ_TILE_SAMPLES][LQ_TILE_PIXELS];
    guint32 visible[LQ_TILE_SAMPLES][LQ_TILE_PIXELS]; /* indices of `triangles` */
    guint32 shown[LQ_TILE_SAMPLES][LQ_TILE_PIXELS];   /* indices of `fragments` */
    guint32 first_translucency[LQ_TILE_PIXELS];       /* set only if there is any */
    float cells[LQ_TILE_CELLS][LQ_TILE_CELLS];        /* no sample in a cell is farther */

    LQ_VECTOR_OF(LqTileTriangle) triangles;
    LQ_VECTOR_OF(LqScreenTriangle) large_triangles; /* that wait their turn, nearest last */
    LQ_VECTOR_OF(LqInterpolants) interpolants;
    LQ_VECTOR_OF(LqFragment) fragments;
    LQ_VECTOR_OF(LqTranslucentFragment) translucencies;
    LQ_VECTOR_OF(const LqTranslucentFragment *) layer_order; /* of one sample */
    LQ_VECTOR_OF(LqShadingQueue) queues;
    LQ_VECTOR_OF(guint32) queue_of_item;
    LQ_VECTOR_OF(LqOccluderCache) occluders; /* by light */

    const LqBins *bins;
    const LqBinnedClusters *clusters; /* of its row */
    int left, top;                    /* in the image */
    int width, height;                /* up to the image's edge */
    gsize stride;                     /* the image's width */
    guint samples;                    /* 1 or LQ_TILE_SAMPLES */
} LqTile;
