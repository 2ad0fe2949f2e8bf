/* Small glTF files, written by the test that reads them. JSON is given with ' for ". */
#pragma once

#include "project.h"
#include "support.h"

typedef struct {
    LqTestFolder folder;
    LqSource *source;
    LqProblems *problems;
    GByteArray *buffer;
    GPtrArray *views, *accessors; /* of JSON text */
    char *path;                   /* of the file written last */
    LqProject project;
    LqFrame *frame;
} Model;

Model model_new(void);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

/* Each returns the index of what it adds. `members` are more of the view's, each after a comma. */
guint model_add_view(Model *model, const void *data, gsize size, const char *members);
guint model_add_accessor(Model *model, const char *format, ...) G_GNUC_PRINTF(2, 3);
guint model_add_floats(Model *model, guint width, const float *values, gsize count);
#define FLOATS(model, width, ...)                                                                  \
    model_add_floats(model, width, (const float[]){__VA_ARGS__},                                   \
                     sizeof((const float[]){__VA_ARGS__}) / sizeof(float))
/* (0, 0, 0), (1, 0, 0), (0, 1, 0) */
guint model_add_triangle(Model *model);
/* Writes a 2x1 PNG of a red pixel and a half-clear blue one beside the model. */
void model_add_png(Model *model, const char *name);
void model_add_file(Model *model, const char *name, const void *data, gsize size);

/* One node with one mesh of one primitive, which has these members. */
#define ONE_PRIMITIVE(members) "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{" members "}]}]"

/* `members` are the root's, apart from its asset, buffers, views and accessors. A name that ends
 * in .glb gives a binary file. */
void model_write(Model *model, const char *name, const char *members);
/* Loads the file written last, with fresh problems; poses it at rest if it loads. Borrowed. */
const LqScene *model_try(Model *model);
/* Writes model.gltf, which must load with no problem at all. */
const LqScene *model_load(Model *model, const char *members);
void model_assert_refused(Model *model, const char *members, LqProblemKind kind, const char *words);
/* Writes a World file with these members, and tries it. */
const LqScene *model_try_world(Model *model, const char *members);

const LqPrimitive *get_primitive(const LqScene *scene, guint drawable);
LqVec3 get_vec3(const float *floats, gsize vertex, gsize width);
