/* Models and scraps of JSON for a fixture, as fixture.h writes JSON. */
#pragma once

#include "fixture.h"

#define UNLIT "'extensions':{'KHR_materials_unlit':{}}"

/* A sequence's members: the camera "eye" with that base, then more bindings, and the tracks. */
#define SEQUENCE(base, bindings, tracks)                                                           \
    "'bindings':[{'id':'eye','kind':'camera','base':{" base "}}" bindings "],'tracks':[" tracks "]"
/* Object #n, as binding "n", to follow other bindings. */
#define BIND(n) ",{'id':'" #n "','kind':'object','object':'#" #n "'}"
#define BIND_NODE(n, name) ",{'id':'" name "','kind':'node','object':'#" #n "','node':['" name "']}"
/* From the first value at frame 0 to the second at frame `end`. */
#define TRACK(binding, channel, from, to, end)                                                     \
    "{'id':'" binding channel "','binding':'" binding "','channel':'" channel "','keys':["         \
    "{'tick':0,'value':" from "},{'tick':" #end ",'value':" to "}]}"
/* The view that a fixture starts with. */
#define FRONT_VIEW "'translation':[0,0,5],'lens.projection':'orthographic','lens.ortho_height':2"

/* One primitive of that glTF mode, with no normals. `material` is JSON without its braces. */
void models_write_vertices(const Fixture *fixture, const char *name, int mode,
                           const float *positions, guint count, const char *material);
/* A square from -1 to 1, facing +Z, whose top edge follows the joint "top" and whose bottom edge
 * follows "bottom". The channel morph.0 of its node "skin" moves its right edge 1 m further. */
void models_write_skinned_square(const Fixture *fixture, const char *name, const char *material);

/* A square from -1 to 1, facing +Z. */
typedef struct {
    guint cells;   /* along each side; each is two triangles */
    double jitter; /* how far vertices are moved at random, in cells */
} Grid;

void models_write_grid(const Fixture *fixture, const char *name, Grid grid, const char *material);
/* A sphere of radius 1 with smooth normals, `segments` around and half as many from pole to pole.
 */
void models_write_sphere(const Fixture *fixture, const char *name, guint segments,
                         const char *material);
