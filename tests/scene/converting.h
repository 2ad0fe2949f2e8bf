/* Conversions, as the commands make them. Each function aborts the test where it cannot do its job.
 */
#pragma once

#include "convert.h"
#include "model.h"

/* A file that holds the triangle (0, 0, 0), (2, 0, 0), (0, 3, 0). */
typedef struct {
    const char *name, *text;
    gboolean is_orange; /* sRGB 255, 128, 0 at each corner */
} Triangle;

enum { OBJ, MARKED_OBJ, PLY, STL, DAE, FBX, TRIANGLE_COUNT };
extern const Triangle triangles[TRIANGLE_COUNT];

/* Of a file in the model's folder. Leaves the conversion's warnings, and no others, as its
 * problems. The scene is the model's. */
const LqScene *try_file(Model *model, const char *name, GError **error);
/* Each writes the file first. The second allows no warning. */
const LqScene *convert_bytes(Model *model, const char *name, const void *data, gsize size);
const LqScene *convert_text(Model *model, const char *name, const char *text);
void assert_refused(Model *model, const char *name, const void *data, gsize size,
                    const char *words);

/* `old` must be there. The caller frees the result. */
char *replace(const char *text, const char *old, const char *with);
/* As 0xRRGGBBAA. */
guint32 get_texel(const LqScene *scene, guint image, gsize index);

/* Converts a file of tests/scene/models, after replacing each text of a NULL-terminated list with
 * the one that follows it, in which ' stands for ". Allows no warning, and imports any animation.
 */
G_GNUC_NULL_TERMINATED const LqScene *convert_changed(Model *model, const char *name, ...);
guint find_node(const Model *model, const char *name);
/* The node at that frame. Borrowed. */
const LqNodeState *pose(Model *model, const char *name, guint64 frame);
LqVec3 locate(Model *model, const char *name, guint64 frame, LqVec3 point);
const LqMaterial *get_material(const LqScene *scene);
/* The first mesh's material, with its own properties as they are at that frame. */
LqMaterial pose_material(Model *model, guint64 frame);
/* Of the triangles of the first mesh, which must all face +Z. */
double measure_area(const LqScene *scene);
