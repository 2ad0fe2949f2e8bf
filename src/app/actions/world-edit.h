/* Edits of a document's World, each one undo step. The first edit of a bare glTF wraps it in an
 * unsaved World file. A refused edit changes nothing, and adds the cause to `problems`. Main thread
 * only, except for the first function. */
#pragma once

#include "convert.h"
#include "document.h"

/* Their values are in the order of LqBasicShape and LqLightType. */
extern const LqProperty lq_shape_property, lq_light_type_property;

/* A ground, a sun and a sky, for File > New World. */
LqWorldFile *lq_world_file_new_default(void);

/* The selected object of the World file; NULL for a glTF's node. Borrowed. */
const LqObject *lq_world_get_selected(LqDocument *document);
gboolean lq_world_has_selected(LqDocument *document);
/* The model that the selected object places, or that the selected node is in: its index in the
 * World's `models`, or LQ_NONE. */
guint lq_world_find_selected_model(LqDocument *document);
/* The World file's environment, or else the scene's default. */
LqWorldEnvironment lq_world_get_environment(LqDocument *document);

/* Each of these selects what it adds, which stands on `position`. */
gboolean lq_world_add_shape(LqDocument *document, LqBasicShape shape, LqVec3 position,
                            LqProblems *problems);
gboolean lq_world_add_light(LqDocument *document, LqLightType type, LqVec3 position,
                            LqProblems *problems);
gboolean lq_world_duplicate(LqDocument *document, const LqObject *object, LqProblems *problems);

gboolean lq_world_put_object(LqDocument *document, const char *name, const LqObject *draft,
                             LqProblems *problems);
/* Also removes its descendants, and the bindings and tracks of them all. */
gboolean lq_world_remove(LqDocument *document, const char *id, LqProblems *problems);
/* What else that removes, a line each; "" if nothing. The caller frees it. */
char *lq_world_describe_removal(LqDocument *document, const char *id);
gboolean lq_world_add_property(LqDocument *document, const LqObject *object,
                               const LqProperty *property, LqProblems *problems);
/* Removes a property of the selected object, with the tracks and the base value that it has. */
gboolean lq_world_remove_property(LqDocument *document, const char *path, LqProblems *problems);
/* Those tracks, a line each; "" if none. The caller frees it. */
char *lq_world_describe_tracks_of(LqDocument *document, const char *path);
gboolean lq_world_set_environment(LqDocument *document, const LqWorldEnvironment *environment,
                                  LqProblems *problems);
/* Stores the selected object's current transform in the World. */
gboolean lq_world_apply_pose(LqDocument *document, LqProblems *problems);

typedef void (*LqWorldEditedFunc)(gboolean succeeded, const LqProblems *problems, gpointer data);

/* These read a file, so they work on another thread. Each `path` is absolute. */
void lq_world_place_model_async(LqDocument *document, LqSource *source, const char *path,
                                LqTextureOptions textures, LqVec3 position, LqWorldEditedFunc done,
                                gpointer data);
/* Of the selected model, which there must be. NULL is its default materials. */
void lq_world_set_variant_async(LqDocument *document, LqSource *source, const char *variant,
                                LqWorldEditedFunc done, gpointer data);
void lq_world_set_panorama_async(LqDocument *document, LqSource *source, const char *path,
                                 LqWorldEditedFunc done, gpointer data);
